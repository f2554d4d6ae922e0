package phone

import (
	"testing"

	"github.com/phoneagent/phoneagent/internal/dev/compat"
)

func TestCompatibility(t *testing.T) {
	compat.Check(t, "hooks", compat.JSON[hookInput](t, "hook input"), compat.JSON[Objection](t, "hook output"),
		compat.JSON[Question](t, "question"), compat.JSON[Answer](t, "answer"))
}
