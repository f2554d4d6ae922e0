package terminal

import (
	"context"
	"errors"
	"io"
	"os/user"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

// Channel is the name under which the terminal's answers are recorded.
const Channel = "terminal"

// maxTries is how often a question is put before unreadable answers stop the run.
const maxTries = 3

// Ask implements [phone.Human].
func (t *Terminal) Ask(ctx context.Context, q phone.Question) (phone.Answer, error) {
	if q.Kind == phone.AskNotify || !t.Attended() {
		return phone.Answer{}, phone.ErrNobody // The display has shown it.
	}
	t.awaitPause(ctx)
	intro := t.card(q) + t.instructions(q)
	answer := phone.Answer{Choice: gate.Stop}
	for range maxTries {
		takeOver := q.Kind == phone.AskTakeOver
		p := &prompt{lead: t.lead(q), question: true, secret: takeOver && q.Secret, private: takeOver}
		line, err := t.readLine(ctx, intro, p)
		if errors.Is(err, io.EOF) {
			return phone.Answer{}, phone.ErrNobody
		}
		if err != nil {
			t.closedElsewhere(ctx, q)
			return phone.Answer{}, err
		}
		read, err := t.read(q, line)
		if err == nil {
			answer = read
			break
		}
		intro = t.log.hang(indent, indent, red, say.Error(t.say.Lang, err)) + t.instructions(q)
	}
	answer.Channel = Channel
	if u, err := user.Current(); err == nil {
		answer.By = u.Username
	}
	return answer, nil
}

// awaitPause lets a person finish typing: the end of "buy it today" must not
// become a "y".
func (t *Terminal) awaitPause(ctx context.Context) {
	for typing := true; ; {
		t.locked(func() { typing = (t.spill || !t.draft.empty()) && time.Since(t.lastKey) < typingPause })
		if !typing {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(tick):
		}
	}
}

// read turns a typed line into an answer. An error means that q is to be put again.
func (t *Terminal) read(q phone.Question, line string) (phone.Answer, error) {
	w, word := t.say, fold(line)
	choice := choiceOf(word)
	switch {
	case word == "q", word == "/stop":
		return phone.Answer{Choice: gate.Stop}, nil
	case q.Kind == phone.AskTakeOver:
		if word == "/continue" {
			line = ""
		}
		return takeOverAnswer(q, line)
	case q.Kind == phone.AskUnclear && (choice == "" || choice == gate.Always):
		// No is not the safe guess here: it would let the action be made again.
		return phone.Answer{}, say.Errorf("Answer y, n or q.")
	case choice == "", choice == gate.Always && !offersAlways(q):
		if word != "" {
			t.Warn(w.f("That is not one of the choices, so the answer is no."))
		}
		choice = gate.No
	}
	return phone.Answer{Choice: choice}, nil
}

// takeOverAnswer keeps what is typed for a password field out of the model's context.
func takeOverAnswer(q phone.Question, line string) (phone.Answer, error) {
	answer, err := phone.ParseAnswer(line)
	structured := err == nil && strings.HasPrefix(line, "{")
	if q.Secret && line != "" && !structured {
		return phone.Answer{Secrets: map[string]string{"password": line}}, nil // With its spaces.
	}
	return answer, err
}

func offersAlways(q phone.Question) bool { return q.Kind == phone.AskConfirm && q.Decision.CanAlways }

// choiceOf returns the choice that a folded word names, or "".
func choiceOf(word string) gate.Choice {
	switch word {
	case "y", "yes", "是":
		return gate.Yes
	case "n", "no", "否":
		return gate.No
	case "a", "always":
		return gate.Always
	case "q", "quit":
		return gate.Stop
	}
	return ""
}

// lead returns the prompt on which q is answered.
func (t *Terminal) lead(q phone.Question) func(time.Time) string {
	w := t.say
	fit := func(question, keys string) string {
		if room := t.log.room(keys + "yes"); room == 0 || widthOf(indent+question) < room {
			keys = indent + when(question != "", question+" ") + keys
		}
		return t.log.paint(bold, keys)
	}
	switch q.Kind {
	case phone.AskTakeOver:
		return func(now time.Time) string {
			if t.resuming.IsZero() {
				return indent + t.caret()
			}
			return fit(w.resuming(t.resuming.Sub(now)), "› ")
		}
	case phone.AskCountdown:
		return func(now time.Time) string {
			return fit(w.f("Going ahead in"), w.seconds(q.Deadline.Sub(now))+" › ")
		}
	case phone.AskUnclear:
		return fixed(fit(w.f("Did it take effect?"), "[y/n/q] "))
	default:
		return fixed(fit(w.f("Allow it?"), "[y/N/"+when(offersAlways(q), "a/")+"q] "))
	}
}

// closedElsewhere says why a question went away unanswered.
func (t *Terminal) closedElsewhere(ctx context.Context, q phone.Question) {
	var settled *phone.AnsweredError
	if errors.As(context.Cause(ctx), &settled) {
		t.Aside(t.say.answered(q, settled.Answer))
	}
}

// asked shows a question that cannot be answered here. Ask puts the others.
func (t *Terminal) asked(q phone.Question) {
	t.resuming = time.Time{}
	if t.keys == nil && q.Kind != phone.AskNotify {
		t.busy("")
		t.print(t.card(q))
	}
}

func (t *Terminal) answered(q phone.Question, a *phone.Answer) {
	w, p := t.say, t.log
	t.busy(w.f("Checking the screen"))
	needsAnswer := q.Kind != phone.AskCountdown && q.Kind != phone.AskNotify
	switch {
	case a == nil && t.keys == nil && needsAnswer && time.Now().Before(q.Deadline):
		t.advice = w.nobody(q, t.opts)
	case a != nil && t.keys == nil:
		t.print(p.hang(indent, indent, cyan, w.answered(q, *a)))
	}
	if a != nil && a.Choice == gate.Always && offersAlways(q) {
		hint := w.f("To make that last, add this to your policy file:")
		t.print(p.hang(indent, indent, faint, hint))
		// The lines are not indented, so that they can be copied.
		lines := strings.TrimRight(q.Decision.PolicyLines(), "\n")
		t.print("\n" + Defuse(text.Clean(lines)) + "\n\n")
	}
}
