package phone

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/phone/internal/watch"
)

const (
	recentScreens = 12
	// The model is warned after hintAfter steps that showed it nothing new, and
	// the run ends after stuckAfter.
	hintAfter  = 2
	stuckAfter = 8

	maxTakeovers          = 12
	maxTakeoversUnchanged = 5
)

// progress tells a run that is getting somewhere from one that goes in circles.
type progress struct {
	last   *Observation // The latest to be identified.
	recent []*likeness
	// stale has the screens met since the last one that was new.
	stale     []*likeness
	takeovers takeovers
}

// likeness is what is kept of a screen in order to know it again.
type likeness struct {
	window string
	pixels watch.Print // Of an ordinary screen.
	tree   string      // Of a protected one. It never leaves the host.
}

func (a *likeness) matches(b *likeness) bool {
	return a.window == b.window && a.tree == b.tree && a.pixels.Matches(b.pixels)
}

// identify returns the same likeness for screens that are unchanged.
func (p *progress) identify(ctx context.Context, obs *Observation) *likeness {
	if obs.likeness != nil {
		return obs.likeness
	}
	l := &likeness{window: obs.Screen.Package + "/" + obs.Screen.Activity}
	switch {
	case obs.Protected:
		tree, _ := obs.rawTree(ctx) // Without one, the window alone tells.
		var b strings.Builder
		for n := range tree.All() {
			fmt.Fprintln(&b, n.Text, n.Description, n.Bounds)
		}
		l.tree = b.String()
	case p.last != nil && obs.repeats == p.last.shot:
		l = p.last.likeness
	default:
		l.pixels = obs.shot.Print()
	}
	known := p.recent
	if p.last != nil {
		known = append(slices.Clip(known), p.last.likeness)
	}
	if i := slices.IndexFunc(known, l.matches); i >= 0 {
		l = known[i]
	}
	p.last, obs.likeness = obs, l
	return l
}

// step notes that an action was chosen on obs, and reports whether the run is stuck:
// for a long while it has met nothing new, and met the same screens again and
// again. The way back out through many pages meets each of them only once.
func (p *progress) step(ctx context.Context, obs *Observation) (stuck bool) {
	id := p.identify(ctx, obs)
	if slices.Contains(p.recent, id) {
		p.stale = append(p.stale, id)
	} else {
		p.stale = nil
	}
	p.recent = append(p.recent[max(len(p.recent)+1-recentScreens, 0):], id)
	return len(p.stale) >= stuckAfter && p.circling()
}

// needsHint reports whether obs is one more screen of a circle.
func (p *progress) needsHint(ctx context.Context, obs *Observation) bool {
	if len(p.stale) < hintAfter || !p.circling() {
		return false
	}
	return obs.Protected || slices.Contains(p.recent, p.identify(ctx, obs))
}

func (p *progress) circling() bool {
	distinct := map[*likeness]bool{}
	for _, l := range p.stale {
		distinct[l] = true
	}
	return 2*len(distinct) <= len(p.stale)
}

// takeovers counts those that follow one another with no step between.
type takeovers struct {
	inRow, unchanged int
	screen           *likeness
}

// allow counts one more on a screen, and reports whether it may happen.
func (t *takeovers) allow(screen *likeness) bool {
	if screen != t.screen {
		t.screen, t.unchanged = screen, 0
	}
	t.inRow++
	t.unchanged++
	return t.inRow <= maxTakeovers && t.unchanged <= maxTakeoversUnchanged
}
