package suite

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
)

// maxBreaks is how many cases in a row may break on a phone that still answers,
// as one without the app does, before it is left out.
const maxBreaks = 3

const interrupted say.Phrase = "the run was interrupted"

// Plan says what [Runner.RunAll] runs, and where.
type Plan struct {
	Cases  []Case
	Phones []string
	// Open is called when a phone is first needed. RunAll closes what it returns.
	Open func(ctx context.Context, id string) (host.Device, error)

	// FailFast starts no case after one has failed or broken.
	FailFast bool
	// SaveFlows writes the flow of each case that passes with the model's help,
	// and plays it for the rows that follow. Without it, a flow that the model
	// mended is only offered, in a file beside it.
	SaveFlows bool

	// OnResult and OnLost are called one at a time, and may be nil.
	OnResult func(Result)
	OnLost   func(LostPhone)
	// OnInstall, which may be nil, is told how the installation of a build goes. Phones call it side by side.
	OnInstall func(id, news string)
}

// slot is one phone. Only one goroutine has it at a time.
type slot struct {
	id     string
	dev    host.Device
	breaks int
	builds map[string][]string // By package: the APKs that it has been given.
}

type outcome struct {
	index   int
	slot    *slot
	attempt Attempt
}

// scheduler hands cases to idle phones. All of it runs in one goroutine.
type scheduler struct {
	Plan
	runner *Runner
	report Report
	queue  []int // It holds indexes into Cases.
	idle   []*slot
	stop   say.Phrase // Why no more cases are started.
}

// RunAll runs the plan's cases, each on the next free phone. A phone that dies
// is left out, and a case that it had not begun goes to another. The report has
// a result for every case, in the plan's order, however the run ends.
func (r *Runner) RunAll(ctx context.Context, plan Plan) Report {
	s := &scheduler{Plan: plan, runner: r, report: Report{Started: time.Now(), Results: []Result{}, Lang: r.Lang}}
	s.Cases = slices.Clone(s.Cases)
	for i, c := range s.Cases {
		s.report.Results = append(s.report.Results, r.newResult(c))
		if c.Skip == "" {
			s.queue = append(s.queue, i)
		} else {
			s.announce(i)
		}
	}
	for _, id := range plan.Phones {
		s.idle = append(s.idle, &slot{id: id, builds: map[string][]string{}})
	}

	done := make(chan outcome)
	for busy := 0; ; busy-- {
		if ctx.Err() != nil {
			s.stop = interrupted
		}
		for ; s.stop == "" && len(s.queue) > 0 && len(s.idle) > 0; busy++ {
			i, c, p := s.queue[0], s.Cases[s.queue[0]], s.idle[0]
			s.queue, s.idle = s.queue[1:], s.idle[1:]
			go func() { done <- outcome{i, p, s.attempt(ctx, p, c)} }()
		}
		if busy == 0 {
			break
		}
		s.settle(<-done)
	}
	for _, i := range s.queue {
		s.abandon(i)
	}
	for _, p := range s.idle {
		if err := p.close(); err != nil {
			s.lose(p, say.In(r.Lang, "it could not be put back as it was: %v", err))
		}
	}
	s.report.Elapsed = time.Since(s.report.Started)
	return s.report
}

func (s *scheduler) attempt(ctx context.Context, p *slot, c Case) Attempt {
	if p.dev == nil {
		dev, err := s.Open(ctx, p.id)
		if err != nil {
			return s.neverBegun(err)
		}
		p.dev = dev
	}
	if err := s.provide(ctx, p, c); err != nil {
		return s.neverBegun(err)
	}
	return s.runner.attempt(ctx, p.dev, c)
}

// neverBegun is the attempt on a phone that could not be made ready.
func (s *scheduler) neverBegun(why error) Attempt {
	return Attempt{Verdict: Verdict{Broken, CausePhone, say.Error(s.runner.Lang, why)}, PhoneLost: true}
}

func (s *scheduler) settle(o outcome) {
	a, p, res := o.attempt, o.slot, &s.report.Results[o.index]
	p.breaks++
	if a.Cause != CausePhone {
		p.breaks = 0
	}
	if a.PhoneLost || p.breaks >= maxBreaks {
		_ = p.close() // What was wrong with it is already known.
		s.lose(p, a.Reason)
	} else {
		s.idle = append(s.idle, p)
	}
	again := a.PhoneLost && !a.touched // An attempt that never began does not count.
	if !again {
		again = res.add(s.Cases[o.index], a, s.runner)
	}
	if again {
		s.queue = slices.Insert(s.queue, 0, o.index)
		return
	}
	for _, r := range a.recorded {
		res.Note = strings.TrimSpace(res.Note + "\n" + s.keepFlow(r).In(s.runner.Lang))
	}
	s.announce(o.index)
	if s.FailFast && s.stop == "" && (res.Status == Failed || res.Status == Broken) {
		s.stop = "an earlier case did not pass"
	}
}

// abandon settles a case that is still in the queue at the end. If it was
// waiting for a retry, its last attempt stands.
func (s *scheduler) abandon(i int) {
	lang, lost := s.runner.Lang, s.report.Lost
	switch res := &s.report.Results[i]; {
	case len(res.Attempts) > 0:
	case s.stop != "":
		res.Reason = s.stop.In(lang)
	case len(lost) > 0:
		reason := say.In(lang, "no phone was left to run it: %s", lost[len(lost)-1].Reason)
		res.Verdict = Verdict{Broken, CausePhone, reason}
	default:
		res.Verdict = Verdict{Broken, CausePhone, say.In(lang, "no phone was left to run it")}
	}
	s.announce(i)
}

// keepFlow saves or offers a flow that was recorded, and returns a note if it did.
func (s *scheduler) keepFlow(r recording) (note say.Text) {
	old, path := r.step.flow, r.step.flowPath
	// A flow that holds for one row must not replace one that holds for another.
	narrower := old != nil && old.IsFor(r.step.task) && r.flow.Serves(old.Vars) != nil
	switch {
	case s.SaveFlows && !narrower:
		note = say.Textf("saved its flow as %s", path)
		for i := range s.Cases {
			s.Cases[i].useFlow(path, r.flow)
		}
	case r.mended:
		path = flow.MendedPath(path)
		note = say.Textf("the model mended its flow: review %s, and rename it to keep it", path)
	default:
		return say.Text{}
	}
	if err := r.flow.Save(path); err != nil {
		return say.Textf("its flow could not be saved: %v", err)
	}
	return note
}

// useFlow gives f to the steps whose flow is at path. It copies the steps, since
// an attempt on another phone may be reading them.
func (c *Case) useFlow(path string, f *flow.Flow) {
	c.steps = slices.Clone(c.steps)
	for i, s := range c.steps {
		if s.flowPath == path {
			c.steps[i].flow = f
		}
	}
}

func (s *scheduler) announce(i int) {
	if s.OnResult != nil {
		s.OnResult(s.report.Results[i])
	}
}

func (s *scheduler) lose(p *slot, reason string) {
	lost := LostPhone{ID: p.id, Reason: reason}
	s.report.Lost = append(s.report.Lost, lost)
	if s.OnLost != nil {
		s.OnLost(lost)
	}
}

func (p *slot) close() error {
	if p.dev == nil {
		return nil
	}
	return p.dev.Close()
}
