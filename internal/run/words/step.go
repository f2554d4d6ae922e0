package words

import (
	"fmt"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// Step says in a few words what a step did. The result holds text from the
// model and the screen.
func Step(l prompts.Lang, s phone.Step) string {
	switch {
	case s.Settles != 0:
		return fmt.Sprintf(l.Pick("Did step %d take effect?", "第 %d 步是否已生效？"), s.Settles)
	case s.Setup != nil && s.Setup.File != "":
		return l.Pick("Attach ", "放入文件 ") + s.Setup.File
	case s.Setup != nil && s.Setup.Kind == phone.InputUnlock:
		return l.Pick("Enter the lock screen's PIN", "输入锁屏 PIN")
	case s.Setup != nil && s.Setup.Kind == phone.InputLock:
		return l.Pick("Lock the phone", "锁定手机")
	case s.Setup != nil:
		return Join(l.Pick("Set-up", "准备"), string(s.Setup.Kind), s.Setup.Package, s.Setup.Permission)
	case s.Action.Action != nil:
		return Action(l, s.Action.Action, s.Decision.Label)
	case s.Instruction != "":
		return l.Pick("New instruction", "收到新指令")
	case s.Status == phone.StatusUnanswered:
		return l.Pick("A question for a person", "等待人工答复")
	case s.By == phone.ByHuman || s.Answer != nil:
		return l.Pick("A person stepped in", "人工介入")
	}
	return l.Pick("The reply named no action", "回复中没有有效的操作")
}

// Lifted says why nobody was asked, given a decision's LiftedBy.
func Lifted(l prompts.Lang, by string) string {
	switch by {
	case "":
		return ""
	case "trust":
		return l.Pick("allowed as a trusted app", "受信任的应用，已放行")
	case "yes":
		return l.Pick("allowed by --yes", "已由 --yes 放行")
	}
	return l.Pick("covered by an earlier answer", "沿用之前的回答")
}

// Dot is what [Join] puts between parts.
const Dot = " · "

// Join lists the parts that are not empty, with dots between them.
func Join(parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(s string) bool { return s == "" }), Dot)
}
