package cli

import (
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/phone"
)

func TestEverySummaryListsTakeovers(t *testing.T) {
	r := farm.Ended(phone.Failed, "the worker was away", nil)
	r.Takeovers = []phone.Ruling{{Step: 2, Action: actions.Value{Action: actions.TakeOver{Message: "Please pay"}}}}
	for _, unconfirmed := range []bool{false, true} {
		r.Unconfirmed = unconfirmed
		got := summary(t.Context(), r)
		if !strings.Contains(got, "Please pay") || strings.Contains(got, "nothing irreversible") {
			t.Errorf("with Unconfirmed %t the summary is:\n%s", unconfirmed, got)
		}
	}
}
