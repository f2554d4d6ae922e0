package watch

import (
	"cmp"
	"time"
)

const (
	// usualTransition is the first guess at when a screen comes to rest.
	usualTransition = 350 * time.Millisecond
	usualHash       = 200 * time.Millisecond
	// Hashes stop this long before the capture, so that it has the phone to itself.
	clearing  = 200 * time.Millisecond
	minMargin = 10 * time.Millisecond
)

// pace is what has been learnt about how quickly this phone moves.
type pace struct {
	cost, fastest time.Duration // Of one digest.
	leads         map[Cause]lead
	latest        Cause // Stands in for a kind of input that has not been seen.
}

// lead is how long after an input the screen is expected to be at rest.
type lead struct {
	after time.Duration
	// margin is how much sooner a hash is taken, to find out whether the capture
	// could be too. It doubles while that holds, and halves when it does not.
	margin time.Duration
	misses int // Captures in a row that came too soon.
}

func (p *pace) lead(cause Cause) lead {
	if l, ok := p.leads[cause]; ok || cause == "" {
		return l
	}
	if l, ok := p.leads[p.latest]; ok {
		return l
	}
	return lead{after: usualTransition, margin: quiet / 2}
}

// hashTook notes how long a hash took, and reports whether that was unusually
// long. At the first look, what is usual on this phone is not yet known.
func (p *pace) hashTook(d time.Duration, firstLook bool) (delayed bool) {
	p.cost, p.fastest = (3*p.cost+d)/4, min(cmp.Or(p.fastest, d), d)
	usual := p.fastest
	if firstLook {
		usual = min(usual, usualHash)
	}
	return d > usual+usual/2+quiet
}

// gap is the time between hashes. It grows on a phone that is slow to make them.
func (p *pace) gap() time.Duration { return max(quiet, p.cost/maxHashes) }

// slot is a sample to take, at a time after the input.
type slot struct {
	after   time.Duration
	capture bool
}

// timetable plans a capture for the moment of rest, with a hash after it to
// confirm it. It is empty on a phone for which that has been a waste.
func (p *pace) timetable(cause Cause) []slot {
	l := p.lead(cause)
	if l.misses > 1 {
		return nil
	}
	var slots []slot
	_, known := p.leads[cause]
	for t := time.Duration(0); t < l.after-max(clearing, l.margin); t += p.gap() {
		// It may be far quicker than expected.
		if l.after > 2*usualTransition || (t == 0 && !known) {
			slots = append(slots, slot{after: t})
		}
	}
	if l.after > 0 {
		slots = append(slots, slot{after: max(l.after-l.margin, 0)})
	}
	return append(slots, slot{after: l.after, capture: true}, slot{after: l.after + quiet})
}

// learn notes that the screen was first seen at rest so long after an input.
func (p *pace) learn(cause Cause, rest time.Duration) {
	l := p.lead(cause)
	switch {
	case rest < l.after:
		l = lead{after: rest, margin: max(2*(l.after-rest), minMargin)}
	case rest < l.after+quiet/2:
		l = lead{after: l.after, margin: max(l.margin/2, minMargin)}
	default:
		l = lead{after: rest, margin: (rest - l.after) / 2, misses: l.misses + 1}
	}
	if p.leads == nil {
		p.leads = map[Cause]lead{}
	}
	p.leads[cause] = l
	if cause != Text { // Typing starts no transition.
		p.latest = cause
	}
}
