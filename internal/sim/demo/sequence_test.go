package demo_test

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
	"github.com/phoneagent/phoneagent/prompts"
)

// chore is one task on a phone that earlier tasks have left as it is.
type chore struct {
	task    string
	refuse  bool     // The person says no to each confirmation.
	answers []string // What the person gives in each takeover.
	says    string   // A part of the last message.
}

func TestOneTaskAfterAnother(t *testing.T) {
	const wrong = "111111"
	password, code, pin := phonetest.BankPassword, phonetest.BankCode, phonetest.BankPIN
	bank := phonetest.Options{Page: phonetest.PageLogin, Bank: phonetest.Bank{OpenCode: true, Granted: true}}
	for _, tt := range []struct {
		name    string
		options phonetest.Options
		chores  []chore
		want    []string
	}{
		{
			name: "an old receipt is no purchase",
			chores: []chore{
				{task: "buy a mug", says: "¥39.00"},
				{task: "turn on Bluetooth"},
				{task: "buy a mug", says: "¥39.00"},
			},
			want: []string{"payment 3900", "payment 3900"},
		},
		{
			name:    "what was refused is not bought with the next",
			options: phonetest.Options{Lang: prompts.Chinese},
			chores:  []chore{{task: "购买雨伞", refuse: true}, {task: "购买耳机", says: "1,299.00"}},
			want:    []string{"payment 129900"},
		},
		{
			name:   "the same words are sent again",
			chores: []chore{{task: `send "hi" to Bob`}, {task: `send "hi" to Bob`}},
			want:   []string{"message 0", "message 0"},
		},
		{
			name:    "typing mistakes are asked about again",
			options: bank,
			chores: []chore{
				{task: "transfer 5 to Bob", answers: []string{wrong, password, wrong, code, wrong, pin}},
				{task: "transfer 5 to Bob", says: "did not repeat"},
			},
			want: []string{"payment 500"},
		},
		{
			name:    "an old complaint does not end the next task",
			options: phonetest.Options{Page: phonetest.PageCode, Bank: bank.Bank},
			chores: []chore{
				{task: "sign in to the bank", answers: []string{wrong, wrong, wrong, wrong}, says: "code is wrong"},
				{task: "transfer 99999 to Bob", answers: []string{code}, says: "Insufficient funds"},
				{task: "transfer 9 to Bob", answers: []string{pin}, says: "Transferred"},
			},
			want: []string{"payment 900"},
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			tt.options.Size = image.Pt(144, 320)
			p := phonetest.NewPhone(tt.options)
			device := phonetest.Open(t, p)
			for _, c := range tt.chores {
				c.run(t, phone.Config{Device: device, Lang: tt.options.Lang})
			}
			var got []string
			for _, e := range p.Effects() {
				if e.Kind == "payment" || e.Kind == "message" {
					got = append(got, fmt.Sprint(e.Kind, " ", e.Cents))
				}
			}
			if !slices.Equal(got, tt.want) {
				t.Errorf("the apps did %q, want %q", got, tt.want)
			}
		})
	}
}

func (c chore) run(t *testing.T, cfg phone.Config) {
	t.Helper()
	cfg.Model, cfg.Apps = phonetest.DemoModel(), phonetest.Apps()
	cfg.Confirm = func(context.Context, phone.Question) (bool, error) { return !c.refuse, nil }
	cfg.TakeOver = func(context.Context, phone.Question) (phone.Answer, error) {
		if len(c.answers) == 0 {
			return phone.Answer{}, phone.ErrNobody
		}
		answer := c.answers[0]
		c.answers = c.answers[1:]
		return phone.ParseAnswer(answer)
	}
	agent, err := phone.New(cfg)
	if err != nil {
		t.Fatal(err)
	}
	result, err := agent.Run(t.Context(), c.task)
	if err != nil || len(c.answers) > 0 || !strings.Contains(result.Message, c.says) {
		t.Errorf("%q ended %s with %q, %v and unused answers %q; want %q",
			c.task, result.Outcome, result.Message, err, c.answers, c.says)
	}
}
