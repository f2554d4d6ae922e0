package phone

import (
	"context"
	"image"
	"slices"
	"strings"
	"unicode"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/phone/internal/watch"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// recheck reports whether the screen is still the one that was judged. If it is
// not, the attempt has been dropped, or else called off.
func (at *attempt) recheck(ctx context.Context) bool {
	s := at.session
	defer measure(&at.step.Timings.Recheck)()
	holds, err := at.screenHolds(ctx)
	switch {
	case ctx.Err() != nil:
	case err != nil:
		s.conclude(at, StatusDropped, sayUnchecked, err)
	case holds:
		return true
	case at.approved:
		s.conclude(at, StatusDropped, sayYesVoid)
	default:
		s.conclude(at, StatusDropped, sayChanged)
	}
	return false
}

// screenHolds checks as much of the screen as the attempt's verdict rests on.
func (at *attempt) screenHolds(ctx context.Context) (bool, error) {
	obs, touches := at.obs, len(at.input.Points) > 0
	restsOnPage := at.risky() || needsTree(at.action, obs.Screen.Size)
	if at.input.Kind == InputLink || (!restsOnPage && !touches) {
		return true, nil // A link, Launch, Back and Home mean the same on any screen.
	}
	if restsOnPage && !obs.Protected {
		return at.session.observer.watcher.Holds(ctx, obs.shot, at.pixelCheck())
	}
	// A scroll needs only its window. A protected page has no pixels to compare,
	// so its tree is read again, and first, since that takes seconds.
	if restsOnPage && at.readFromTree() && !at.verdictStands(ctx, obs.shot) {
		return false, nil
	}
	screen, err := at.session.cfg.Device.Screen(ctx, ScreenRequest{Field: !touches})
	return err == nil && at.sameReceiver(screen), err
}

func (at *attempt) pixelCheck() watch.Check {
	check := watch.Check{SameReceiver: at.sameReceiver, Risky: at.risky(), Thorough: at.readFromTree()}
	if len(at.input.Points) > 0 {
		check.Finger, check.Aim = &at.input.Points[0], at.aim()
	} else {
		check.Field, check.Aim = true, at.step.Decision.Target
	}
	if at.readFromTree() || len(at.ev.Lines) > 0 {
		check.Rejudge = func(ctx context.Context, now *watch.Shot) bool { return at.verdictStands(ctx, now) }
	}
	if field := at.ev.Tree.Focused(); field != nil {
		handle := min(at.obs.Screen.Size.X, at.obs.Screen.Size.Y) / 12
		check.Cursor = field.Bounds.Inset(-handle)
		check.Cursor.Min.Y = field.Bounds.Min.Y
	}
	return check
}

// risky reports whether the attempt needs its whole page to stay as it was. A
// yes to weaker protection is about the app, and does not make it so.
func (at *attempt) risky() bool {
	d := at.step.Decision
	harmless := d.Risk == gate.Read || d.Risk == gate.Write
	return !harmless || (at.approved && d.Rule != unknownScreenRule)
}

// readFromTree reports whether the verdict came from a tree that says something.
func (at *attempt) readFromTree() bool {
	return at.ev.Tree != nil && at.step.Decision.Kind != gate.Unknown
}

// aim returns what a touch is meant for: its control, unless that is a whole
// surface, and the row that it is in, which says what an "Add" adds.
func (at *attempt) aim() image.Rectangle {
	size, y := at.obs.Screen.Size, at.input.Points[0].Y
	reach := max(size.X, size.Y) / 40
	row := image.Rect(0, y-reach, size.X, y+reach)
	if target := at.step.Decision.Target; target.Dy() < size.Y/4 {
		return row.Union(target)
	}
	return row
}

// verdictStands judges the attempt's action again, on a new reading of shot.
func (at *attempt) verdictStands(ctx context.Context, shot *watch.Shot) bool {
	s := at.session
	reading, stopReading := context.WithCancel(at.obs.current)
	defer stopReading()
	obs := s.observer.newObservation(reading, shot)
	obs.treeless.Store(!at.readFromTree())
	if s.observer.render(ctx, obs, nil) != nil {
		return false
	}
	again := &attempt{session: s, step: at.step, obs: obs, action: at.action, memory: s.ledger.memory()}
	if again.weigh(ctx) != nil {
		return false
	}
	then, now := at.step.Decision, again.step.Decision
	sameKeys := slices.Equal(at.input.Points, again.input.Points) // A PIN pad may have been shuffled.
	if now.Verdict.Stricter(then.Verdict) || !sameKeys || (at.readFromTree() && !again.readFromTree()) {
		return false
	}
	switch {
	case obs.Protected:
		return then.SameFacts(now) && then.Target == now.Target && sameDraft(at.ev.Tree, again.ev.Tree)
	case at.risky():
		// A button may count down in its label. The pixels show whether it does.
		then.Label, now.Label = withoutDigits(then.Label), withoutDigits(now.Label)
		return then.SameFacts(now) && sameDraft(at.ev.Tree, again.ev.Tree)
	}
	return now.Risk == then.Risk
}

// sameDraft reports whether the focused field holds the same text in both trees.
func sameDraft(then, now *uitree.Tree) bool {
	was, is := then.Focused(), now.Focused()
	return was == nil || is == nil || is.Password || was.Text == is.Text
}

func withoutDigits(label string) string {
	return strings.Join(strings.FieldsFunc(label, unicode.IsDigit), "")
}

// sameReceiver reports whether the input would reach what it was judged for.
func (at *attempt) sameReceiver(now uitree.Screen) bool {
	then := at.ev.Screen
	if !watch.SameWindow(then, now) {
		return false
	}
	if len(at.input.Points) > 0 {
		return then.WindowAt(at.input.Points[0]).ID == now.WindowAt(at.input.Points[0]).ID
	}
	if at.input.Kind != InputText && then.Field == nil {
		return true
	}
	if then.Field == nil || now.Field == nil {
		return then.Field == now.Field
	}
	a, b := *then.Field, *now.Field
	a.Hint, b.Hint = "", "" // A search box rotates its suggestions.
	return a == b
}
