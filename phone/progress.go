package phone

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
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
	swiped bool         // The latest action was a swipe.
	recent []*likeness
	// stale has the screens met since the last one that was new.
	stale     []*likeness
	takeovers takeovers
}

// likeness is what is kept of a screen in order to know it again.
type likeness struct {
	window  string
	columns []uint32 // Of an ordinary screen's pixels.
	tree    string   // Of a protected one. It never leaves the host.
}

func (a *likeness) matches(b *likeness, caret int) bool {
	if a.window != b.window || a.tree != b.tree || len(a.columns) != len(b.columns) {
		return false
	}
	for i := range a.columns {
		if a.columns[i] != b.columns[i] {
			caret--
		}
	}
	return caret >= 0
}

// identify returns the same likeness for screens that are unchanged.
func (p *progress) identify(ctx context.Context, obs *Observation) *likeness {
	if obs.likeness != nil {
		return obs.likeness
	}
	last, v := p.last, obs.shot
	l, caret := &likeness{window: obs.Screen.Package + "/" + obs.Screen.Activity}, 0
	switch {
	case obs.Protected:
		tree, _ := obs.rawTree(ctx) // Without one, the window alone.
		var b strings.Builder
		for n := range tree.All() {
			fmt.Fprintln(&b, n.Text, n.Description, n.Bounds)
		}
		l.tree = b.String()
	case last != nil && !last.Protected && last.Screen.Focus == obs.Screen.Focus &&
		!last.shot.Differs(v, v.Moving.Union(last.shot.Moving)) && (!p.swiped || watch.Share(v.Moving, v.Frame.Bounds()) < 0.5):
		l = last.likeness // But a swipe on a full-screen video brings the next video.
	default:
		l.columns, caret = v.Frame.Columns(v.Content()), v.CaretWidth()
	}
	known := p.recent
	if last != nil {
		known = append(slices.Clip(known), last.likeness)
	}
	if i := slices.IndexFunc(known, func(k *likeness) bool { return k.matches(l, caret) }); i >= 0 {
		l = known[i]
	}
	p.last, obs.likeness = obs, l
	return l
}

// step notes that a was chosen on obs, and reports whether the run is stuck:
// for a long while it has met nothing new, and met the same screens again and
// again. The way back out through many pages meets each of them only once.
func (p *progress) step(ctx context.Context, obs *Observation, a actions.Action) (stuck bool) {
	id := p.identify(ctx, obs)
	_, p.swiped = a.(actions.Swipe)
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
	return len(p.stale) >= hintAfter && p.circling() && (obs.Protected || slices.Contains(p.recent, p.identify(ctx, obs)))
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
