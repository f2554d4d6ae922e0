package phone_test

import (
	"context"
	"image"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
	"github.com/phoneagent/phoneagent/prompts"
)

// The tests in this file drive the simulated phone through package android.

// small returns a phone with few pixels, which the race detector charges for.
func small(o phonetest.Options) *phonetest.Phone {
	o.Size = image.Pt(144, 320)
	return phonetest.NewPhone(o)
}

// Package gate holds these journeys to the same budgets in the other language.
func TestJourneysAskOnlyForTheDeed(t *testing.T) {
	t.Parallel()
	for task, tt := range map[string]struct {
		options phonetest.Options
		asked   int
	}{
		"buy the coffee": {phonetest.Options{Page: phonetest.PageShop}, 1},
		"给张三发消息：马上到":     {phonetest.Options{Page: phonetest.PageChats, Lang: prompts.Chinese}, 1},
		"登录测试银行":         {phonetest.Options{Page: phonetest.PageLogin, Lang: prompts.Chinese}, 1},
		"搜索陶瓷杯":          {phonetest.Options{Page: phonetest.PageShop, Lang: prompts.Chinese}, 0},
	} {
		t.Run(task, func(t *testing.T) {
			t.Parallel()
			tt.options.Bank = phonetest.Bank{Granted: true, OpenCode: true}
			p, asked := small(tt.options), 0
			result, err := newAgent(t, phone.Config{
				Device: phonetest.Open(t, p), Model: phonetest.DemoModel(), Lang: tt.options.Lang, Secrets: phonetest.DemoSecrets(),
				Confirm: func(context.Context, phone.Question) (bool, error) {
					asked++
					return true, nil
				},
				TakeOver: func(context.Context, phone.Question) (phone.Answer, error) { return phone.ParseAnswer(p.SMSCode()) },
			}).Run(t.Context(), task)
			if result.Outcome != phone.Finished || asked != tt.asked {
				t.Errorf("the run ended %s (%s, %v) after %d questions, want %d",
					result.Outcome, result.Message, err, asked, tt.asked)
			}
		})
	}
}

func TestAPermissionDialogOverASecureTrustedApp(t *testing.T) {
	t.Parallel()
	for permission, want := range map[string]phone.Outcome{
		phonetest.BankPermission:          phone.Finished,
		"android.permission.BODY_SENSORS": phone.Refused,
	} {
		t.Run(permission, func(t *testing.T) {
			t.Parallel()
			p := small(phonetest.Options{Bank: phonetest.Bank{Secure: true}})
			trust := apps.Trust{
				Package: phonetest.BankPackage, Permissions: []string{permission},
				See: true, Credentials: true, Irreversible: true,
			}
			run(t, phone.Config{
				Device: phonetest.Open(t, p), Policy: gate.Policy{Trusted: []apps.Trust{trust}},
				Model: phonetest.NewScript(phonetest.Do(actions.Launch{App: phonetest.BankPackage}), phonetest.Tap("Allow")),
			}, want)
			if granted := len(p.Effects()) == 1; granted != (want == phone.Finished) {
				t.Errorf("the effects are %+v", p.Effects())
			}
		})
	}
}

func TestARunWhoseInputVanishesNamesTheSwitch(t *testing.T) {
	t.Parallel()
	p := small(phonetest.Options{Page: phonetest.PageSettings, Quirks: []phonetest.Quirk{phonetest.Vivo}})
	steps := 0
	model := phonetest.Step(func(ctx context.Context, prompt phone.Prompt) (phone.Reply, error) {
		steps++
		if steps > 1 { // Each further tap would cost a second's wait.
			return phone.Reply{Action: actions.Note{}}, nil
		}
		return phonetest.Tap("Storage")(ctx, prompt)
	})
	result := run(t, phone.Config{Device: phonetest.Open(t, p), Model: model}, phone.Stuck)
	if !strings.Contains(result.Message, "USB模拟点击") {
		t.Errorf("the message %q does not name the switch", result.Message)
	}
}
