package batch

import (
	"testing"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/phone"
)

func TestARowCountsAPaymentOnceAndRemembersATakeover(t *testing.T) {
	var e entry
	buttonAndPIN := gate.Memory{Irreversible: 2}
	e.apply(phone.Record{Takeover: &phone.Ruling{}})
	e.apply(phone.Record{Memory: buttonAndPIN, Result: &phone.Result{Irreversible: []phone.Ruling{{Step: 3}}}})
	if e.Irreversible != 1 || !e.TakenOver {
		t.Errorf("the entry is %+v", e)
	}
}
