package terminal

import (
	"fmt"
	"math"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// phrases is what the terminal says beyond package words, in one language.
type phrases struct{ prompts.Lang }

func (w phrases) f(english, chinese string, args ...any) string {
	return fmt.Sprintf(w.Pick(english, chinese), args...)
}

// outcome is the heading of a result.
func (w phrases) outcome(o phone.Outcome) string {
	name := words.Outcome(w.Lang, o)
	_, first := utf8.DecodeRuneInString(name)
	return strings.ToUpper(name[:first]) + name[first:] + map[phone.Outcome]string{
		phone.Refused:    w.Pick(": not every action was allowed", ""),
		phone.OutOfSteps: " (--max-steps)",
		phone.TimedOut:   " (--timeout)",
	}[o]
}

// app is the name of the app in front, on one line.
func (w phrases) app(name string) string { return words.App(w.Lang, name) }

// step names what a step did, on one line.
func (w phrases) step(s phone.Step) string { return text.Line(words.Step(w.Lang, s)) }

func (w phrases) answered(q phone.Question, a phone.Answer) string {
	decides := a.Choice == gate.Stop || q.Kind == phone.AskConfirm || q.Kind == phone.AskCountdown
	via := w.f("Answered via %s", "已通过%s答复", words.Channel(w.Lang, a.Channel))
	return words.Join(via, a.By, when(decides, words.Choice(w.Lang, a.Choice)))
}

// nobody says how to reach a person next time.
func (w phrases) nobody(q phone.Question) string {
	flag := "--on-confirm"
	if q.Kind == phone.AskTakeOver {
		flag = "--on-takeover"
	}
	return w.f("There is no terminal to ask on. Run in one, or use --console or %s.",
		"没有可供询问的终端。请在终端中运行，或使用 --console 或 %s。", flag)
}

func (w phrases) steeringHelp() string {
	return w.Pick("Type a line to steer, or /pause /continue /takeover /stop",
		"随时输入一句话来调整任务，或 /pause /continue /takeover /stop")
}

func (w phrases) resuming(left time.Duration) string {
	return w.f("The screen is back. Going on in %s", "屏幕已恢复，%s后继续", w.seconds(left))
}

func (w phrases) seconds(d time.Duration) string {
	return w.f("%d s", "%d 秒", int(math.Ceil(max(d, 0).Seconds())))
}

func (w phrases) span(d time.Duration) string {
	if d < 2*time.Minute {
		return w.seconds(d)
	}
	return w.f("%d min", "%d 分钟", d.Round(time.Minute)/time.Minute)
}

func (w phrases) timings(t phone.Timings) string {
	phase := func(english, chinese string, d time.Duration) string {
		return fmt.Sprintf("%s %d ms", w.Pick(english, chinese), d.Milliseconds())
	}
	return words.Join(
		phase("observe", "观察", t.Observe), phase("encode", "编码", t.Encode), phase("think", "思考", t.Think),
		phase("judge", "判定", t.Judge), when(t.Human > 0, phase("human", "等人", t.Human)),
		phase("recheck", "复核", t.Recheck), phase("act", "执行", t.Act),
	)
}
