package station

import (
	"context"
	"errors"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/phone"
)

type tape []phone.Record

func (t *tape) Record(_ context.Context, r phone.Record) error {
	*t = append(*t, r)
	return nil
}

func TestIrreversibleInputNeedsItsOwnPermit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		j := newJob(&station{life: t.Context(), Options: Options{Log: slog.New(slog.DiscardHandler)}}, farm.Order{}, "task")
		j.begin(phone.State{})
		var journal tape
		// try announces a payment, gives the order that reply makes of its report, and records its intent.
		try := func(step int, reply func(farm.Report) farm.Order) error {
			st := phone.Step{Number: step, Decision: gate.Decision{Risk: gate.Irreversible, Verdict: gate.Allow}}
			time.AfterFunc(time.Second, func() {
				report, _ := j.latest()
				j.obey(reply(report))
			})
			if objection, err := j.announce(t.Context(), st); objection != (phone.Objection{}) || err != nil {
				t.Errorf("step %d would count as refused: %v, %v", step, objection, err)
			}
			return recorder{j, &journal}.Record(t.Context(), phone.Record{Kind: phone.RecordIntent, Step: &st})
		}

		var first farm.Report
		if err := try(1, func(r farm.Report) farm.Order { first = r; return farm.Order{Seen: r.ID} }); err != nil {
			t.Errorf("with a permit: %v", err)
		}
		if !first.Bound || len(first.Irreversible) != 1 {
			t.Errorf("the report hides the payment: %+v", first)
		}
		if err := try(2, func(farm.Report) farm.Order { return farm.Order{Seen: first.ID} }); !errors.Is(err, errNoPermit) {
			t.Errorf("with the last permit again: %v", err)
		}
		err := try(3, func(r farm.Report) farm.Order { return farm.Order{Seen: r.ID, Stop: true} })
		if !errors.Is(err, errNoPermit) {
			t.Errorf("with an order to stop: %v", err)
		}
		if len(journal) != 1 {
			t.Errorf("%d intents were recorded", len(journal))
		}
	})
}

func TestPhoneIsHeldForOneTask(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRack()
		r.setPhones([]farm.OfferedPhone{
			{ID: "p", Labels: []string{"lab"}}, {ID: "locked", Labels: []string{"lab"}, Problem: "unauthorized"},
		})
		label, own := farm.Target{Label: "lab"}.Queue(), farm.Target{Phone: "p"}.Queue()
		want := func(queue, key, id string) {
			t.Helper()
			if got := r.claim(queue, key); got != id {
				t.Errorf("claim(%s, %s) = %q, want %q", queue, key, got, id)
			}
		}
		want(label, "a", "p")
		want(label, "a", "p")
		want(own, "b", "")
		time.Sleep(holdFor + time.Second) // Task a never shows up.
		want(own, "b", "p")
		if !r.take("p", "b", false) || r.take("p", "a", false) {
			t.Error("the phone did not go to b alone")
		}
		time.Sleep(time.Hour)
		r.free("p", "a", false)
		want(label, "c", "")
		r.free("p", "b", true)
		want(label, "c", "")
		time.Sleep(restFor + time.Second)
		want(label, "c", "p")
	})
}
