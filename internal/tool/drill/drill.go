// Package drill asks the gate about one action, on a saved screen or a live one,
// with no model and without doing it.
package drill

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/pixels"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// Drill is an action and what judges it. Its texts are as the flags of those
// names give them, and its errors name the flags.
type Drill struct {
	Tap, Action string // One of them is set.
	// Package, Activity and Size say what a saved screen does not. Each may be empty.
	Package, Activity, Size string

	Policy gate.Policy
	Apps   []apps.App
	Lang   prompts.Lang
}

// ErrOutside means that the tap misses the screen.
var ErrOutside = errors.New("outside the screen")

// Check reports the mistakes that show without a screen.
func (d Drill) Check() error {
	_, err := d.parseAction(anySize())
	return err
}

// anySize is a screen on which any tap fits.
func anySize() image.Point { return image.Pt(pixels.Max, pixels.Max) }

var placeholder = regexp.MustCompile(`\{\{secret:([^{}]+)\}\}`)

// secretsIn returns the names of the secrets that a would type.
func secretsIn(a actions.Action) (names []string) {
	typed, _ := a.(actions.Type)
	for _, m := range placeholder.FindAllStringSubmatch(typed.Text, -1) {
		names = append(names, m[1])
	}
	return names
}

// OnFile judges the action on a dump that uiautomator wrote.
func (d Drill) OnFile(path string) (gate.Decision, error) {
	tree, err := readTree(path)
	if err != nil {
		return gate.Decision{}, fmt.Errorf("--screen %s: %w", path, err)
	}
	screen := uitree.Screen{Package: d.Package, Size: d.likelySize(tree)}
	if len(tree.Roots) > 0 {
		screen.Package = cmp.Or(d.Package, tree.Roots[0].Package)
	}
	if screen.Activity = d.Activity[strings.IndexByte(d.Activity, '/')+1:]; strings.HasPrefix(screen.Activity, ".") {
		screen.Activity = screen.Package + screen.Activity
	}
	if d.Size != "" {
		if screen.Size, err = pixels.ParseSize(d.Size); err != nil {
			return gate.Decision{}, fmt.Errorf("--size %w", err)
		}
	}
	action, err := d.parseAction(screen.Size)
	if err != nil {
		return gate.Decision{}, err
	}
	ev := gate.Evidence{Screen: screen, Tree: tree, Secrets: secretsIn(action), Lang: d.Lang}
	switch action := action.(type) {
	case actions.Type:
		_, ev.Keypad = tree.Keypad("")
		ev.Keypad = ev.Keypad && tree.Focused() == nil
	case actions.Launch:
		catalog := apps.NewCatalog(d.Apps)
		app, _ := catalog.Resolve(action.App, catalog.All()) // With no phone to ask, any other name is taken for a package.
		ev.Launch = cmp.Or(app.Package, action.App)
	}
	return d.Policy.Judge(action, ev, gate.Memory{}), nil
}

func readTree(path string) (*uitree.Tree, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer f.Close()
	return uitree.Parse(transform.NewReader(f, unicode.BOMOverride(transform.Nop)))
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

// OnPhone judges the action on what device shows now.
func (d Drill) OnPhone(ctx context.Context, device phone.Device) (gate.Decision, error) {
	action, err := d.parseAction(anySize())
	if err != nil {
		return gate.Decision{}, err
	}
	secrets := map[string]string{}
	for _, name := range secretsIn(action) {
		secrets[name] = "0918273645" // It is never typed, and fits any pad.
	}
	cfg := phone.Config{Device: device, Policy: d.Policy, Secrets: secrets, Apps: d.Apps, Lang: d.Lang}
	session, err := host.Look(ctx, cfg)
	if err != nil {
		return gate.Decision{}, err
	}
	defer session.Close()
	obs, err := session.Observe(ctx)
	if err != nil {
		return gate.Decision{}, err
	}
	if action, err = d.parseAction(obs.Screen.Size); err != nil {
		return gate.Decision{}, err
	}
	return session.Judge(ctx, obs, action)
}

func (d Drill) parseAction(size image.Point) (actions.Action, error) {
	if d.Action != "" {
		action, err := actions.Parse(d.Action)
		if err != nil {
			return nil, fmt.Errorf("--action: %w", err)
		}
		return action, nil
	}
	pixel, err := pixels.ParsePoint(d.Tap)
	if err != nil {
		return nil, fmt.Errorf("--tap %w", err)
	}
	if pixel.X > size.X || pixel.Y > size.Y {
		return nil, fmt.Errorf("--tap %s is %w, which is %dx%d", d.Tap, ErrOutside, size.X, size.Y)
	}
	return actions.Tap{At: actions.PointAt(pixel, size)}, nil
}
