package notify

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/summary"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

// event is what a message is about, and its type in a webhook.
type event string

const (
	eventAsked   event = "question.asked"
	eventClosed  event = "question.closed"
	eventNotice  event = "action.notified"
	eventTest    event = "notifier.tested"
	eventEnded   event = "run.ended"
	eventMissed  event = "schedule.missed"
	eventPicture event = "picture" // Only where pictures go apart.
)

func (e event) concernsQuestion() bool { return e != eventTest && e != eventEnded && e != eventMissed }

type message struct {
	event    event
	question phone.Question // If the event concerns none, only its Lang is set.
	link     string
	answer   *phone.Answer // Nil if it closed without one.
	result   *result       // Only for eventEnded.
	missed   *Missed       // Only for eventMissed.

	id   string // The same at each attempt.
	time time.Time
}

// title holds nothing from the screen or the model. It begins with the
// program's name, which can serve as a robot's keyword.
func (m message) title() string {
	pick := m.question.Lang.Pick
	var what string
	switch kind := m.question.Kind; {
	case m.event == eventTest:
		what = pick("this is a test, and it arrived", "这是一条测试消息，已送达")
	case m.event == eventEnded:
		what = pick("a run has ended: ", "运行已结束：") + words.Outcome(m.question.Lang, m.result.Outcome)
	case m.event == eventMissed:
		what = pick("a scheduled run was missed", "错过了定时任务")
	case m.event == eventClosed:
		what = m.ending()
	case kind == phone.AskNotify:
		what = pick("going ahead with this", "正在执行以下操作")
	case kind == phone.AskCountdown:
		what = pick("this goes ahead unless you object", "如无异议，将执行以下操作")
	case kind == phone.AskTakeOver:
		what = pick("please take over", "请人工接管")
	case kind == phone.AskUnclear:
		what = pick("did this take effect?", "此操作是否已生效？")
	default:
		what = pick("may this go ahead?", "是否允许此操作？")
	}
	return "phoneagent: " + what
}

func (m message) ending() string {
	pick := m.question.Lang.Pick
	switch kind := m.question.Kind; {
	case m.answer == nil && kind == phone.AskCountdown:
		return pick("the countdown is over", "倒计时已结束")
	case m.answer == nil:
		return pick("closed without an answer", "无人答复，已关闭")
	case m.answer.Choice != gate.Stop && (kind == phone.AskTakeOver || kind == phone.AskUnclear):
		return pick("answered", "已答复")
	}
	return words.Choice(m.question.Lang, m.answer.Choice)
}

func (m message) linkLabel() string { return m.question.Lang.Pick("Answer", "前往答复") }

// fact is a line of a message. Its value is foreign text.
type fact struct{ name, value string }

// facts has what the gate read first, and what the model claims after it.
func (m message) facts() []fact {
	switch m.event {
	case eventTest:
		return nil
	case eventEnded:
		return m.result.facts(m.question.Lang)
	case eventMissed:
		return m.missed.facts(m.question.Lang)
	}
	q, d, pick := m.question, m.question.Decision, m.question.Lang.Pick
	facts := []fact{
		{pick("Phone", "手机"), fmt.Sprintf(pick("%s, step %d", "%s，第 %d 步"), q.Device, q.Step)},
		{pick("App", "应用"), q.App},
		{pick("Control", "控件"), d.Label},
		{pick("Amount", "金额"), words.Amount(d)},
		{pick("To", "对方"), d.Recipient},
	}
	if m.event == eventClosed {
		facts = append(facts, fact{pick("Link", "链接"), pick("it no longer works", "已失效")})
		if m.answer != nil {
			facts = append(
				facts,
				fact{pick("Answered through", "答复渠道"), m.answer.Channel},
				fact{pick("By", "答复人"), m.answer.By},
			)
		}
		return facts
	}
	facts = append(facts, fact{pick("Text", "内容"), words.Typed(q.Lang, d.Text)})
	facts = append(facts, fact{pick("Why", "原因"), d.Reason})
	if d.Risk == gate.Irreversible {
		facts = append(facts, fact{pick("Risk", "风险"), pick("it cannot be undone", "无法撤销")})
	}
	said := pick("The model says (unchecked)", "模型称（未经核实）")
	if q.Kind == phone.AskTakeOver || q.Kind == phone.AskUnclear {
		said = pick("Request", "请求")
	}
	facts = append(facts,
		fact{summary.OpinionTitle(q.Lang), summary.Opinion(q.Lang, d.Opinion)},
		fact{said, q.Message},
		fact{pick("Task", "任务"), q.Task},
	)
	if m.event == eventAsked && !q.Deadline.IsZero() {
		facts = append(facts, fact{pick("The link works until", "链接有效期至"), q.Deadline.Format("15:04:05 -07:00")})
	}
	return facts
}

// text is the whole message within limit bytes. To fit, the longest facts are
// shortened; none is left out, and the link is never touched.
func (m message) text(limit int) string {
	facts := m.facts()
	for i, f := range facts {
		facts[i].value = disarm(f.value)
	}
	longest := 400
	if m.event == eventEnded { // No link leads to the rest of an answer.
		longest = limit
	}
	for each := longest; ; each = each * 3 / 4 {
		lines := []string{m.title()}
		for _, f := range facts {
			if f.value != "" {
				lines = append(lines, f.name+": "+text.Clip(f.value, each))
			}
		}
		if m.link != "" {
			lines = append(lines, m.linkLabel()+": "+m.link)
		}
		if content := strings.Join(lines, "\n"); len(content) <= limit || each < 16 {
			return content
		}
	}
}

var (
	markup    = strings.NewReplacer("@", "＠", "<", "＜", ">", "＞", "&", "＆", "[", "［", "]", "］", "://", "[:]//")
	invisible = regexp.MustCompile(`\p{Cf}`)
	// address matches the dot in what a chat would take for a host's name, and an IP address.
	address = regexp.MustCompile(`\.\pL|\d+(\.\d+){3}`)
)

// disarm makes foreign text one line that no chat reads as a mention or a link.
func disarm(content string) string {
	visible := invisible.ReplaceAllString(text.Line(content), "")
	return address.ReplaceAllStringFunc(markup.Replace(visible), func(s string) string {
		return strings.ReplaceAll(s, ".", "[.]")
	})
}
