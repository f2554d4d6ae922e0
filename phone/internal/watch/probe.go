package watch

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const (
	// probeLimit is when hashes give way to captures, which can tell a video or
	// a clock from a transition.
	probeLimit = 1200 * time.Millisecond
	// firstQuiet is longer than Quiet, since a run's first capture starts among
	// many other commands, and may be taken as late as the hash after it.
	firstQuiet = 200 * time.Millisecond
	maxProbes  = 2 // At once. More would slow a real phone's animations.
)

// sample is one hash of the screen, or one capture with its hash.
type sample struct {
	at, done time.Time
	delayed  bool // It took so long that it may have been taken well after at.
	digest   string
	sight    *Shot // Set by a capture.
	err      error
}

// prober overlaps hashes of the screen with one capture, which is timed for the
// moment at which the screen is expected to come to rest.
type prober struct {
	wait
	wg      sync.WaitGroup
	results chan sample

	timetable []slot
	timed     bool      // Samples from the timetable are still out.
	begun     time.Time // When the latest sample began.
	hashing   int
	capturing bool

	samples []sample // In the order in which they began.
	capture *Shot
	taken   time.Time
	flags   *async.Task[uitree.Screen] // Read after the capture was taken.
}

// probe returns a capture, and whether hashes show that the screen was still.
// Hashing on the phone spares the link all captures but the one that is used.
func (w wait) probe(ctx context.Context) (v *Shot, still bool, err error) {
	var rest sample
	if w.last == nil || w.last.Moving.Empty() {
		p := &prober{wait: w, results: make(chan sample, maxProbes+2), timetable: w.pace.timetable(w.kind)}
		if rest, err = p.run(ctx); err != nil {
			return nil, false, err
		}
		if p.capture != nil {
			if still = shows(p.capture, rest); still || rest.digest == "" {
				return p.capture, still, nil
			}
		}
	}
	v, err = w.Look(ctx, Request{Previous: w.lastFrame()})
	return v, err == nil && shows(v, rest), err
}

// shows reports whether v is the picture that was at rest. A capture that was
// refused or is black never is, since it must be tried once more.
func shows(v *Shot, rest sample) bool {
	if _, black := v.blank(); rest.digest == "" || v.Frame == nil || black {
		return false
	}
	return v.Digest == rest.digest || v.Digest == "" && !v.At.Before(rest.at)
}

// run returns the first sample of the screen at rest, or the zero sample.
func (p *prober) run(ctx context.Context) (rest sample, err error) {
	defer p.wg.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	giveUp := time.Now().Add(probeLimit + p.pace.lead(p.kind).after/2)
	for probing := true; probing || p.capturing; {
		var tick <-chan time.Time
		at, capture, ok := p.next()
		if probing && ok {
			tick = time.After(time.Until(at))
		}
		select {
		case <-ctx.Done():
			return sample{}, ctx.Err()
		case <-tick:
			p.launch(ctx, at, capture)
		case s := <-p.results:
			if s.err != nil && s.sight != nil {
				return sample{}, s.err
			}
			p.add(ctx, s)
			rest = p.rest()
			probing = s.err == nil && rest.digest == "" && time.Now().Before(giveUp)
		}
	}
	if p.kind != "" && rest.digest != "" && !p.unchanged(rest) {
		p.pace.learn(p.kind, rest.at.Sub(p.since))
	}
	if p.flags != nil && shows(p.capture, rest) {
		if screen, err := p.flags.Wait(ctx); err == nil {
			p.capture.after = &screen
		}
	}
	return rest, nil
}

// next says when the next sample is due. The timetable's are waited for before
// any more are taken, since they are usually enough.
func (p *prober) next() (at time.Time, capture, ok bool) {
	switch {
	case len(p.timetable) == 0:
		p.timed = p.timed && (p.capturing || p.hashing > 0)
		return p.begun.Add(p.pace.gap()), false, !p.timed && p.hashing < maxProbes
	case len(p.timetable) > 1:
		return p.since.Add(p.timetable[0].after), p.timetable[0].capture, true
	case p.last == nil:
		return p.begun.Add(firstQuiet), false, true
	}
	return p.begun.Add(Quiet), false, true
}

func (p *prober) launch(ctx context.Context, at time.Time, capture bool) {
	if time.Since(at) > Quiet/16 { // Keep the planned time unless well behind it.
		at = time.Now()
	}
	if len(p.timetable) > 0 {
		p.timetable, p.timed = p.timetable[1:], true
	}
	switch {
	case capture:
		p.capturing, p.begun, p.taken = true, at, at
		p.wg.Go(func() {
			v, err := p.Look(ctx, Request{Previous: p.lastFrame()})
			if err != nil {
				v = &Shot{}
			}
			p.results <- sample{at: at, digest: v.Digest, sight: v, err: err}
		})
	case p.hashing < maxProbes || len(p.timetable) == 0:
		p.hashing, p.begun = p.hashing+1, at
		p.wg.Go(func() {
			s := sample{at: at}
			s.err = async.Catch(func() (err error) {
				s.digest, err = p.camera.Digest(ctx)
				return err
			})
			p.results <- s
		})
	}
}

func (p *prober) add(ctx context.Context, s sample) {
	if s.done = time.Now(); s.sight != nil {
		p.capturing, p.capture = false, s.sight
	} else if p.hashing--; s.err == nil {
		s.delayed = p.pace.hashTook(s.done.Sub(s.at), p.last == nil)
		// A later hash is back, so the picture that is on its way has been taken.
		if p.capturing && s.at.After(p.taken) && p.flags == nil {
			p.flags = async.Start(&p.wg, func() (uitree.Screen, error) { return p.camera.Screen(ctx, false) })
		}
	}
	if s.digest != "" {
		i, _ := slices.BinarySearchFunc(p.samples, s, func(a, b sample) int { return a.at.Compare(b.at) })
		p.samples = slices.Insert(p.samples, i, s)
	}
}

// rest returns the first of the equal samples that end the list, if they span
// the quiet time and are not merely the screen from before the input.
func (p *prober) rest() sample {
	if len(p.samples) == 0 {
		return sample{}
	}
	last := p.samples[len(p.samples)-1]
	first, delayed := last, false
	for _, s := range slices.Backward(p.samples) {
		if s.digest != last.digest {
			break
		}
		first, delayed = s, delayed || s.delayed
	}
	// On a busy phone, two samples that overlap may have been taken at one moment.
	if last.at.Sub(first.at) < Quiet || delayed && last.at.Before(first.done) || p.unchanged(last) && !p.impatient(last.at) {
		return sample{}
	}
	return first
}

func (p *prober) unchanged(s sample) bool { return p.last != nil && s.digest == p.last.Digest }
