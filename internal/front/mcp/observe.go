package mcp

import (
	"context"
	"fmt"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/phoneagent/phoneagent/internal/ocr"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// screen is an observation as the caller gets it.
type screen struct {
	Observation int      `json:"observation_id" jsonschema:"The number to give to act."`
	Device      string   `json:"device"`
	App         string   `json:"app" jsonschema:"The name of the app in front."`
	Package     string   `json:"package"`
	Protected   bool     `json:"protected" jsonschema:"The screen must not be captured."`
	Elements    []string `json:"elements" jsonschema:"Each is a number, a role, a label and a centre in thousandths."`
	Notice      string   `json:"notice,omitempty" jsonschema:"What to know before acting on this screen."`

	image *screenshot.Image
}

// view is what the numbers in a [screen] stand for.
type view struct {
	number   int
	obs      *phone.Observation
	elements []uitree.Element
	shown    screen
}

func (s *server) observe(c *call, in phoneArgs) (screen, error) {
	return s.look(c.ctx, in.Device)
}

// screenshot repeats the screen that the caller may act on, or else looks afresh.
func (s *server) screenshot(c *call, _ struct{}) (screen, error) {
	if s.session != nil && s.session.seen != nil {
		return s.session.seen.shown, nil
	}
	return s.look(c.ctx, s.observed)
}

// look observes a phone, and makes that the one screen that can be acted on.
func (s *server) look(ctx context.Context, asked string) (screen, error) {
	if err := s.hold(ctx, asked); err != nil {
		return screen{}, err
	}
	s.session.seen = nil
	obs, err := s.session.Observe(ctx)
	if err != nil {
		if ctx.Err() == nil { // The next call starts afresh, perhaps on another phone.
			s.closeSession()
		}
		return screen{}, err
	}
	tree, _ := obs.Tree(ctx) // Without one, the notice says what to do.
	picture, err := s.coverSecrets(obs, tree)
	if err != nil {
		return screen{}, err
	}
	// The pixels of a field that had to be covered just now must not be read out.
	if s.host.Settings.Observe != phone.ViewImage && picture == obs.Image {
		tree, _ = ocr.Fill(ctx, tree, obs.Screen, obs.Lines) // Without the pixels, the tree stands.
	}
	s.observations++
	v := &view{number: s.observations, obs: obs, elements: tree.Elements()}
	s.session.seen, s.observed = v, s.session.Run.Phone

	out := screen{
		Observation: v.number, Device: s.observed, App: obs.App, Package: obs.Screen.Package,
		Protected: obs.Protected, Elements: []string{}, image: picture,
		Notice: strings.TrimSpace(obs.Effect + " " + v.notice()),
	}
	if len(v.elements) > 0 {
		out.Elements = strings.Split(uitree.Describe(v.elements, obs.Screen.Size), "\n")
		if s.host.Settings.Observe == phone.ViewText {
			out.image = nil
		}
	}
	v.shown = out
	return out, nil
}

func (v *view) notice() string {
	switch {
	case v.obs.Screen.Locked:
		return "The phone is locked. Use take_over to have the user unlock it."
	case v.obs.Wireframe:
		return "This screen is protected, and the user lets you see a wireframe of it. " +
			"Act as usual; use type for digits on a drawn keypad."
	case v.obs.Protected:
		return "This screen is protected, so it is black and its text is withheld. Use take_over for the user " +
			"to do this part, or leave with back, home or launch. If they have just supplied a value, type it."
	case len(v.elements) == 0:
		return "This screen's elements could not be read. Go by the image, and aim with point."
	}
	return ""
}

func (s screen) result() *sdk.CallToolResult { return &sdk.CallToolResult{Content: s.content()} }

func (s screen) content() []sdk.Content {
	lines := []string{fmt.Sprintf("observation_id %d, on %s: %s (%s)", s.Observation, s.Device, s.App, s.Package)}
	if s.image != nil {
		lines[0] += fmt.Sprintf(", in an image of %d by %d pixels", s.image.Size.X, s.image.Size.Y)
	}
	if s.Notice != "" {
		lines = append(lines, s.Notice)
	}
	content := []sdk.Content{textOf(append(lines, s.Elements...)...)}
	if s.image != nil {
		content = append(content, &sdk.ImageContent{Data: s.image.Data, MIMEType: s.image.MIME})
	}
	return content
}

func textOf(lines ...string) sdk.Content { return &sdk.TextContent{Text: strings.Join(lines, "\n")} }
