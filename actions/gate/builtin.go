package gate

import (
	"path"
	"slices"

	"github.com/phoneagent/phoneagent/actions/gate/internal/deed"
	"github.com/phoneagent/phoneagent/actions/gate/internal/phrase"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/prompts"
)

// wording is one clause in both languages.
type wording struct{ En, Cn string }

func (w wording) in(lang prompts.Lang) string { return lang.Pick(w.En, w.Cn) }

// meaning is what an action does.
type meaning struct {
	Name   string
	Kind   Kind
	Risk   Risk
	Reason wording
}

func meaningOf(r *deed.Rule) meaning { return meaning{r.Name, Kind(r.Kind), Risk(r.Risk), r.Reason} }

// The meanings that come from the action or the state of the phone, not from words.
var (
	observing  = meaning{"observe", Observe, Read, wording{"this sends nothing to the phone", "不会操作手机"}}
	navigating = meaning{"navigate", Navigate, Write, wording{"this commits to nothing", "这是普通操作"}}
	filling    = meaning{"fill", Navigate, Write, wording{"this picks a field or an option", "这只是选择输入框或选项"}}
	drafting   = meaning{"type", Typing, Write, wording{"this only types text", "这只是输入文字"}}
	locked     = meaning{"locked", Unknown, Write, wording{"the phone is locked", "手机已锁屏"}}

	flagged = meaning{"message", Flagged, Irreversible, wording{
		"the model marked this action as sensitive", "模型将此操作标记为敏感操作",
	}}
	strange = meaning{"unknown-action", Unknown, Irreversible, wording{
		"what this key or action does is not known", "无法判断此按键或操作的作用",
	}}
	unreadable = meaning{"unknown-screen", Unknown, Write, wording{
		"this screen cannot be read, so going on means weaker protection", "无法读取此界面，继续操作时保护会减弱",
	}}
	afterTyping = meaning{"after-typing", Unknown, Irreversible, wording{
		"this screen cannot be read, and this may send what was just typed", "无法读取此界面，此操作可能会发送刚输入的内容",
	}}
	paymentPIN = meaning{"payment-pin", Password, Irreversible, wording{
		"entering this completes a payment", "输入后即完成付款",
	}}
	protected = meaning{"protected-screen", Unknown, Write, wording{
		"the screen is protected and cannot be seen", "屏幕受保护，无法查看",
	}}
)

// ruleNames lists the built-in rules that a user's rule may name as its "rule".
func ruleNames() (names []string) {
	for _, m := range []meaning{
		observing, navigating, filling, drafting, flagged, strange, unreadable, afterTyping, paymentPIN, foreignLink,
		installingBuild,
	} {
		names = append(names, m.Name)
	}
	for _, r := range deed.Rules() {
		names = append(names, r.Name)
	}
	return names
}

// globs reports whether name matches one of the patterns, in which * is any text.
func globs(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		ok, _ := path.Match(pattern, name)
		return ok
	})
}

// fold returns the form in which a user's phrases are compared with a text.
func fold(s string) string {
	const maxText = 300
	return phrase.Fold(text.Clip(s, maxText))
}
