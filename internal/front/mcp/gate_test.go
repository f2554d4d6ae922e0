package mcp

import (
	"bytes"
	"context"
	"image"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/dev/testenv"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
	"github.com/phoneagent/phoneagent/screenshot"
)

// elsewhere is a person on another channel, such as the console.
type elsewhere func() phone.Answer

func (e elsewhere) Ask(context.Context, phone.Question) (phone.Answer, error) { return e(), nil }

func (e elsewhere) join(h *host.Host) {
	h.Attach(func(job *host.Job) { job.Humans = append(job.Humans, e) })
}

func TestAPayment(t *testing.T) {
	for name, tt := range map[string]struct {
		person   person
		want     phone.Status
		payments int
		message  string
	}{
		"approved":       {approves(), phone.StatusDone, 1, "Done"},
		"declined":       {declines, phone.StatusRefused, 0, "the user declined"},
		"sent untouched": {fills(args{}), phone.StatusRefused, 0, "the user declined"},
		"no elicitation": {nil, phone.StatusRefused, 0, "--console"},
	} {
		t.Run(name, testenv.OnFakeClock(func(t *testing.T) {
			l := newLab(t, setup{person: tt.person})
			p := l.plug("", "")
			contains(t, l.pay(p, tt.want).Message, tt.message)
			if len(p.Payments()) != tt.payments {
				t.Errorf("payments: %v", p.Payments())
			}
			if tt.person != nil {
				contains(t, l.asked()[0].Message, "- Amount: 68.00 CNY", "Tap “Pay ¥68.00”")
			}
		}))
	}
}

func TestATaskWithNobodyToAskSaysHowToBeAsked(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, setup{host: func(h *host.Host) { h.Model = phonetest.NewScript(phonetest.Tap("Pay ¥68.00")) }})
		p := l.plug("", phonetest.PageCheckout)
		r, a := use[taskResult](l, "run_task", args{"task": "buy the coffee"})
		if !a.IsError || r.Outcome != phone.Refused || len(r.Refused) != 1 || len(p.Payments()) > 0 {
			t.Errorf("%s, with payments %v", a.text, p.Payments())
		}
		contains(t, r.Message, "--console")
	})
}

func TestATaskListsItsTakeovers(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, setup{host: func(h *host.Host) {
			h.Model = phonetest.NewScript(phonetest.Do(actions.TakeOver{Message: "Please pay"}))
			elsewhere(func() phone.Answer { return phone.Answer{} }).join(h)
		}})
		l.plug("", phonetest.PageCheckout)
		r, a := use[taskResult](l, "run_task", args{"task": "buy the coffee"})
		if len(r.Takeovers) != 1 {
			t.Fatal(a.text)
		}
		contains(t, r.Takeovers[0], "Please pay")
	})
}

func TestAnAnswerElsewhereWithdrawsTheForm(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		shown, withdrawn := make(chan struct{}), make(chan struct{})
		l := newLab(t, setup{
			person: func(ctx context.Context) *sdk.ElicitResult {
				close(shown)
				defer close(withdrawn)
				return isAway(ctx)
			},
			host: elsewhere(func() phone.Answer { <-shown; return phone.Answer{Choice: gate.No} }).join,
		})
		l.pay(l.plug("", ""), phone.StatusRefused)
		<-withdrawn
	})
}

func TestTheQuotaLastsForTheConnection(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, setup{
			person:   approves(), // The second payment repeats the first, so it needs a yes.
			settings: func(s *config.Settings) { s.Yes, s.MaxIrreversible = true, new(2) },
			host:     func(h *host.Host) { h.Model = phonetest.NewScript(phonetest.Tap("Pay ¥68.00")) },
		})
		a, b := l.plug("a", ""), l.plug("b", phonetest.PageCheckout)
		l.pay(a, phone.StatusDone)
		l.act(l.observe("a"), args{"action": "take_over"}, phone.StatusHandedOver) // The person stops the run.
		l.fails("run_task", args{"device": "b", "task": strings.Repeat("long ", 4000)}, "not started")
		use[taskResult](l, "run_task", args{"device": "b", "task": "buy the coffee"})
		l.pay(a, phone.StatusRefused)
		if len(a.Payments()) != 1 || len(b.Payments()) != 1 {
			t.Errorf("payments: %v and %v", a.Payments(), b.Payments())
		}
	})
}

func TestMemoryOutlastsAQuestionThatTimesOut(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var carried []gate.Memory
		people := make(chan person, 3)
		for _, p := range []person{approves(), declines, isAway} {
			people <- p
		}
		l := newLab(t, setup{
			person:   func(ctx context.Context) *sdk.ElicitResult { return (<-people)(ctx) },
			settings: func(s *config.Settings) { s.ApprovalTimeout = config.Duration(2 * time.Second) },
			host: func(h *host.Host) {
				h.Attach(func(job *host.Job) { carried = append(carried, job.State.Memory) })
			},
		})
		p := l.plug("", "")
		l.pay(p, phone.StatusDone)
		l.pay(p, phone.StatusRefused)
		r := l.act(l.observe(""), args{"action": "home", "message": "risky"}, phone.StatusUnanswered)
		if r.Screen != nil || !l.free() {
			t.Errorf("the phone is still held: %+v", r)
		}
		l.observe("")
		l.stop()
		<-l.served
		m := carried[len(carried)-1]
		if len(carried) != 2 || m.Irreversible != 1 || m.Totals["CNY"] != 68 || len(m.Refusals) != 1 {
			t.Errorf("the sessions started with %+v", carried)
		}
	})
}

func TestAProtectedScreenIsWithheld(t *testing.T) {
	for page, text := range map[phonetest.Page]string{
		phonetest.PageStatement: "Closing balance", phonetest.PageCode: "Verification code",
	} {
		t.Run(string(page), testenv.OnFakeClock(func(t *testing.T) {
			l := newLab(t, setup{person: fills(args{"done": true, "reply": "hunter2"})})
			p := phonetest.NewPhone(phonetest.Options{
				Page: page, Size: image.Pt(180, 400), Quirks: []phonetest.Quirk{phonetest.CapturesSecure},
			})
			l.adb.Add(p)
			if _, shown := p.Find(text); !shown {
				t.Fatalf("the page has no %q", text)
			}
			s, a := use[screen](l, "observe", nil)
			if !s.Protected || len(s.Elements) > 0 ||
				!bytes.Equal(a.image, encoded(t, screenshot.Black(image.Pt(180, 400)))) {
				t.Errorf("observe: %s", a.text)
			}
			s = *l.act(s, args{"action": "tap", "point": []int{500, 500}}, phone.StatusHandedOver).Screen
			l.act(s, args{"action": "type", "text": "x"}, phone.StatusHandedOver)
			all := l.heard() + l.asked()[1].Message
			if strings.Contains(all, text) || strings.Contains(all, "hunter2") || len(p.Inputs()) > 0 {
				t.Errorf("inputs %v, and the caller got:\n%s", p.Inputs(), all)
			}
		}))
	}
}

func TestAReplyFromThePersonReachesTheCaller(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, setup{person: fills(args{"reply": "889922"})})
		l.plug("", "")
		contains(t, l.act(l.observe(""), args{
			"action": "take_over", "message": "What is the order number?",
		}, phone.StatusHandedOver).Message, "889922")
	})
}

func TestASecretStaysHiddenAfterTheTaskThatTypedIt(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		const value = "hazel-77-brook"
		l := newLab(t, setup{host: func(h *host.Host) {
			h.Model = phonetest.NewScript(
				phonetest.Do(actions.TakeOver{Message: "Which voucher?"}),
				phonetest.Tap("Search products"), phonetest.Do(actions.Type{Text: "{{secret:voucher}}"}),
			)
			elsewhere(func() phone.Answer {
				return phone.Answer{Choice: gate.Yes, Secrets: map[string]string{"voucher": value}}
			}).join(h)
		}})
		p := l.plug("", phonetest.PageShop)
		use[taskResult](l, "run_task", args{"task": "look up my voucher"})
		field := p.Tree().Focused()
		if field == nil || field.Text != value {
			t.Fatalf("the secret was not typed: %s", l.heard())
		}
		covered := encoded(t, screenshot.New(p.Image()).Mask(field.Bounds))
		for _, treeTakes := range []time.Duration{0, time.Hour} {
			p.SetLatency(phonetest.Latency{Tree: treeTakes})
			_, a := use[screen](l, "observe", nil)
			if !bytes.Equal(a.image, covered) || strings.Contains(l.heard(), value) {
				t.Errorf("with a tree that takes %v, the secret shows in the image or in:\n%s", treeTakes, a.text)
			}
		}
	})
}

func encoded(t *testing.T, f *screenshot.Frame) []byte {
	t.Helper()
	img, err := f.Encode(f.Bounds().Size())
	if err != nil {
		t.Fatal(err)
	}
	return img.Data
}
