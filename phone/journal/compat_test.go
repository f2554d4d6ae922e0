package journal

import (
	"testing"

	"github.com/phoneagent/phoneagent/internal/dev/compat"
)

func TestCompatibility(t *testing.T) {
	compat.Check(t, "journal", compat.JSON[line](t, "line"))
}
