package terminal

import (
	"math"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// phrases is what the terminal says beyond package words, in one language.
type phrases struct{ prompts.Lang }

func (w phrases) f(p say.Phrase, args ...any) string {
	return say.In(w.Lang, p, args...)
}

// outcome is the heading of a result.
func (w phrases) outcome(o phone.Outcome) string {
	if o == phone.Refused {
		return w.f("Refused: not every action was allowed")
	}
	name := words.Outcome(w.Lang, o)
	_, first := utf8.DecodeRuneInString(name)
	return strings.ToUpper(name[:first]) + name[first:] + map[phone.Outcome]string{
		phone.OutOfSteps: " (--max-steps)",
		phone.TimedOut:   " (--timeout)",
	}[o]
}

func (w phrases) steps(n int) string {
	if n == 1 {
		return w.f("%d step", n)
	}
	return w.f("%d steps", n)
}

// app is the name of the app in front, on one line.
func (w phrases) app(name string) string { return words.App(w.Lang, name) }

// step names what a step did, on one line.
func (w phrases) step(s phone.Step) string { return text.Line(words.Step(w.Lang, s)) }

func (w phrases) answered(q phone.Question, a phone.Answer) string {
	decides := a.Choice == gate.Stop || q.Kind == phone.AskConfirm || q.Kind == phone.AskCountdown
	via := w.f("Answered via %s", words.Channel(w.Lang, a.Channel))
	return words.Join(via, a.By, when(decides, words.Choice(w.Lang, a.Choice)))
}

// nobody says how to reach a person next time.
func (w phrases) nobody(q phone.Question, opts Options) string {
	flag, given := "--on-confirm", opts.ConfirmCommand
	if q.Kind == phone.AskTakeOver {
		flag, given = "--on-takeover", opts.TakeOverCommand
	}
	if given {
		return w.f("%s gave no answer, and there is no terminal to ask on. Run in one, or use --console.", flag)
	}
	return w.f("There is no terminal to ask on. Run in one, or use --console or %s.", flag)
}

func (w phrases) steeringHelp() string {
	return w.f("Type a line to steer, or /pause /continue /takeover /stop")
}

func (w phrases) resuming(left time.Duration) string {
	return w.f("The screen is back. Going on in %s", w.seconds(left))
}

func (w phrases) seconds(d time.Duration) string {
	return w.f("%d s", int(math.Ceil(max(d, 0).Seconds())))
}

func (w phrases) span(d time.Duration) string {
	if d < 2*time.Minute {
		return w.seconds(d)
	}
	return w.f("%d min", d.Round(time.Minute)/time.Minute)
}

func (w phrases) timings(t phone.Timings) string {
	phase := func(p say.Phrase, d time.Duration) string {
		return w.f("%s %d ms", p, d.Milliseconds())
	}
	return words.Join(
		phase("observe", t.Observe), phase("encode", t.Encode), phase("think", t.Think),
		phase("judge", t.Judge), when(t.Human > 0, phase("human", t.Human)),
		phase("recheck", t.Recheck), phase("act", t.Act),
	)
}
