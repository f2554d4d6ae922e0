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
	// firstQuiet is longer than quiet, since a run's first capture starts among
	// many other commands, and may be taken as late as the hash after it.
	firstQuiet = 200 * time.Millisecond
	// maxHashes is how many run at once. More would slow a phone's animations.
	maxHashes = 2
)

// sample is one hash of the screen, or one capture with its hash.
type sample struct {
	at, done  time.Time
	delayed   bool // It took so long that it may have been taken well after at.
	digest    string
	isCapture bool
	shot      *Shot
	err       error
}

// prober overlaps hashes of the screen with one capture, which is timed for the
// moment at which the screen is expected to come to rest.
type prober struct {
	*settling
	group   sync.WaitGroup
	results chan sample

	timetable []slot
	planned   bool      // Samples from the timetable are still out.
	latest    time.Time // When the latest sample began.
	hashing   int
	capturing bool

	samples    []sample // In the order in which they began.
	shot       *Shot
	capturedAt time.Time
	windows    *async.Task[uitree.Screen] // Read after the capture was taken.
}

// firstShot returns a capture, and whether hashes show that the screen was still.
// Hashing on the phone spares the link all captures but the one that is used. It
// is skipped where a video plays, since no two hashes would agree.
func (s *settling) firstShot(ctx context.Context) (shot *Shot, still bool, err error) {
	var rest sample
	if s.last == nil || s.last.Moving.Empty() {
		p := &prober{settling: s, results: make(chan sample, maxHashes+2), timetable: s.pace.timetable(s.cause)}
		rest, err = p.run(ctx)
		if err != nil {
			return nil, false, err
		}
		if p.shot != nil && (rest.digest == "" || shows(p.shot, rest)) {
			return p.shot, rest.digest != "", nil
		}
	}
	shot, err = s.Look(ctx, Request{Previous: s.lastFrame()})
	if err != nil {
		return nil, false, err
	}
	return shot, shows(shot, rest), nil
}

// shows reports whether shot is the picture that was at rest. A capture that was
// refused or is black never is, since it must be tried once more.
func shows(shot *Shot, rest sample) bool {
	_, black := shot.blank()
	if rest.digest == "" || shot.Frame == nil || black {
		return false
	}
	if shot.Digest == "" {
		return !shot.At.Before(rest.at)
	}
	return shot.Digest == rest.digest
}

// run returns the first sample of the screen at rest, or the zero sample.
func (p *prober) run(ctx context.Context) (rest sample, err error) {
	defer p.group.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	giveUp := time.Now().Add(probeLimit + p.pace.lead(p.cause).after/2)
	for probing := true; probing || p.capturing; {
		var tick <-chan time.Time
		at, capture, due := p.next()
		if probing && due {
			tick = time.After(time.Until(at))
		}
		select {
		case <-ctx.Done():
			return sample{}, ctx.Err()
		case <-tick:
			p.begin(ctx, at, capture)
		case s := <-p.results:
			if s.err != nil && s.isCapture {
				return sample{}, s.err
			}
			p.add(ctx, s)
			rest = p.rest()
			probing = s.err == nil && rest.digest == "" && time.Now().Before(giveUp)
		}
	}
	if p.cause != "" && rest.digest != "" && !p.unchanged(rest) {
		p.pace.learn(p.cause, rest.at.Sub(p.since))
	}
	if p.windows != nil && shows(p.shot, rest) {
		if screen, err := p.windows.Wait(ctx); err == nil {
			p.shot.after = &screen
		}
	}
	return rest, nil
}

// next says when the next sample is due. Those of the timetable are waited for
// before any more are taken, since they are usually enough.
func (p *prober) next() (at time.Time, capture, due bool) {
	switch {
	case len(p.timetable) == 0:
		p.planned = p.planned && (p.capturing || p.hashing > 0)
		return p.latest.Add(p.pace.gap()), false, !p.planned && p.hashing < maxHashes
	case len(p.timetable) > 1:
		return p.since.Add(p.timetable[0].after), p.timetable[0].capture, true
	case p.last == nil:
		return p.latest.Add(firstQuiet), false, true
	}
	return p.latest.Add(quiet), false, true
}

// begin starts the sample that was due at the given time.
func (p *prober) begin(ctx context.Context, at time.Time, capture bool) {
	if time.Since(at) > quiet/16 { // The planned time stands unless it is well past.
		at = time.Now()
	}
	if len(p.timetable) > 0 {
		p.timetable, p.planned = p.timetable[1:], true
	}
	switch {
	case capture:
		p.capturing, p.latest, p.capturedAt = true, at, at
		p.group.Go(func() { p.results <- p.capture(ctx, at) })
	case p.hashing < maxHashes || len(p.timetable) == 0:
		p.hashing++
		p.latest = at
		p.group.Go(func() { p.results <- p.hash(ctx, at) })
	}
}

func (p *prober) capture(ctx context.Context, at time.Time) sample {
	shot, err := p.Look(ctx, Request{Previous: p.lastFrame()})
	if err != nil {
		return sample{isCapture: true, err: err}
	}
	return sample{at: at, isCapture: true, shot: shot, digest: shot.Digest}
}

func (p *prober) hash(ctx context.Context, at time.Time) sample {
	s := sample{at: at}
	s.err = async.Catch(func() (err error) {
		s.digest, err = p.camera.Digest(ctx)
		return err
	})
	return s
}

func (p *prober) add(ctx context.Context, s sample) {
	s.done = time.Now()
	if s.isCapture {
		p.capturing, p.shot = false, s.shot
	} else {
		p.hashing--
	}
	if s.digest == "" {
		return
	}
	if !s.isCapture {
		s.delayed = p.pace.hashTook(s.done.Sub(s.at), p.last == nil)
	}
	// Once a later hash is back, the picture that is on its way has been taken.
	if p.capturing && s.at.After(p.capturedAt) && p.windows == nil {
		p.windows = async.Start(&p.group, func() (uitree.Screen, error) { return p.camera.Screen(ctx, false) })
	}
	i, _ := slices.BinarySearchFunc(p.samples, s, func(a, b sample) int { return a.at.Compare(b.at) })
	p.samples = slices.Insert(p.samples, i, s)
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
	tooClose := last.at.Sub(first.at) < quiet
	// On a busy phone, two samples that overlap may have been taken at one moment.
	maybeOneMoment := delayed && last.at.Before(first.done)
	awaitsChange := p.unchanged(last) && !p.impatient(last.at)
	if tooClose || maybeOneMoment || awaitsChange {
		return sample{}
	}
	return first
}

func (p *prober) unchanged(s sample) bool { return p.last != nil && s.digest == p.last.Digest }
