package terminal

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

// indent puts a step's lines to the right of its number.
const indent = "    "

// progress is what the display knows of the run.
type progress struct {
	activity  string    // What the spinner stands for; empty if there is none.
	since     time.Time // When that began.
	reasoning string    // The line of reasoning that is still growing.
	streamed  bool      // Some of this step's reasoning was shown.
	step      int       // The step whose heading was printed last.
	advice    string    // How to reach a person, if this step ends for want of one.
	resuming  time.Time // When the open takeover ends by itself.
}

// Connecting starts the spinner, for the time before a run's first event.
func (t *Terminal) Connecting() { t.Busy(t.say.f("Connecting to the phone")) }

// Busy turns the spinner beside text, or stops it if text is empty.
func (t *Terminal) Busy(text string) { t.locked(func() { t.busy(text) }) }

// Show displays one event. It suits [phone.Config.OnEvent].
func (t *Terminal) Show(e phone.Event) {
	t.mu.Lock()
	defer t.mu.Unlock()
	w := t.say
	if e.Kind == phone.EventReasoning {
		t.reason(e.Text) // The next tick draws it: a fast model must not flood the terminal.
		return
	}
	t.endReasoning()
	looking := w.f("Looking at the screen")
	switch e.Kind {
	case phone.EventStarted:
		t.start(*e.Start)
		t.busy(looking)
	case phone.EventObserved:
		t.heading(*e.Step)
	case phone.EventThinking:
		t.busy(w.f("Thinking"))
	case phone.EventDecided:
		t.decided(*e.Step)
	case phone.EventAsked:
		t.asked(*e.Question)
	case phone.EventAnswered:
		t.answered(*e.Question, e.Answer)
	case phone.EventStep:
		t.heading(*e.Step)
		held := e.Step.Status == phone.StatusRefused || e.Step.Status == phone.StatusUnanswered
		if held && t.advice != "" {
			t.print(t.log.hang(indent, indent, yellow, t.advice))
		}
		t.advice = ""
		t.show(t.stepLines(*e.Step))
		t.busy(looking)
	case phone.EventProgress:
		t.busy(e.Text)
	case phone.EventWarning:
		t.warn(e.Text)
	case phone.EventPaused:
		t.busy("")
		t.print(t.log.hang(indent, indent, yellow, w.f("Paused. Type /continue to go on.")))
	case phone.EventContinued:
		t.busy(looking)
	case phone.EventResuming:
		t.resuming = e.Until
		if t.keys == nil && !e.Until.IsZero() {
			t.show(t.log.hang(indent, indent, faint, w.resuming(time.Until(e.Until))))
		}
	case phone.EventEnded:
		t.busy("")
	}
	t.refresh()
}

func (t *Terminal) busy(activity string) { t.activity, t.since = activity, time.Now() }

func (t *Terminal) spinner(now time.Time) string {
	frames, elapsed := []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"), now.Sub(t.since)
	clock := ""
	if elapsed >= time.Second {
		clock = "  " + elapsed.Truncate(time.Second).String()
	}
	text, _, _ := cutLine(cmp.Or(t.reasoning, t.activity), t.log.room(indent))
	if widthOf(text+clock) <= t.log.room(indent) {
		text += clock
	}
	return "  " + t.log.paint(cyan, string(frames[int(elapsed/tick)%len(frames)])) + " " + t.log.paint(faint, text)
}

func (t *Terminal) start(s phone.Start) {
	w, p := t.say, t.log
	t.step = 0
	device := s.Device.ID
	if s.Device.Model != "" {
		device = words.DeviceModel(w.Lang, s.Device.Model) + " (" + s.Device.ID + ")"
	}
	var mode string
	switch {
	case s.Mode == phone.DryRun:
		mode = w.f("dry run: nothing is sent")
	case s.Mode == phone.Rehearse:
		mode = w.f("rehearsal: stops at the first question")
	case s.Resumed:
		mode = w.f("resumed")
	}
	t.show(p.hang(p.paint(cyan, "● "), "  ", bold, text.Clip(s.Task, maxFact)))
	simulated := when(s.Device.Simulated && s.Model != "simulated", w.f("simulated"))
	t.show(p.hang("  ", "  ", faint, words.Join(device, words.Model(w.Lang, s.Model), simulated, mode)))
	if t.keys != nil {
		t.show(p.hang("  ", "  ", faint, w.steeringHelp()))
	}
}

// heading opens a step, unless it is open already.
func (t *Terminal) heading(s phone.Step) {
	if s.Number == t.step {
		return
	}
	t.step, t.streamed = s.Number, false
	title := words.Join(t.say.app(s.App), when(s.Protected, t.say.f("protected screen")))
	t.show("\n" + t.log.hang(t.log.paint(cyan, fmt.Sprintf("%3d ", s.Number)), indent, bold, title))
}

// reason adds a piece of reasoning, and prints the lines that it completes.
func (t *Terminal) reason(piece string) {
	t.streamed = true
	t.reasoning = strings.TrimLeft(Defuse(text.Clean(t.reasoning+piece)), " ")
	for {
		line, rest, complete := cutLine(t.reasoning, cmp.Or(t.log.room(indent), maxLogLine))
		if !complete {
			return
		}
		t.reasoning = rest
		if strings.TrimSpace(line) != "" {
			t.show(indent + t.log.paint(faint, line) + "\n")
		}
	}
}

// maxLogLine bounds a line of reasoning that goes to a pipe or a file.
const maxLogLine = 1000

func (t *Terminal) endReasoning() {
	if t.reasoning != "" {
		t.reason("\n")
	}
}

func (t *Terminal) decided(s phone.Step) {
	t.heading(s)
	if !t.streamed {
		t.reason(s.Reasoning + "\n")
	}
	t.busy(Defuse(text.Line(t.say.step(s))))
	if s.Decision.Verdict == gate.Notify {
		t.warn(t.say.f("%s: %s", t.say.step(s), s.Decision.Reason))
	}
}

// stepLines says what became of a step.
func (t *Terminal) stepLines(s phone.Step) string {
	w, p, d := t.say, t.log, s.Decision
	mark, colour, note := "✗", red, s.Remark
	switch s.Status {
	case phone.StatusDone:
		mark, colour = "✓", green
		note = words.Join(words.Lifted(w.Lang, d.LiftedBy), text.Clip(cmp.Or(s.Note, s.Instruction), maxClaim))
		if asksForPerson(s.Action.Action) && !s.Sent {
			note = s.Remark // A message on the phone answered in a person's place.
		}
	case phone.StatusHandedOver:
		mark, colour = "→", cyan
		note = when(d.Verdict == gate.TakeOver && !asksForPerson(s.Action.Action), words.Status(w.Lang, s.Status))
	case phone.StatusPreviewed:
		mark, colour = "○", cyan
		verdict := words.Join(words.Verdict(w.Lang, d.Verdict), words.Risk(w.Lang, d.Risk))
		note = words.Join(verdict, words.Facts(w.Lang, d), when(d.Verdict != gate.Allow, d.Reason))
	case phone.StatusRefused, phone.StatusUnanswered:
		note = words.Join(words.Status(w.Lang, s.Status), when(d.Verdict != gate.Allow, d.Reason))
	case phone.StatusDropped:
		mark, colour, note = "–", yellow, cmp.Or(s.Remark, words.Status(w.Lang, s.Status))
	case phone.StatusUnknown:
		mark, colour, note = "?", yellow, words.Status(w.Lang, s.Status)
	}
	if f, ok := s.Action.Action.(actions.Finish); ok && f.Failed {
		mark, colour = "✗", red
	}
	lines := p.hang(indent+p.paint(colour.bold(), mark)+" ", indent+"  ", plain, w.step(s))
	if note != "" {
		lines += p.hang(indent+"  ", indent+"  ", colour, text.Clip(note, maxFact))
	}
	if s.Plan != "" {
		lines += p.hang(indent+"  ", indent+"  ", cyan, words.Plan(w.Lang, s.Plan))
	}
	if t.opts.Timings {
		lines += p.hang(indent+"  ", indent+"  ", faint, w.timings(s.Timings))
	}
	return lines
}

func asksForPerson(a actions.Action) bool {
	switch a.(type) {
	case actions.TakeOver, actions.Interact:
		return true
	}
	return false
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
