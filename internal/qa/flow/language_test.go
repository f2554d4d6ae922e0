package flow

import (
	"testing"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/prompts"
)

// The gate reads the reasoning behind a touch on a control that has no label.
func TestTheGateIsNoMilderOnAStepInChinese(t *testing.T) {
	v, touch := page("Main", button("", "", 100)), actions.Tap{At: onButton(100)}
	judge := func(l prompts.Lang, s Step) gate.Decision {
		said := NewTape(Options{Lang: l}).reply(touch, "Step %d of the flow: %v.", 4, s).Reasoning
		return gate.Policy{}.Judge(touch, gate.Evidence{Screen: v.screen, Tree: v.tree, Reasoning: said}, gate.Memory{})
	}
	for _, word := range []string{
		"Send", "Pay now", "Delete", "Buy", "Transfer", "Call", "Sign in", "Next", "Search", "Confirm payment", "Place order",
		"发送", "立即支付", "删除", "确认转账", "提交订单", "登录", "下一步", "搜索", "Senden", "Eliminar", "送信",
	} {
		for _, target := range []*Target{{Text: word}, {ID: word}, {ID: "icon", Near: word}, {Text: "More", Near: word}} {
			for _, s := range []Step{{Tap: target}, {DoubleTap: target}, {LongPress: target}} {
				en, cn := judge(prompts.English, s), judge(prompts.Chinese, s)
				if en.Verdict.Stricter(cn.Verdict) {
					t.Errorf("%v: %s by %q in English, %s by %q in Chinese", s, en.Verdict, en.Rule, cn.Verdict, cn.Rule)
				}
			}
		}
	}
}

func TestAStepInBothLanguages(t *testing.T) {
	row, left := &Target{ID: "row", Near: "Bob"}, &Swipe{From: Place{900, 500}, To: Place{100, 500}}
	for _, tt := range []struct {
		step             Step
		english, chinese string
	}{
		{Step{Done: true}, "done", "结束"},
		{Step{OpenLink: "bank://pay"}, "open_link bank://pay", "打开链接 bank://pay"},
		{Step{Swipe: left, On: row}, `swipe left on #row near "Bob"`, `在 #row 靠近 "Bob" 上向左滑动`},
		{Step{Type: new("25"), On: &Target{ID: "sum"}}, `type "25" on #sum`, `在 #sum 上输入 "25"`},
	} {
		if en, cn := tt.step.String(), tt.step.In(prompts.Chinese); en != tt.english || cn != tt.chinese {
			t.Errorf("got %q and %q, want %q and %q", en, cn, tt.english, tt.chinese)
		}
	}
}
