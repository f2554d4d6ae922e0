package android

import (
	"slices"
	"sync"
	"time"
)

// viaDigest is timed like the methods, though it brings no frame.
const viaDigest method = "md5sum"

const (
	captureTimeout = 45 * time.Second // A raw frame on poor Wi-Fi.
	// fastestPNG is less than any phone has been reported to take for a PNG.
	fastestPNG = 400 * time.Millisecond
	// digestWorth is how many captures a digest may cost. It need not be quicker
	// than one, since it runs beside it and leaves the link free.
	digestWorth = 2
	// maxInterruptions ends the timing if the model never leaves time for it.
	maxInterruptions = 6
	// never is the time of a method that lost its race.
	never = time.Duration(1<<63 - 1)
)

// camera chooses how to capture.
type camera struct {
	tuning sync.Mutex // Held by the one Tune that is at work.

	mu            sync.Mutex
	methods       []method // Those that the phone has, most promising first.
	canDigest     bool
	times         map[method]time.Duration
	tries         map[method]int
	interruptions int
}

func (c *camera) init(p properties) {
	c.methods, c.canDigest = p.methods(), p.has("md5sum")
	c.times, c.tries = map[method]time.Duration{}, map[method]int{}
}

// methods returns the ways in which a phone can capture, most promising first.
func (p properties) methods() []method {
	switch {
	case !p.has("gzip"):
		return []method{viaRaw, viaPNG}
	case p.simulated(): // There is no link to spare.
		return []method{viaRaw, viaGzip, viaPNG}
	}
	return []method{viaGzip, viaRaw, viaPNG} // Close to the best on a cable, and far ahead on Wi-Fi.
}

// plan returns the best method so far, and whether digests are worth having.
func (c *camera) plan() (m method, digest bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.best(), c.digestPays()
}

func (c *camera) digestPays() bool {
	best := c.best()
	took, timed := c.times[viaDigest]
	return c.canDigest && best != viaPNG && (!timed || took/digestWorth < c.times[best])
}

func (c *camera) best() method {
	best := c.methods[0]
	for _, m := range c.methods[1:] {
		if took, timed := c.times[m]; timed && took < c.times[best] {
			best = m
		}
	}
	return best
}

// next returns a method to time, and how long to give it, which is zero for the
// first. One that lost narrowly gets a second try, since the phone is also busy
// reading the tree and one slow lap would decide the whole run.
func (c *camera) next() (m method, limit time.Duration, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	best := c.best()
	toBeat := min(c.times[best], captureTimeout)
	for try := range 2 {
		for _, m := range append(slices.Clone(c.methods), viaDigest) {
			limit = toBeat + toBeat/4
			if m == viaDigest {
				limit *= digestWorth
			}
			pngCannotWin := m == viaPNG && m != best && toBeat < fastestPNG
			digestIsUseless := m == viaDigest && (!c.canDigest || best == viaPNG)
			hopeless := c.times[m] > limit || pngCannotWin || digestIsUseless
			inUse := m == best || (m == viaDigest && c.digestPays())
			won := try > 0 && inUse
			if c.tries[m] == try && !hopeless && !won {
				return m, limit, c.interruptions < maxInterruptions
			}
		}
	}
	return "", 0, false
}

func (c *camera) record(m method, took time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if m == viaPNG && took != never { // It is slow to decode, and allows no digest.
		took += took / 4
	}
	c.tries[m]++
	if c.tries[m] == 1 || took < c.times[m] {
		c.times[m] = took
	}
}

func (c *camera) interrupted() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.interruptions++
}

// garbled gives up a method whose output could not be read though a PNG could.
func (c *camera) garbled(m method) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.methods = slices.DeleteFunc(c.methods, func(other method) bool { return other == m })
}
