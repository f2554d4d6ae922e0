package flow

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestMentions(t *testing.T) {
	for _, tt := range []struct {
		text, phrase string
		want         bool
	}{
		{"Sent ¥12.50.", "12.50", true},
		{"Sent ¥112.50", "12.50", false},
		{"Sent ¥12.50", "12", false},
		{"Sent ¥12.50", "50", false},
		{"Sent ¥1,200", "200", false},
		{"USD200", "200", true},
		{"Transfer unsuccessful", "successful", false},
		{"TRANSFER\n  SUCCESSFUL", "Transfer successful", true},
		{"转账成功，余额100元", "成功", true},
		{"余额100元", "100", true},
		{"anything", "", false},
	} {
		if got := Mentions(tt.text, tt.phrase); got != tt.want {
			t.Errorf("Mentions(%q, %q) = %v", tt.text, tt.phrase, got)
		}
	}
}

func TestAValueIsNotExpandedAgain(t *testing.T) {
	got := Vars{"a": "{{b}}", "b": "no"}.Expand("{{ a }} {{secret: pin}} {{c}}")
	if want := "{{b}} {{secret:pin}} {{c}}"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyValuesWithOneSourceBecomePlaceholders(t *testing.T) {
	vars := Vars{"amount": "100", "account": "100", "floor": "2", "payee": "Alice", "unused": "Bob"}
	got := vars.telling("pay {{payee}} {{amount}} into {{account}} for room 2 on floor {{floor}}")
	if diff := cmp.Diff(Vars{"payee": "Alice"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestExpandUndoesAbstract(t *testing.T) {
	word := rapid.StringMatching(`[ab1.密 ]{1,4}`)
	rapid.Check(t, func(t *rapid.T) {
		vars := Vars{"x": word.Draw(t, "x"), "y": word.Draw(t, "y")}
		text := word.Draw(t, "head") + vars["x"] + " {{secret:a}} " + vars["y"]
		if got := vars.Expand(vars.abstract(text)); got != text {
			t.Fatalf("%q became %q", text, got)
		}
	})
}

func TestAFlowHoldsOnlyForAValueThatNoStepMentions(t *testing.T) {
	f := Flow{Vars: Vars{"amount": "12.5", "payee": "Alice"}, Steps: []Step{
		{Tap: &Target{Text: "{{payee}}"}},
		{Type: new("12.50"), Warning: "pays {{amount}}", Screen: Screen{Shows: []string{"Up to {{amount}}"}}},
	}}
	if err := f.Serves(Vars{"amount": "12.5", "payee": "Bob"}); err != nil {
		t.Errorf("another payee: %v", err)
	}
	if err := f.Serves(Vars{"amount": "99", "payee": "Alice"}); err == nil {
		t.Error("it would pay 12.50 where 99 was asked for")
	}
}
