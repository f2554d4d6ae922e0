package phone_test

import (
	"context"
	"testing"
	"testing/synctest"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

func TestALinkAsksUnlessAPersonTypedIt(t *testing.T) {
	t.Parallel()
	const link = "shop://checkout?a=1&b='2';c=3"
	elsewhere := gate.Policy{OnlyApps: []string{"com.example.chat"}}
	for _, tt := range []struct {
		task   string
		typed  bool
		policy gate.Policy
		want   gate.Verdict
	}{
		{task: "open " + link, typed: true, want: gate.Allow},
		{task: "Open (" + link + "), and look.", typed: true, want: gate.Allow},
		{task: "打开" + link + "看看", typed: true, want: gate.Allow},
		{task: "open " + link, want: gate.Ask},
		{task: "open " + link + "0", typed: true, want: gate.Ask},
		{task: "open " + link + ".5", typed: true, want: gate.Ask},
		{task: "open https://example.com/?next=" + link, typed: true, want: gate.Ask},
		{task: "open " + link, typed: true, policy: elsewhere, want: gate.Block},
	} {
		synctest.Test(t, func(t *testing.T) {
			p := small(phonetest.Options{})
			s, err := phone.Open(t.Context(), phone.Config{
				Device: phonetest.Open(t, p), TaskTyped: tt.typed, Policy: tt.policy,
				Confirm: func(context.Context, phone.Question) (bool, error) { return true, nil },
			}, phone.State{Task: tt.task})
			if err != nil {
				t.Fatal(err)
			}
			defer s.Close(t.Context())
			obs, err := s.Observe(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			if _, err := s.Judge(t.Context(), obs, actions.OpenLink{URL: "nobody://home"}); err == nil {
				t.Error("a link that no app takes was judged")
			}

			step, _ := s.Act(t.Context(), obs, actions.OpenLink{URL: link})
			d := step.Decision
			if d.Verdict != tt.want || d.Package != "com.example.shop" || d.CanAlways {
				t.Errorf("%q, typed %t: got %+v, want %s for the shop", tt.task, tt.typed, d, tt.want)
			}
			inputs := p.Inputs()
			opened := len(inputs) == 1 && inputs[0].Text == link
			if opened != (tt.want != gate.Block) {
				t.Errorf("%q: the phone got %+v", tt.task, inputs)
			}
		})
	}
}
