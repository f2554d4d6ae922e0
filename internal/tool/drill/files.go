package drill

import (
	"cmp"
	"context"
	"errors"
	"image"
	"os"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/guard"
	"github.com/phoneagent/phoneagent/internal/ocr"
	"github.com/phoneagent/phoneagent/internal/pixels"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/sketch"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/screenshot"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// Saved is a screen in files. At least one of them is set.
type Saved struct {
	Tree  *uitree.Tree
	Frame *screenshot.Frame
}

// ReadTree reads a dump that uiautomator wrote.
func ReadTree(path string) (*uitree.Tree, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer f.Close()
	return uitree.Parse(text.NewReader(f))
}

// ReadImage reads a screenshot.
func ReadImage(path string) (*screenshot.Frame, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer f.Close()
	frame, err := screenshot.Decode(f, nil)
	if errors.Is(err, screenshot.ErrUnreadable) {
		return nil, say.Errorf(`%w: save one with "adb exec-out screencap -p > screen.png"`, err)
	}
	return frame, err
}

// OnSaved judges the action on a saved screen. A screenshot with no tree is
// judged as it is in a run after the yes to weaker protection.
func (d Drill) OnSaved(ctx context.Context, saved Saved) (gate.Decision, error) {
	screen, err := d.screenOf(saved)
	if err != nil {
		return gate.Decision{}, err
	}
	action, err := d.parseAction(screen.Size)
	if err != nil {
		return gate.Decision{}, err
	}
	ev := d.evidence(action, screen, saved.Tree)
	var memory gate.Memory
	if saved.Frame == nil {
		return d.judge(ctx, action, ev, memory, nil), nil
	}

	_, ev.Protected = saved.Frame.Blank(saved.Frame.Bounds())
	unread := d.Policy.Judge(action, ev, memory)
	if ev.Protected {
		return unread, nil
	}
	if saved.Tree == nil && unread.Kind == gate.Unknown {
		memory = memory.Answered(action, ev, unread, gate.Yes)
	}
	if err := d.readPixels(ctx, saved.Frame, action, unread.Target, &ev); err != nil {
		return gate.Decision{}, say.Errorf("--image: %w", err)
	}
	return d.judge(ctx, action, ev, memory, saved.Frame), nil
}

// judge asks the guard too, if the rules are unsure. With no frame, the guard
// is shown a wireframe of the tree.
func (d Drill) judge(
	ctx context.Context, action actions.Action, ev gate.Evidence, memory gate.Memory, frame image.Image,
) gate.Decision {
	c := guard.Case{
		Action: action, Evidence: ev, Decision: d.Policy.Judge(action, ev, memory), Frame: frame,
	}
	if d.Guard == nil || !c.Unsure() {
		return c.Decision
	}
	if frame == nil {
		c.Frame = sketch.Wireframe(ev.Tree, ev.Screen.Size)
	}
	ev.Opinion = new(c.Consult(ctx, host.AskGuard(d.Guard, d.Lang)))
	return d.Policy.Judge(action, ev, memory)
}

// readPixels adds to ev what the best reader that is installed finds in frame.
func (d Drill) readPixels(
	ctx context.Context, frame *screenshot.Frame, action actions.Action, target image.Rectangle, ev *gate.Evidence,
) (err error) {
	reader := ocr.NewReader()
	defer reader.Close()
	// A screenshot may have been shrunk, but not stretched. If its height is not
	// the screen's, one of the two leaves out the navigation bar.
	size := ev.Screen.Size
	size.Y = max(frame.Bounds().Dy()*size.X/frame.Bounds().Dx(), 1)
	ev.Lines, err = reader.Lines(ctx, frame, size)
	if !errors.Is(err, ocr.ErrNotInstalled) || !ocr.HasTesseract() {
		return err
	}
	d.Warn(say.In(d.Lang, "tesseract reads only the line under the finger. %v", err))
	at, touches := actions.Target(action)
	if !touches {
		return nil
	}
	ev.OCR, err = ocr.TextAt(ctx, frame, size, at.Pixel(ev.Screen.Size), target)
	return err
}

func (d Drill) evidence(action actions.Action, screen uitree.Screen, tree *uitree.Tree) gate.Evidence {
	ev := gate.Evidence{Screen: screen, Tree: tree, Secrets: secretsIn(action), Lang: d.Lang}
	switch action := action.(type) {
	case actions.Type:
		_, hasKeypad := tree.Keypad("")
		ev.Keypad = hasKeypad && tree.Focused() == nil
	case actions.Launch:
		// With no phone to ask, a name that the catalogue lacks is taken for a package.
		catalog := apps.NewCatalog(d.Apps)
		app, _ := catalog.Resolve(action.App, catalog.All())
		ev.Launch = cmp.Or(app.Package, action.App)
	}
	return ev
}

// screenOf works out what the window manager would have said about a saved screen.
func (d Drill) screenOf(saved Saved) (screen uitree.Screen, err error) {
	screen.Package = d.Package
	if saved.Tree != nil && len(saved.Tree.Roots) > 0 {
		screen.Package = cmp.Or(d.Package, saved.Tree.Roots[0].Package)
	}
	screen.Activity = d.Activity[strings.IndexByte(d.Activity, '/')+1:]
	if strings.HasPrefix(screen.Activity, ".") {
		screen.Activity = screen.Package + screen.Activity
	}
	switch {
	case d.Size != "":
		if screen.Size, err = pixels.ParseSize(d.Size); err != nil {
			return screen, say.Errorf("--size %w", err)
		}
	case saved.Frame != nil:
		screen.Size = saved.Frame.Bounds().Size()
	default:
		screen.Size = d.likelySize(saved.Tree)
	}
	return screen, nil
}

// likelySize works out the screen's size from its window. A dialog has the same
// margin on both sides, and the tap is on the screen wherever it is.
func (d Drill) likelySize(tree *uitree.Tree) image.Point {
	var window image.Rectangle
	for _, root := range tree.Roots {
		window = window.Union(root.Bounds)
	}
	size := image.Pt(1080, 2400)
	if !window.Empty() {
		size.X = window.Max.X + max(window.Min.X, 0)
		size.Y = max(window.Max.Y, min(window.Max.Y+window.Min.Y, size.X*20/9))
	}
	if tap, err := pixels.ParsePoint(d.Tap); err == nil && window.Min != (image.Point{}) {
		size = image.Pt(max(size.X, tap.X+1), max(size.Y, tap.Y+1))
	}
	return size
}
