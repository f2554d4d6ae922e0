package gate_test

import (
	"context"
	"image"
	"testing"

	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
	"github.com/phoneagent/phoneagent/prompts"
)

// Whole tasks on the simulated phone ask for each deed, and no more often than
// a person would put up with.
func TestJourneysKeepTheirBudget(t *testing.T) {
	for _, tt := range []struct {
		task        string
		lang        prompts.Lang
		page        phonetest.Page
		least, most int
	}{
		{"transfer 25 to Alice", prompts.English, phonetest.PageBank, 1, 2},
		{"给张三转账 25 元", prompts.Chinese, phonetest.PageBank, 1, 2},
		{"购买咖啡", prompts.Chinese, phonetest.PageShop, 1, 2},
		{`send "on my way" to Alice`, prompts.English, phonetest.PageChats, 1, 1},
		{"sign in to the bank as alice", prompts.English, phonetest.PageLogin, 1, 1},
		{"search for mug", prompts.English, phonetest.PageShop, 0, 0},
	} {
		t.Run(tt.task, func(t *testing.T) {
			t.Parallel()
			p := phonetest.NewPhone(phonetest.Options{
				Lang: tt.lang, Page: tt.page, Size: image.Pt(144, 320), Bank: phonetest.Bank{Granted: true},
			})
			var asked []string
			cfg := phone.Config{
				Device: phonetest.Open(t, p), Model: phonetest.DemoModel(), Lang: tt.lang,
				Apps: phonetest.Apps(), Secrets: phonetest.DemoSecrets(),
				Confirm: func(_ context.Context, q phone.Question) (bool, error) {
					asked = append(asked, q.Decision.Rule)
					return true, nil
				},
				TakeOver: func(context.Context, phone.Question) (phone.Answer, error) {
					return phone.ParseAnswer(p.SMSCode())
				},
			}
			cfg.Policy.Trusted = []apps.Trust{{Package: phonetest.BankPackage, See: true}}
			agent, err := phone.New(cfg)
			if err != nil {
				t.Fatal(err)
			}
			if result, err := agent.Run(t.Context(), tt.task); err != nil || result.Outcome != phone.Finished {
				t.Fatalf("%s: %s, %v", result.Outcome, result.Message, err)
			}
			t.Log(asked)
			if len(asked) < tt.least || len(asked) > tt.most {
				t.Errorf("asked about %q, want %d to %d questions", asked, tt.least, tt.most)
			}
		})
	}
}
