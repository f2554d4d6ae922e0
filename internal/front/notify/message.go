package notify

import (
	"regexp"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/say"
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
	lang := m.question.Lang
	var what string
	switch kind := m.question.Kind; {
	case m.event == eventTest:
		what = say.In(lang, "this is a test, and it arrived")
	case m.event == eventEnded:
		what = say.In(lang, "a run has ended: %s", words.Outcome(lang, m.result.Outcome))
	case m.event == eventMissed:
		what = say.In(lang, "a scheduled run was missed")
	case m.event == eventClosed:
		what = m.ending()
	case kind == phone.AskNotify:
		what = say.In(lang, "going ahead with this")
	case kind == phone.AskCountdown:
		what = say.In(lang, "this goes ahead unless you object")
	case kind == phone.AskTakeOver:
		what = say.In(lang, "please take over")
	case kind == phone.AskUnclear:
		what = say.In(lang, "did this take effect?")
	default:
		what = say.In(lang, "may this go ahead?")
	}
	return "phoneagent: " + what
}

func (m message) ending() string {
	lang := m.question.Lang
	switch kind := m.question.Kind; {
	case m.answer == nil && kind == phone.AskCountdown:
		return say.In(lang, "the countdown is over")
	case m.answer == nil:
		return say.In(lang, "closed without an answer")
	case m.answer.Choice != gate.Stop && (kind == phone.AskTakeOver || kind == phone.AskUnclear):
		return say.In(lang, "answered")
	}
	return words.Choice(m.question.Lang, m.answer.Choice)
}

func (m message) linkLabel() string { return say.In(m.question.Lang, "link::Answer") }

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
	q, d, lang := m.question, m.question.Decision, m.question.Lang
	facts := []fact{
		{say.In(lang, "Phone"), say.In(lang, "%s, step %d", q.Device, q.Step)},
		{say.In(lang, "App"), words.App(lang, q.App)},
		{say.In(lang, "Control"), d.Label},
		{say.In(lang, "Amount"), words.Amount(d)},
		{say.In(lang, "To"), d.Recipient},
	}
	if m.event == eventClosed {
		facts = append(facts, fact{say.In(lang, "Link"), say.In(lang, "it no longer works")})
		if m.answer != nil {
			facts = append(facts,
				fact{say.In(lang, "Answered through"), words.Channel(lang, m.answer.Channel)},
				fact{say.In(lang, "By"), m.answer.By},
			)
		}
		return facts
	}
	facts = append(facts, fact{say.In(lang, "Text"), words.Typed(q.Lang, d.Text)})
	facts = append(facts, fact{say.In(lang, "Why"), d.ReasonIn(lang)})
	if d.Risk == gate.Irreversible {
		facts = append(facts, fact{say.In(lang, "Risk"), say.In(lang, "it cannot be undone")})
	}
	said := say.In(lang, "The model says (unchecked)")
	if q.Kind == phone.AskTakeOver || q.Kind == phone.AskUnclear {
		said = say.In(lang, "Request")
	}
	facts = append(facts,
		fact{summary.OpinionTitle(q.Lang), summary.Opinion(q.Lang, d.Opinion)},
		fact{said, q.Message},
		fact{say.In(lang, "Task"), q.Task},
	)
	if m.event == eventAsked && !q.Deadline.IsZero() {
		facts = append(facts, fact{say.In(lang, "The link works until"), q.Deadline.Format("15:04:05 -07:00")})
	}
	return facts
}

// text is the whole message within limit bytes. To fit, the longest facts are
// shortened; none is left out, and the link is never touched.
func (m message) text(limit int) string {
	lang, facts := m.question.Lang, m.facts()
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
				lines = append(lines, say.In(lang, "%s: %s", f.name, text.Clip(f.value, each)))
			}
		}
		if m.link != "" {
			lines = append(lines, m.linkLabel()+": "+m.link) // The space helps a chat to find the link.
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
