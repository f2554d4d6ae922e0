package phone_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/phone"
)

var iconPage = page{title: "Photo", button: "♡"}

type guardFunc func(context.Context, phone.GuardRequest) (phone.GuardReply, error)

func (g guardFunc) Assess(ctx context.Context, req phone.GuardRequest) (phone.GuardReply, error) {
	return g(ctx, req)
}

func TestAGuardIsAskedOnceAboutAControl(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var requests []phone.GuardRequest
		guard := guardFunc(func(_ context.Context, req phone.GuardRequest) (phone.GuardReply, error) {
			requests = append(requests, req)
			opinion := gate.Opinion{Kind: gate.Send, Reason: "It likes\nthe photo."}
			return phone.GuardReply{Opinion: opinion, Usage: phone.Usage{InputTokens: 900, OutputTokens: 20}}, nil
		})
		human, model := says(gate.No), plays(actions.Tap{At: atButton, Message: "harmless"}, tapButton, finish)
		f := &fakePhone{page: iconPage}
		result := run(t, phone.Config{Device: f, Model: model, Guard: guard, Human: human}, phone.Refused)
		wantInputs(t, f)
		if len(requests) != 1 || requests[0].Action != actions.Action(tapButton) || result.Usage.GuardTokens != 920 {
			t.Errorf("the guard got %+v, and the usage is %+v", requests, result.Usage)
		}
		for _, q := range human.asked {
			if q.Decision.Kind != gate.Send || q.Decision.Opinion.Reason != "It likes the photo." {
				t.Errorf("the question has %+v", q.Decision)
			}
		}
	})
}

func TestAGuardThatFailsMeansAsk(t *testing.T) {
	within(t, map[string]guardFunc{
		"an error": func(context.Context, phone.GuardRequest) (phone.GuardReply, error) {
			return phone.GuardReply{Opinion: gate.Opinion{Kind: gate.Navigate}}, errors.New("down")
		},
		"a panic":   func(context.Context, phone.GuardRequest) (phone.GuardReply, error) { panic("oh") },
		"no answer": func(context.Context, phone.GuardRequest) (r phone.GuardReply, _ error) { return r, nil },
		"too late": func(ctx context.Context, _ phone.GuardRequest) (phone.GuardReply, error) {
			<-ctx.Done()
			return phone.GuardReply{Opinion: gate.Opinion{Kind: gate.Navigate}}, nil
		},
	}, func(t *testing.T, guard guardFunc) {
		s := open(t, phone.Config{Device: &fakePhone{page: iconPage}, Guard: guard})
		if d := act(t, s, observe(t, s), tapButton, phone.StatusRefused).Decision; d.Verdict != gate.Ask {
			t.Errorf("the decision is %+v", d)
		}
	})
}

func TestAPaymentIsNotRepeatedAfterAResume(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		human := says(gate.No)
		cfg := phone.Config{Device: &fakePhone{page: payPage}, Policy: gate.Policy{Yes: true}, Human: human}
		first := open(t, cfg)
		paid := act(t, first, observe(t, first), tapButton, phone.StatusDone)

		state := first.State()
		state.Memory.Payments, state.Memory.Paying = nil, nil // An older journal has neither.
		cfg.Device = &fakePhone{page: payPage}
		resumed, err := phone.Open(t.Context(), cfg, state)
		if err != nil {
			t.Fatal(err)
		}
		defer resumed.Close(t.Context())
		act(t, resumed, observe(t, resumed), tapButton, phone.StatusRefused)
		q := human.asked[0]
		if !strings.Contains(q.Decision.Reason, fmt.Sprint("already paid at step ", paid.Number)) {
			t.Errorf("the reason is %q", q.Decision.Reason)
		}
		if want := "payment, 25.00 CNY, “Pay now”"; q.Summary != want {
			t.Errorf("the summary is %q, want %q", q.Summary, want)
		}
	})
}
