package flow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// Options says what a [Tape] plays.
type Options struct {
	// Flow is played if it is not nil. It must serve Vars: see [Flow.Serves].
	Flow *Flow
	// Task is the run's task before Vars were put in.
	Task string
	// Vars go on top of the flow's own.
	Vars Vars
	// Secrets names those that the run was given.
	Secrets []string
	// Strict fails the run at a mismatch, where the model would have been asked.
	Strict bool
	// Answers has the recording note where the answer stands on the screens, for a replay to read.
	Answers bool
	// Patience is how long a step waits for its screen. Zero means DefaultPatience.
	Patience time.Duration
	// Lang is that of the tape's own words: its reasoning, its answer and its mismatches. Zero means English.
	Lang prompts.Lang
}

// Summary is what a [Tape] saw.
type Summary struct {
	Played     int // Steps that came from the flow.
	ModelCalls int
	ModelError error // Why the model's latest call failed, if it did.
	// Mismatches has the first step of each stretch that could not be played.
	Mismatches []Mismatch
	// Halted means that the run was ended at the last of them.
	Halted bool
}

// Tape records one run, and plays a flow into it if it has one.
type Tape struct {
	opts  Options
	model phone.Model
	next  phone.Recorder
	human phone.Human

	mu       sync.Mutex // A person's answer arrives from another goroutine.
	player   player
	recorder recorder
	pending  *proposal
	summary  Summary
}

// proposal is an action whose result is not yet known.
type proposal struct {
	action actions.Action
	view   view
	step   *Step // Nil if the model made it.
}

// NewTape returns a Tape for one run, which takes it as a [host.Layer].
func NewTape(o Options) *Tape {
	if o.Flow != nil {
		o.Vars = o.Flow.Vars.With(o.Vars)
	}
	t := &Tape{opts: o, recorder: recorder{vars: o.Vars.telling(o.Task), secrets: o.Secrets}}
	if o.Answers {
		t.recorder.views = map[int]view{}
	}
	if o.Flow != nil {
		patience := cmp.Or(o.Patience, DefaultPatience)
		t.player = player{steps: o.Flow.Steps, vars: o.Vars, patience: patience, lang: o.Lang}
	}
	return t
}

// Wrap implements [host.Layer]. The Model may be nil, and a mismatch then fails
// the run as [Options.Strict] does.
func (t *Tape) Wrap(beneath host.Seams) host.Seams {
	t.model, t.next, t.human = beneath.Model, beneath.Recorder, beneath.Human
	seams := host.Seams{Model: t, Recorder: t}
	if s, ok := t.model.(phone.Summarizer); ok {
		seams.Model = summarizingTape{t, s}
	}
	if t.human != nil {
		seams.Human = t
	}
	return seams
}

type summarizingTape struct {
	*Tape
	phone.Summarizer
}

// String is the model's name in the run's record.
func (t *Tape) String() string {
	if t.opts.Flow != nil {
		return "replay"
	}
	if s, ok := t.model.(fmt.Stringer); ok {
		return s.String()
	}
	return ""
}

// Next implements [phone.Model].
func (t *Tape) Next(ctx context.Context, p phone.Prompt) (phone.Reply, error) {
	if reply, ok := t.play(ctx, p); ok {
		return reply, nil
	}
	reply, err := t.model.Next(ctx, p)
	made := &proposal{action: reply.Action}
	switch reply.Action.(type) {
	case nil, actions.Wait, actions.Note, actions.CallAPI:
	case actions.Launch, actions.OpenLink, actions.Home:
		if t.opts.Answers { // The app that is being left may show a part of the answer.
			made.view = look(ctx, p.Observation)
		}
	default:
		made.view = look(ctx, p.Observation)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.pending, t.summary.ModelError = made, nil
	t.summary.ModelCalls++
	if err != nil && ctx.Err() == nil {
		t.summary.ModelError = err
	}
	return reply, err
}

// play answers from the flow, or reports false if the model has to.
func (t *Tape) play(ctx context.Context, p phone.Prompt) (phone.Reply, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.pending = nil
	if t.player.over() {
		return t.halt(say.Phrase("there is no flow to play"), false)
	}
	var v view
	if step := t.player.steps[t.player.next]; t.player.astray || step.Screen.App != "" || step.Read != nil {
		v = look(ctx, p.Observation)
	}
	if p.Instruction != "" {
		t.player.blocked = errOverruled
	}
	due := t.player.next
	a, err := t.player.propose(v)
	for _, passed := range t.player.steps[due:t.player.next] {
		if passed.Optional { // It may be needed another day.
			t.recorder.steps = append(t.recorder.steps, passed)
		}
	}
	if _, waiting := a.(actions.Wait); waiting {
		return t.reply(a, "Waiting for the screen of step %d of the flow.", t.player.next+1), true
	}
	if err == nil {
		step := &t.player.steps[t.player.next]
		t.pending = &proposal{action: a, step: step}
		return t.reply(a, "Step %d of the flow: %v.", t.player.next+1, step), true
	}
	m := t.player.mismatch(err)
	if !t.player.astray {
		t.summary.Mismatches = append(t.summary.Mismatches, m)
	}
	t.player.astray = true
	if errors.Is(err, errOverruled) {
		t.player.abandon()
	}
	// No model is sent to look for a way around a no.
	final := errors.Is(err, errRefused) || errors.Is(err, errPreviewed)
	return t.halt(say.Textf("the flow stopped at %v", m), final)
}

// halt gives up, unless the model may take over.
func (t *Tape) halt(why say.Sayer, final bool) (phone.Reply, bool) {
	if t.model != nil && !t.opts.Strict && !final {
		return phone.Reply{}, false
	}
	t.summary.Halted = true
	return phone.Reply{Action: actions.Finish{Message: why.In(t.opts.Lang), Failed: true}}, true
}

func (t *Tape) reply(a actions.Action, format say.Phrase, args ...any) phone.Reply {
	return phone.Reply{Action: a, Reasoning: say.In(t.opts.Lang, format, args...), Text: a.String()}
}

// Record implements [phone.Recorder].
func (t *Tape) Record(ctx context.Context, r phone.Record) error {
	t.note(r)
	if t.next == nil {
		return nil
	}
	return t.next.Record(ctx, r)
}

func (t *Tape) note(r phone.Record) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if r.Kind != phone.RecordStep || r.Step.By != phone.ByModel || t.pending == nil {
		return
	}
	p := t.pending
	t.pending = nil
	if p.step == nil {
		if made := t.recorder.add(p.action, p.view, *r.Step); made != nil {
			made.keepLasting(t.player.led(*made))
		}
		if finish, ok := r.Step.Action.Action.(actions.Finish); ok && r.Step.Status == phone.StatusDone {
			t.recorder.markReadings(finish.Message, t.opts.Vars.Expand(t.opts.Task))
		}
		return
	}
	before := t.player.next
	t.player.played(*r.Step)
	if t.player.next > before {
		t.summary.Played++
		t.recorder.steps = append(t.recorder.steps, *p.step)
		if p.step.For == "" && hasContent(r.Step.Answer) && p.step.Ask != "" {
			t.player.blocked = errOverruled
		}
	}
}

// keepLasting narrows what s expects to the texts that its earlier recording
// saw too, so that a mend rids a flow of a greeting or a date.
func (s *Step) keepLasting(earlier *Step) {
	if earlier == nil {
		return
	}
	both := slices.DeleteFunc(slices.Clone(s.Screen.Shows), func(text string) bool {
		return !slices.Contains(earlier.Screen.Shows, text)
	})
	if len(both) > 0 {
		s.Screen.Shows = both
	}
}

func hasContent(a *phone.Answer) bool { return a != nil && (len(a.Values) > 0 || a.Note != "") }

// Ask implements [phone.Human]. What a person answers to a played ask step
// becomes the secret that the flow is about to type.
func (t *Tape) Ask(ctx context.Context, q phone.Question) (phone.Answer, error) {
	var name string
	t.mu.Lock()
	if t.pending != nil && t.pending.step != nil && q.Kind == phone.AskTakeOver {
		name = t.pending.step.For
	}
	t.mu.Unlock()

	a, err := t.human.Ask(ctx, q)
	given := slices.AppendSeq(slices.Collect(maps.Values(a.Values)), maps.Values(a.Secrets))
	if a.Note != "" {
		given = append(given, a.Note)
	}
	if name != "" && len(given) == 1 {
		a.Values, a.Note, a.Secrets = nil, "", map[string]string{name: given[0]}
	}
	return a, err
}

// Summary returns what has happened so far.
func (t *Tape) Summary() Summary {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.summary
}

// Flow returns the run as a flow, with any mends in it, or nil if the run did
// not come to its end. Whether it ended well is for the caller to judge.
func (t *Tape) Flow() *Flow {
	t.mu.Lock()
	defer t.mu.Unlock()
	if n := len(t.recorder.steps); n == 0 || !t.recorder.steps[n-1].Done {
		return nil
	}
	return t.recorder.flow(t.opts.Task, t.opts.Vars)
}
