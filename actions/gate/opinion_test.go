package gate

import "testing"

func TestAnOpinionOnlyRaises(t *testing.T) {
	for _, tt := range []struct {
		policy, screen string
		opinion        Opinion
		verdict        Verdict
		kind           Kind
	}{
		{"", "[Next]", Opinion{Kind: Navigate}, Allow, Navigate},
		{"", "[Next]", Opinion{Kind: Delete}, Ask, Delete},
		{"", "[Next]", Opinion{Kind: System}, Block, System},
		{"", "[Next]", Opinion{Kind: "harmless"}, Ask, Unknown},
		{"", "[Next]", Opinion{Kind: Navigate, Failed: true}, Ask, Unknown},
		{"", "[Pay now]", Opinion{Kind: Navigate}, Ask, Payment},
		{"", "[Pay now]", Opinion{Kind: Send}, Ask, Payment},
		{"rules: [{label: next, kind: navigate, verdict: block}]", "[Next]", Opinion{Kind: Send}, Block, Navigate},
		{"rules: [{max_amount: 5, verdict: allow}]", "[Next]", Opinion{Kind: Payment, Amount: new(1.0)}, Ask, Payment},
	} {
		a, ev := flat(tt.screen)
		ev.Opinion = &tt.opinion
		d := mustParse(t, tt.policy).Judge(a, ev, Memory{})
		if d.Verdict != tt.verdict || d.Kind != tt.kind || d.Opinion != ev.Opinion || d.CanAlways {
			t.Errorf("%+v on %s: got %+v, want %s for %s", tt.opinion, tt.screen, d, tt.verdict, tt.kind)
		}
	}
}
