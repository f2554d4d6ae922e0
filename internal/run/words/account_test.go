package words

import (
	"testing"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

func TestARehearsedPaymentThatWasThenMadeIsNotCalledUnsent(t *testing.T) {
	payment := func(step int, amount float64, status phone.Status) phone.Ruling {
		return phone.Ruling{
			Step: step, Status: status, Sent: status == phone.StatusDone, Action: actions.Value{Action: actions.Tap{}},
			Decision: gate.Decision{Kind: gate.Payment, Label: "Pay", Amount: &amount},
		}
	}
	lists := Account(prompts.English, phone.Result{Decisions: []phone.Ruling{
		payment(1, 68, phone.StatusPreviewed),
		payment(2, 68, phone.StatusDone),
		payment(3, 68, phone.StatusPreviewed),
		payment(4, 25, phone.StatusDone),
	}})
	if len(lists) != 1 || len(lists[0].Entries) != 1 || lists[0].Entries[0].Step != 3 {
		t.Errorf("got %+v, want step 3 alone", lists)
	}
}

func TestACodeFromThePhoneIsNamedByItsSender(t *testing.T) {
	for label, want := range map[string]string{"": "Hand over", "95500": "Use the code from 95500"} {
		if got := Action(prompts.English, actions.TakeOver{}, label); got != want {
			t.Errorf("with the label %q: got %q, want %q", label, got, want)
		}
	}
}
