// Package drill asks the gate about one action, on a saved screen or a live one,
// without doing it.
package drill

import (
	"context"
	"image"
	"regexp"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/pixels"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// Drill is an action and what judges it. Its texts are as the flags of those
// names give them, and its errors name the flags.
type Drill struct {
	Tap, Action string // One of them is set.
	// Package, Activity and Size say what a saved screen does not. Each may be empty.
	Package, Activity, Size string

	Policy gate.Policy
	Guard  phone.Guard // If nil, the rules judge alone.
	Apps   []apps.App
	Lang   prompts.Lang
	// Warn is told when a screenshot is read less well than it could be.
	Warn func(message string)
}

// ErrOutside means that the tap misses the screen.
var ErrOutside = say.Errorf("outside the screen")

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
	cfg := phone.Config{
		Device: device, Policy: d.Policy, Guard: d.Guard, Secrets: secrets, Apps: d.Apps, Lang: d.Lang,
	}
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
			return nil, say.Errorf("--action: %w", err)
		}
		return action, nil
	}
	pixel, err := pixels.ParsePoint(d.Tap)
	if err != nil {
		return nil, say.Errorf("--tap %w", err)
	}
	if pixel.X > size.X || pixel.Y > size.Y {
		return nil, say.Errorf("--tap %s is %w, which is %dx%d", d.Tap, ErrOutside, size.X, size.Y)
	}
	return actions.Tap{At: actions.PointAt(pixel, size)}, nil
}
