package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/internal/dev/compat"
)

func TestCompatibility(t *testing.T) {
	var order []string
	for i, name := range strings.Fields(columns) {
		order = append(order, fmt.Sprintf("column %02d %s", i+1, name))
	}
	compat.Check(t, "export", compat.JSON[decision](t, "row"), order)
}
