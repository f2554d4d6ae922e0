package model

import (
	"cmp"
	"image"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/call"
	"github.com/phoneagent/phoneagent/internal/say"
)

// Dialect is the way in which a family of models is spoken to and answers.
type Dialect string

// The dialects.
const (
	AutoGLM Dialect = "autoglm"
	Qwen    Dialect = "qwen"    // Qwen3-VL and GUI-Owl 1.5.
	Qwen25  Dialect = "qwen2.5" // Qwen2.5-VL and GUI-Owl 1.0.
	MAIUI   Dialect = "mai-ui"
	UITARS  Dialect = "ui-tars"
	Tools   Dialect = "tools" // Any model with vision and function calling.
)

const dialectNames say.Phrase = "autoglm, qwen, qwen2.5, mai-ui, ui-tars or tools"

// Dialects returns all the dialects.
func Dialects() []Dialect { return []Dialect{AutoGLM, Qwen, Qwen25, MAIUI, UITARS, Tools} }

// ParseDialect reads a dialect's name. The empty name is the zero Dialect.
func ParseDialect(name string) (Dialect, error) {
	for _, d := range append(Dialects(), "") {
		if call.Fold(name) == call.Fold(string(d)) {
			return d, nil
		}
	}
	return "", say.Errorf("there is no dialect %q: use %s", name, dialectNames)
}

// ErrNoSize means that [Parse] met a point in pixels and was given no image size.
var ErrNoSize = say.Errorf("this dialect counts in pixels, so the size of the image is needed")

// Parse reads a whole reply in dialect d, where the zero Dialect is AutoGLM.
// ImageSize is the size of the image that the model saw, which the dialects
// that count in pixels need. The action's points are in thousandths.
func Parse(d Dialect, reply string, imageSize image.Point) (actions.Action, error) {
	d, err := ParseDialect(string(d))
	if err != nil {
		return nil, err
	}
	g := d.grammar("")
	p, _, err := g.parse(reply, canvas{size: imageSize, extent: cmp.Or(g.extent, imageSize)})
	return p.action, err
}

// grammar is all that differs between dialects.
type grammar struct {
	extent image.Point // The far corner of the model's points; zero if they are pixels.
	patch  int         // The side in pixels of one image token.
	images int         // How many go into a request, the present one included.
	// knowsApps means that the model is told which apps are installed.
	knowsApps bool
	// fit, for a model that counts in pixels, returns a size that its server will not change.
	fit      func(size image.Point, h habits) image.Point
	sampling sampling
	layout   func(*request, scene)
	locate   func(reply string) ([]call.Call, error)
	bind     func(call.Call, canvas) (proposal, error)
}

func (d Dialect) grammar(name string) grammar {
	switch d {
	case Qwen:
		return qwen3()
	case Qwen25:
		return qwen25()
	case MAIUI:
		return maiUI()
	case UITARS:
		g := uiTARS()
		if relativeTARS.MatchString(call.Fold(name)) {
			g.extent = thousandths()
		}
		return g
	case Tools:
		return toolCalling(pixelModel.MatchString(call.Fold(name)))
	}
	return autoGLM()
}

// parse also returns where the call begins, which is where reasoning ends.
func (g grammar) parse(reply string, on canvas) (proposal, int, error) {
	calls, err := g.locate(reply)
	if err != nil {
		return proposal{}, 0, err
	}
	p, err := call.One(calls, func(c call.Call) (proposal, error) {
		p, err := g.bind(c, on)
		if err == nil && p.then != nil {
			err = actions.Validate(p.then)
		}
		return p, cmp.Or(err, actions.Validate(p.action))
	})
	return p, calls[0].Start, err
}
