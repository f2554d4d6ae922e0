package notify

import (
	"testing"

	"github.com/phoneagent/phoneagent/internal/dev/compat"
)

func TestCompatibility(t *testing.T) {
	compat.Check(t, "webhook", compat.JSON[webhookEvent](t, "event"))
}
