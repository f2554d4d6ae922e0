package mcp

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/dev/testenv"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

// cancelled expects a call to end when its context does.
func (l *lab) cancelled(ctx context.Context, tool string, in args) {
	l.Helper()
	if a, err := l.try(ctx, tool, in); !errors.Is(err, context.Canceled) {
		l.Fatalf("%s: %q, %v", tool, a.text, err)
	}
}

func TestAYesAfterCancellingPaysNothing(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, setup{person: isAway})
		p := l.plug("", phonetest.PageCheckout)
		s := l.observe("")
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			defer cancel()
			l.await("the question", func() bool { return len(l.asked()) > 0 })
		}()
		l.cancelled(ctx, "act", l.tap(s, `button "Pay`))
		l.act(s, l.tap(s, `button "Pay`), phone.StatusDropped)
		if inputs := p.Inputs(); len(inputs) > 0 {
			t.Errorf("inputs: %v", inputs)
		}
	})
}

func TestACancelledTaskSendsNothingMore(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		l := newLab(t, setup{host: func(h *host.Host) {
			h.Model = phonetest.NewScript(phonetest.Tap("Bluetooth"),
				func(ctx context.Context, _ phone.Prompt) (phone.Reply, error) {
					cancel()
					<-ctx.Done()
					return phone.Reply{Action: actions.Home{}}, nil
				})
		}})
		p := l.plug("", phonetest.PageSettings)
		l.cancelled(ctx, "run_task", args{"task": "turn on Bluetooth"})
		l.observe("") // It waits for the task to end.
		if inputs := p.Inputs(); len(inputs) != 1 {
			t.Errorf("inputs: %v", inputs)
		}
	})
}

func TestTheEndReleasesThePhoneAndClosesTheRecord(t *testing.T) {
	for name, end := range map[string]func(*lab){
		"the client dies": func(l *lab) { l.hangUp() },
		"a signal":        func(l *lab) { l.stop() },
	} {
		t.Run(name, testenv.OnFakeClock(func(t *testing.T) {
			l := newLab(t, setup{person: isAway})
			p := l.plug("", phonetest.PageCheckout)
			pay := l.tap(l.observe(""), `button "Pay`)
			if l.free() {
				t.Error("the phone is not held")
			}
			go l.try(t.Context(), "act", pay) //nolint:errcheck // The connection ends under it.
			l.await("the question", func() bool { return len(l.asked()) > 0 })
			end(l)
			<-l.served

			runs, err := journal.List(l.host.Settings.Runs.Dir)
			if err != nil || len(runs) != 1 || runs[0].Outcome == journal.Running || runs[0].Outcome == journal.CutOff {
				t.Errorf("runs: %+v, %v", runs, err)
			}
			if !l.free() || len(p.Inputs()) > 0 {
				t.Errorf("free: %v; inputs: %v", l.free(), p.Inputs())
			}
		}))
	}
}

func TestAnIdlePhoneIsReleased(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, setup{idle: time.Millisecond})
		l.plug("", "")
		s := l.observe("")
		l.await("the phone", l.free)
		if r := l.act(s, args{"action": "back"}, phone.StatusDropped); r.Screen == nil {
			t.Errorf("no screen to go on from: %s", r.Message)
		}
	})
}
