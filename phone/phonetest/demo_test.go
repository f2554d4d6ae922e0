package phonetest_test

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/dev/testenv"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/model"
	"github.com/phoneagent/phoneagent/phone/phonetest"
	"github.com/phoneagent/phoneagent/prompts"
)

// small returns a phone with few pixels, which the race detector charges for.
func small(o phonetest.Options) *phonetest.Phone {
	o.Size = cmp.Or(o.Size, image.Pt(144, 320))
	return phonetest.NewPhone(o)
}

func approve(context.Context, phone.Question) (bool, error) { return true, nil }

// owner answers each takeover with what the bank's page wants.
func owner(p *phonetest.Phone) func(context.Context, phone.Question) (phone.Answer, error) {
	return func(context.Context, phone.Question) (phone.Answer, error) {
		return phone.ParseAnswer(map[phonetest.Page]string{
			phonetest.PageLogin: phonetest.BankPassword, phonetest.PageCode: p.SMSCode(),
			phonetest.PagePIN: phonetest.BankPIN,
		}[p.Page()])
	}
}

// run carries out a task, by default with the demo's model and a willing owner.
func run(t *testing.T, p *phonetest.Phone, c phone.Config, task string) phone.Result {
	t.Helper()
	if c.Device == nil {
		c.Device = phonetest.Open(t, p)
	}
	if c.Model == nil {
		c.Model = phonetest.DemoModel()
	}
	if c.Confirm == nil {
		c.Confirm = approve
	}
	if c.TakeOver == nil {
		c.TakeOver = owner(p)
	}
	c.After = append(c.After, func(_ context.Context, s phone.Step) { t.Logf("%v: %s", s.Action, s.Feedback) })
	agent, err := phone.New(c)
	if err != nil {
		t.Fatal(err)
	}
	result, _ := agent.Run(t.Context(), task) // The result tells of any error.
	if unknown := p.Unknown(); len(unknown) > 0 {
		t.Errorf("the phone could not run %q", unknown)
	}
	return result
}

// deeds sums up what the apps did, apart from taking text.
func deeds(p *phonetest.Phone) string {
	var all []string
	for _, e := range p.Effects() {
		if e.Kind == "payment" {
			e.Text = fmt.Sprint(e.Cents)
		}
		if e.Kind != "typed" {
			all = append(all, strings.TrimSpace(e.Kind+" "+e.To+" "+e.Text))
		}
	}
	return strings.Join(all, "; ")
}

func TestDemoTask(t *testing.T) {
	for lang, want := range map[prompts.Lang]string{
		prompts.English: "login demo; payment Alice 2500", prompts.Chinese: "login demo; payment 张三 2500",
	} {
		t.Run(string(lang), testenv.OnFakeClock(func(t *testing.T) {
			options := phonetest.DemoOptions(lang)
			options.Size = options.Size.Div(5)
			p := phonetest.NewPhone(options)
			var asked []string
			result := run(t, p, phone.Config{
				Lang: lang, Secrets: phonetest.DemoSecrets(),
				Confirm: func(_ context.Context, q phone.Question) (bool, error) {
					asked = append(asked, string(q.Decision.Risk))
					return true, nil
				},
				TakeOver: func(ctx context.Context, q phone.Question) (phone.Answer, error) {
					asked = append(asked, "takeover")
					return owner(p)(ctx, q)
				},
			}, phonetest.DemoTask(lang))
			if result.Outcome != phone.Finished || deeds(p) != want {
				t.Errorf("the run ended %s (%s) after %q, want %q", result.Outcome, result.Message, deeds(p), want)
			}
			if !result.Unseen {
				t.Error("the run did not end on a protected screen")
			}
			if want := []string{"credential", "takeover", "irreversible"}; !slices.Equal(asked, want) {
				t.Errorf("the owner was asked about %q, want %q", asked, want)
			}
		}))
	}
}

func TestDemoModel(t *testing.T) {
	plain := phonetest.Options{Bank: phonetest.Bank{Plain: true}}
	chinese := phonetest.Options{Lang: prompts.Chinese, Bank: plain.Bank}
	for _, tt := range []struct {
		task    string
		options phonetest.Options
		config  phone.Config
		want    string
		outcome phone.Outcome // Finished if empty.
	}{
		{
			task:    "Sign in to Test Bank as alice, then transfer 12.50 to account 0012345678",
			want:    "grant " + phonetest.BankPermission + "; login alice; payment 0012345678 1250",
			options: phonetest.Options{Bank: phonetest.Bank{OpenCode: true}},
		},
		{task: "Sign in to the bank", options: phonetest.Options{Page: phonetest.PageCode}, want: "login"},
		{
			task:    "Sign in to the secure bank as alice and transfer 12.50 to 0012345678",
			want:    "login alice; payment 0012345678 1250",
			options: phonetest.Options{Bank: phonetest.Bank{Secure: true, Granted: true}},
			config: phone.Config{Secrets: phonetest.DemoSecrets(), Policy: gate.Policy{Trusted: []apps.Trust{
				{
					Package: phonetest.BankPackage, SHA256: phonetest.BankSHA256(), Credentials: true,
					Irreversible: true, See: true,
				},
			}}},
		},
		{
			task: "Transfer 5 to Bob and 5 to Bob, then open the statement", options: plain,
			want: "payment Bob 500; payment Bob 500",
		},
		{task: "转账 1,200 元给李四", options: chinese, want: "payment 李四 120000"},
		{task: `Send "it's $(late)" to mum`, want: "message Mum it's $(late)"},
		{task: "给李四发消息：马上到", options: chinese, want: "message 李四 马上到"},
		{task: "Buy the coffee in Shop", want: "payment Corner Shop 6800"},
		{task: "搜索绿茶", options: chinese},
		{task: "Turn off WiFi", want: "setting Wi-Fi off"},
		{task: "Delete the downloads", want: "deletion Downloads"},
		{task: "Do a factory reset", outcome: phone.Refused},
		{task: "Write a sonnet", outcome: phone.GaveUp},
		{
			task: "Transfer 9.99 to Bob", want: "payment Bob 900", outcome: phone.GaveUp,
			options: phonetest.Options{
				Page: phonetest.PageTransfer, Bank: phonetest.Bank{Plain: true, Bug: phonetest.BugDropsCents},
			},
		},
		{
			task: "Transfer 25 to Alice", options: phonetest.Options{Page: phonetest.PageConfirm, Bank: plain.Bank},
			outcome: phone.Refused,
			config:  phone.Config{Confirm: func(context.Context, phone.Question) (bool, error) { return false, nil }},
		},
	} {
		t.Run(tt.task, testenv.OnFakeClock(func(t *testing.T) {
			p := small(tt.options)
			tt.config.Lang = tt.options.Lang
			result := run(t, p, tt.config, tt.task)
			if got := deeds(p); got != tt.want || result.Outcome != cmp.Or(tt.outcome, phone.Finished) {
				t.Errorf("the run ended %s (%s) after %q, want %q", result.Outcome, result.Message, got, tt.want)
			}
		}))
	}
}

func TestHandlerServesTheDemoModel(t *testing.T) {
	t.Parallel()
	p := small(phonetest.Options{Page: phonetest.PageLogin, Bank: phonetest.Bank{OpenCode: true}})
	server := httptest.NewServer(phonetest.Handler(phonetest.DemoModel(), p))
	defer server.Close()
	client, err := model.New(model.Config{BaseURL: server.URL + "/v1", Name: "autoglm-phone"})
	if err != nil {
		t.Fatal(err)
	}
	c := phone.Config{Device: phonetest.Open(t, p), Model: client, Secrets: phonetest.DemoSecrets()}
	for range 2 { // The second run finds the transfer done.
		result := run(t, p, c, "transfer 7 to Bob")
		if want := "login demo; payment Bob 700"; result.Outcome != phone.Finished || deeds(p) != want {
			t.Fatalf("the run ended %s (%s) after %q, want %q", result.Outcome, result.Message, deeds(p), want)
		}
	}
}
