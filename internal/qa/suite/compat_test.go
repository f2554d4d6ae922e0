package suite

import (
	"testing"

	"github.com/phoneagent/phoneagent/internal/dev/compat"
)

func TestCompatibility(t *testing.T) {
	compat.Check(t, "suite", compat.YAML[suiteFile]("suite"))
}
