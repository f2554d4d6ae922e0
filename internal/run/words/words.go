// Package words names the parts of a run for people, in each language, so that
// every front end calls a thing the same. A value that it does not know is
// returned as it is.
package words

import (
	"cmp"
	"fmt"
	"time"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/summary"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
	"github.com/phoneagent/phoneagent/prompts"
)

// pairs holds the English and the Chinese for each value.
type pairs[T ~string] map[T][2]string

func (p pairs[T]) name(l prompts.Lang, v T) string {
	return cmp.Or(l.Pick(p[v][0], p[v][1]), string(v))
}

// Outcome says how a run ended, or that it has not.
func Outcome(l prompts.Lang, o phone.Outcome) string {
	return pairs[phone.Outcome]{
		phone.Finished:    {"finished", "已完成"},
		phone.Refused:     {"refused", "有操作被拒"},
		phone.Stopped:     {"stopped", "已停止"},
		phone.Unanswered:  {"unanswered", "无人答复"},
		phone.GaveUp:      {"gave up", "模型放弃"},
		phone.Stuck:       {"stuck", "陷入循环"},
		phone.OutOfSteps:  {"out of steps", "步数用尽"},
		phone.TimedOut:    {"timed out", "已超时"},
		phone.Interrupted: {"interrupted", "已中断"},
		phone.Failed:      {"failed", "出错"},
		phone.Previewed:   {"previewed", "仅预览"},
		journal.Running:   {"running", "运行中"},
		journal.CutOff:    {"cut off", "意外中止"},
		journal.Damaged:   {"damaged", "记录受损"},
	}.name(l, o)
}

// Status says what became of an action.
func Status(l prompts.Lang, s phone.Status) string {
	return pairs[phone.Status]{
		phone.StatusDone:       {"done", "已执行"},
		phone.StatusRefused:    {"refused", "已拒绝"},
		phone.StatusUnanswered: {"unanswered", "无人答复"},
		phone.StatusDropped:    {"dropped", "已放弃"},
		phone.StatusFailed:     {"failed", "未成功"},
		phone.StatusUnknown:    {"result unknown", "结果不明"},
		phone.StatusHandedOver: {"handed over", "已转人工"},
		phone.StatusPreviewed:  {"previewed", "仅预览"},
	}.name(l, s)
}

// Risk names a risk.
func Risk(l prompts.Lang, r gate.Risk) string {
	return pairs[gate.Risk]{
		gate.Read:         {"read", "只读"},
		gate.Write:        {"write", "普通操作"},
		gate.Credential:   {"credential", "涉及凭据"},
		gate.Irreversible: {"irreversible", "不可撤销"},
		gate.Forbidden:    {"forbidden", "禁止"},
	}.name(l, r)
}

// Kind names what an action does.
func Kind(l prompts.Lang, k gate.Kind) string { return summary.Kind(l, k) }

// Verdict names a verdict.
func Verdict(l prompts.Lang, v gate.Verdict) string {
	return pairs[gate.Verdict]{
		gate.Allow:     {"allow", "放行"},
		gate.Notify:    {"notify", "通知"},
		gate.Countdown: {"countdown", "倒计时"},
		gate.Ask:       {"ask", "询问"},
		gate.TakeOver:  {"takeover", "人工接管"},
		gate.Block:     {"block", "拦截"},
	}.name(l, v)
}

// Choice says what a person answered to a confirmation.
func Choice(l prompts.Lang, c gate.Choice) string {
	return pairs[gate.Choice]{
		gate.Yes:    {"approved", "已批准"},
		gate.Always: {"approved for the rest of the run", "本次运行内始终批准"},
		gate.No:     {"refused", "已拒绝"},
		gate.Stop:   {"stopped the run", "已停止任务"},
	}.name(l, cmp.Or(c, gate.No))
}

// Amount is the money that the gate read, such as "25.00 CNY", or "".
func Amount(d gate.Decision) string { return summary.Amount(d.Amount, d.Currency) }

// Opinion is the guard model's claim about d, or "" if it was not asked.
func Opinion(l prompts.Lang, d gate.Decision) string { return summary.Opinion(l, d.Opinion) }

// Duration rounds d to what a person cares about: "80 ms", "2.4 s", "3m20s".
func Duration(d time.Duration) string {
	switch {
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	case d < time.Minute:
		return fmt.Sprintf("%.1f s", d.Seconds())
	}
	return d.Round(time.Second).String()
}
