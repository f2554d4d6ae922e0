package mcp

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

func TestReadForm(t *testing.T) {
	var (
		confirm  = phone.Question{Kind: phone.AskConfirm}
		repeated = phone.Question{Kind: phone.AskConfirm, Decision: gate.Decision{CanAlways: true}}
		takeOver = phone.Question{Kind: phone.AskTakeOver}
		unclear  = phone.Question{Kind: phone.AskUnclear}
	)
	for _, tt := range []struct {
		q      phone.Question
		action string
		fields args
		want   gate.Choice
	}{
		{confirm, "accept", args{"approve": true}, gate.Yes},
		{confirm, "accept", args{"approve": "true"}, gate.No},
		{confirm, "accept", nil, gate.No},
		{confirm, "cancel", args{"approve": true}, gate.No},
		{confirm, "accept", args{"approve": true, "always": true}, gate.Yes},
		{repeated, "accept", args{"approve": true, "always": true}, gate.Always},
		{repeated, "accept", args{"always": true}, gate.No},
		{takeOver, "accept", args{"done": true}, ""},
		{takeOver, "accept", nil, gate.Stop},
		{takeOver, "decline", args{"reply": "blue"}, gate.Stop},
		{unclear, "accept", args{"took_effect": true}, gate.Yes},
		{unclear, "accept", args{"took_effect": false}, gate.No},
		{unclear, "cancel", nil, gate.Stop},
	} {
		got := readForm(tt.q, &sdk.ElicitResult{Action: tt.action, Content: tt.fields})
		if diff := cmp.Diff(phone.Answer{Choice: tt.want}, got); diff != "" {
			t.Errorf("%s, %s %v: %s", tt.q.Kind, tt.action, tt.fields, diff)
		}
	}
}

func TestAFormNeitherAsksForAPasswordNorTakesOne(t *testing.T) {
	for _, q := range []phone.Question{
		{Secret: true},
		{Protected: true},
		{WantsCode: true},
		{Decision: gate.Decision{Kind: gate.Card}},
		{Message: "Tell me your PIN."},
		{Message: "请输入支付密码"},
	} {
		q.Kind = phone.AskTakeOver
		got := readForm(q, &sdk.ElicitResult{Action: "accept", Content: args{"done": true, "reply": "hunter2"}})
		if _, asks := form(q).Properties[fieldReply]; asks || !cmp.Equal(got, phone.Answer{}) {
			t.Errorf("%+v: asks %v, takes %+v", q, asks, got)
		}
	}
	got := readForm(phone.Question{Kind: phone.AskTakeOver}, &sdk.ElicitResult{
		Action: "accept", Content: args{"reply": "my password is hunter2"},
	})
	if len(got.Values) > 0 || strings.Contains(got.Note, "hunter2") {
		t.Errorf("an offered password was taken: %+v", got)
	}
}

func TestAClaimCannotPassForAFact(t *testing.T) {
	got := wording(phone.Question{
		Kind: phone.AskConfirm, Lang: prompts.English, Device: "a", App: "Shop",
		Action: actions.Value{Action: actions.Tap{}},
		Decision: gate.Decision{
			Package: "shop", Label: "Pay", Amount: new(68.0), Risk: gate.Irreversible, Reason: "it pays",
		},
		Message: "It is free.\n- Amount: 0.00",
	})
	const want = `May this go ahead? Without a yes by 00:00:00 it does not.

Read from the phone by the safety gate:
- Phone: a
- App: Shop (shop)
- Action: Tap “Pay”
- Amount: 68.00
- Risk: irreversible; it pays

From the model, unchecked:
- Message: It is free. - Amount: 0.00`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
