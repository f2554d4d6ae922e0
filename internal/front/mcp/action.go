package mcp

import (
	"cmp"
	"image"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/say"
)

// verb is the name of an action.
type verb string

const (
	verbTap       verb = "tap"
	verbDoubleTap verb = "double_tap"
	verbLongPress verb = "long_press"
	verbSwipe     verb = "swipe"
	verbDrag      verb = "drag"
	verbType      verb = "type"
	verbKey       verb = "key"
	verbBack      verb = "back"
	verbHome      verb = "home"
	verbLaunch    verb = "launch"
	verbOpenLink  verb = "open_link"
	verbWait      verb = "wait"
	verbTakeOver  verb = "take_over"
)

func verbs() []verb {
	return []verb{
		verbTap, verbDoubleTap, verbLongPress, verbSwipe, verbDrag,
		verbType, verbKey, verbBack, verbHome, verbLaunch, verbOpenLink, verbWait, verbTakeOver,
	}
}

// actArgs is the input of the tool act. [actionSchema] describes its fields.
type actArgs struct {
	Observation int     `json:"observation_id"`
	Action      verb    `json:"action"`
	Element     int     `json:"element,omitempty"`
	Point       []int   `json:"point,omitempty"`
	To          []int   `json:"to,omitempty"`
	Pixel       []int   `json:"pixel,omitempty"`
	ToPixel     []int   `json:"to_pixel,omitempty"`
	Text        *string `json:"text,omitempty"`
	Submit      bool    `json:"submit,omitempty"`
	Key         string  `json:"key,omitempty"`
	App         string  `json:"app,omitempty"`
	URL         string  `json:"url,omitempty"`
	Seconds     float64 `json:"seconds,omitempty"`
	Message     string  `json:"message,omitempty"`
}

func actionSchema() (*jsonschema.Schema, error) {
	schema, err := jsonschema.For[actArgs](nil)
	if err != nil {
		return nil, err
	}
	descriptions := map[string]string{
		"observation_id": "The number of the screen that you chose this action on: the latest that observe or act " +
			"returned.",
		"action": "take_over hands the phone to the user, for a password, a code, a captcha or a choice " +
			"that is theirs.",
		"element": "For a tap, a press or the start of a swipe or a drag: the number of an element in that " +
			"observation.",
		"point": "In place of element: [x, y] in thousandths of the screen, not pixels. [0, 0] is the top " +
			"left and [1000, 1000] the bottom right.",
		"to": "For swipe, and for drag, which first holds an item until it lifts: the point where the " +
			"finger ends. To see what is further down, swipe from [500, 700] to [500, 300].",
		"pixel":    "In place of element or point: [x, y] in pixels of that observation's image.",
		"to_pixel": "In place of to: [x, y] in pixels of that image.",
		"text":     "For type: replaces all that the focused field holds. Tap the field first.",
		"submit":   "For type: then press the keyboard's search, go or send key.",
		"key":      "For key: such as enter, delete, tab, recents or volume_up.",
		"app":      "For launch: the app's name or package.",
		"url":      "For open_link: a web address or an app's deep link. The user is asked first.",
		"seconds": "For wait: up to 60. The default is 1. For long_press, swipe and drag: only if the " +
			"gesture must last a certain time.",
		"message": "For take_over: what the user should do. On any other action it makes the gate ask the " +
			"user, so give it only for a step that you think is risky.",
	}
	for name, p := range schema.Properties {
		p.Description = descriptions[name]
		if len(p.Types) > 0 { // Some models' APIs reject ["null", T].
			p.Type, p.Types = p.Types[len(p.Types)-1], nil
		}
	}
	for _, v := range verbs() {
		schema.Properties["action"].Enum = append(schema.Properties["action"].Enum, string(v))
	}
	return schema, nil
}

// action returns what the arguments mean on the screen that the caller saw.
func (in actArgs) action(seen *view) (actions.Action, error) {
	var err error
	if in.Point, err = seen.thousandths(in.Point, in.Pixel); err != nil {
		return nil, err
	}
	if in.To, err = seen.thousandths(in.To, in.ToPixel); err != nil {
		return nil, err
	}
	switch in.Action {
	case verbTap, verbDoubleTap, verbLongPress, verbSwipe, verbDrag:
		return in.touch(seen)
	case verbType:
		if in.Element != 0 || len(in.Point) > 0 {
			return nil, say.Errorf("type takes no element or point: tap the field to give it the focus, then type")
		}
		if in.Text == nil {
			return nil, say.Errorf(`type needs text; "" empties the field`)
		}
		return actions.Type{Text: *in.Text, Submit: in.Submit, Message: in.Message}, nil
	case verbKey:
		return actions.Key{Name: strings.ToLower(in.Key), Message: in.Message}, nil
	case verbBack:
		return actions.Back{Message: in.Message}, nil
	case verbHome:
		return actions.Home{Message: in.Message}, nil
	case verbLaunch:
		return actions.Launch{App: in.App, Message: in.Message}, nil
	case verbOpenLink:
		return actions.OpenLink{URL: in.URL, Message: in.Message}, nil
	case verbWait:
		wait := time.Duration(cmp.Or(in.Seconds, 1) * float64(time.Second))
		return actions.Wait{Duration: wait, Message: in.Message}, nil
	case verbTakeOver:
		return actions.TakeOver{Message: in.Message}, nil
	}
	return nil, say.Errorf("there is no action %q: use one of %v", in.Action, verbs())
}

// thousandths returns point, or else pixel as a point.
func (v *view) thousandths(point, pixel []int) ([]int, error) {
	if len(pixel) == 0 {
		return point, nil
	}
	if len(point) > 0 {
		return nil, say.Errorf("give a place in thousandths or in pixels, not both")
	}
	size := v.obs.Image.Size
	if len(pixel) != 2 || !image.Pt(pixel[0], pixel[1]).In(image.Rectangle{Max: size}) {
		return nil, say.Errorf("%v is no pixel of the image: it is %d wide and %d high", pixel, size.X, size.Y)
	}
	at := actions.PointAt(image.Pt(pixel[0], pixel[1]), size)
	return []int{at.X, at.Y}, nil
}

func (in actArgs) touch(seen *view) (actions.Action, error) {
	at, err := in.target(seen)
	lasts := time.Duration(in.Seconds * float64(time.Second))
	switch {
	case err != nil:
		return nil, err
	case in.Action == verbTap:
		return actions.Tap{At: at, Message: in.Message}, nil
	case in.Action == verbDoubleTap:
		return actions.DoubleTap{At: at, Message: in.Message}, nil
	case in.Action == verbLongPress:
		return actions.LongPress{At: at, Duration: lasts, Message: in.Message}, nil
	case len(in.To) != 2:
		return nil, say.Errorf("%s needs to, as [x, y]", in.Action)
	}
	to := actions.Point{X: in.To[0], Y: in.To[1]}
	if in.Action == verbDrag {
		return actions.Drag{From: at, To: to, Duration: lasts, Message: in.Message}, nil
	}
	return actions.Swipe{From: at, To: to, Duration: lasts, Message: in.Message}, nil
}

func (in actArgs) target(seen *view) (at actions.Point, err error) {
	switch n := len(seen.elements); {
	case in.Element != 0 && len(in.Point) > 0:
		return at, say.Errorf("give element or point, not both")
	case len(in.Point) == 2:
		return actions.Point{X: in.Point[0], Y: in.Point[1]}, nil
	case in.Element == 0:
		return at, say.Errorf("%s needs element, or point as [x, y]", in.Action)
	case in.Element < 0 || in.Element > n:
		return at, say.Errorf("observation %d has no element %d: it has %d, numbered from 1",
			seen.number, in.Element, n)
	}
	return actions.PointAt(seen.elements[in.Element-1].Center(), seen.obs.Screen.Size), nil
}
