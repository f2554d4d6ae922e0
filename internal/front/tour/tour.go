// Package tour is the run that `phoneagent demo` shows a newcomer.
package tour

import (
	"context"
	"fmt"
	"time"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/front/terminal"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/sim/stage"
	"github.com/phoneagent/phoneagent/internal/sim/stock"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// HostOptions gives the simulated phone the bank that the tour is written for.
func HostOptions() host.Options {
	return host.Options{DemoBank: stage.Config(prompts.English).Bank}
}

// Job introduces the tour on term, and returns it. Unless a person is there, or
// is expected elsewhere, a stand-in answers the questions.
func Job(term *terminal.Terminal, h *host.Host, elsewhere bool) host.Job {
	lang := h.Settings.Display()
	job := host.Job{State: phone.State{Task: stage.Task(lang)}}
	intro := say.In(lang, "The phone and the model are simulated. The loop and the gate are the real ones.")
	if !term.Attended() && !elsewhere {
		term.Warn(say.In(lang, "%s There is no terminal, so the demo plays the human too.", intro))
		job.Humans = []phone.Human{standIn{}}
		return job
	}
	Pace(h)
	term.Warn(intro)
	job.OnEvent = append(job.OnEvent, SMS(lang, term.Aside))
	return job
}

// Pace slows h's simulated model to a pace that a person can follow.
func Pace(h *host.Host) { h.Model = readable{h.Model} }

// WarnOfSMS tells the bank's code to those who read job's events so far, as a
// warning that holds only while the question that wants it is open.
func WarnOfSMS(job *host.Job, lang prompts.Lang) {
	readers := job.OnEvent
	job.OnEvent = append(job.OnEvent, func(e phone.Event) {
		warn := func(text string) {
			for _, read := range readers {
				read(phone.Event{Kind: phone.EventWarning, Time: time.Now(), Text: text, Question: e.Question})
			}
		}
		SMS(lang, warn)(e)
	})
}

// SMS returns a reader of events that tells the bank's code when the bank asks for it.
func SMS(lang prompts.Lang, tell func(string)) func(phone.Event) {
	return func(e phone.Event) {
		takeOver := e.Kind == phone.EventAsked && e.Question.Kind == phone.AskTakeOver
		if takeOver && e.Question.Decision.Package == stock.BankPackage {
			tell(say.In(lang, "A simulated SMS arrives: your code is %s", stock.BankCode))
		}
	}
}

// standIn approves everything, and knows the bank's code.
type standIn struct{}

func (standIn) Ask(_ context.Context, q phone.Question) (phone.Answer, error) {
	if q.Kind == phone.AskTakeOver {
		return phone.Answer{Channel: "demo", Values: map[string]string{"verified_code": stock.BankCode}}, nil
	}
	return phone.Answer{Channel: "demo", Choice: gate.Yes}, nil
}

// thinkTime is how long the simulated model's reasoning takes to appear.
const thinkTime = 500 * time.Millisecond

// readable slows a model that answers at once to a pace that a person can follow.
type readable struct{ phone.Model }

func (m readable) String() string { return fmt.Sprint(m.Model) }

func (m readable) Next(ctx context.Context, p phone.Prompt) (phone.Reply, error) {
	stream := p.OnReasoning
	p.OnReasoning = nil
	reply, err := m.Model.Next(ctx, p)
	if err != nil || stream == nil {
		return reply, err
	}
	letters := []rune(reply.Reasoning)
	for _, letter := range letters {
		stream(string(letter))
		if err := async.Sleep(ctx, thinkTime/time.Duration(len(letters))); err != nil {
			return phone.Reply{}, err
		}
	}
	return reply, nil
}
