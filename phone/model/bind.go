package model

import (
	"cmp"
	"image"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/call"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// proposal is what one call asks for.
type proposal struct {
	action actions.Action
	then   actions.Action // The typing that follows a tap on its field, or nil.
	plan   phone.Plan
}

// usage is how a dialect words what the dialects word differently. Their verbs
// and arguments never clash, so each dialect may use the others'.
type usage struct {
	point, start, end string // The usual names of these arguments.
	// scrollsView means that a scroll's direction is the view's. Without it, that
	// could as well be the finger's, so a scroll needs two points.
	scrollsView bool
	// lineSubmits means that a text that ends in a line break is submitted.
	lineSubmits bool
}

// binding is one call on its way to being a proposal. Its mistakes are left in args.
type binding struct {
	usage
	args    *call.Args
	on      canvas
	message string
}

// bind reads a call whose verb is the function's name, or else its argument "action".
func (u usage) bind(c call.Call, on canvas) (proposal, error) {
	args, verb := c.Paired().Args(), c.Name
	if verb == "" || verb == "mobileuse" || verb == "do" {
		verb = args.Name("action", "")
	}
	b := binding{usage: u, args: args, on: on, message: args.OptionalText("message")}
	p := proposal{plan: phone.Plan(strings.TrimSpace(args.OptionalText("plan")))}
	verb = call.Verb(verb)
	if verb == "type" {
		p.action, p.then = b.typing()
	} else {
		p.action = b.action(verb)
	}
	return p, args.Err()
}

func (b binding) action(verb string) actions.Action {
	args, duration := b.args, call.TimeNames("time")
	switch verb {
	case "tap":
		return actions.Tap{At: b.target(), Message: b.message}
	case "doubletap":
		return actions.DoubleTap{At: b.target(), Message: b.message}
	case "longpress":
		return actions.LongPress{At: b.target(), Duration: args.PressTime(duration...), Message: b.message}
	case "swipe", "scroll":
		from, to := b.swipe(verb)
		return actions.Swipe{From: from, To: to, Duration: args.MoveTime(duration...), Message: b.message}
	case "drag":
		from, to := b.path()
		return actions.Drag{From: from, To: to, Duration: args.MoveTime(duration...), Message: b.message}
	case "launch":
		return actions.Launch{App: args.Text(call.AppNames("app")...), Message: b.message}
	case "openlink":
		return actions.OpenLink{URL: args.Text(call.LinkNames("url")...), Message: b.message}
	case "key":
		return b.press(args.Key(call.KeyNames("key")...))
	case "systembutton":
		return b.systemButton()
	case "back", "home", "enter", recentApps:
		return b.press(verb)
	case "wait":
		return actions.Wait{Duration: args.Duration(duration...), Message: b.message}
	case "interact":
		return b.interact()
	case "takeover":
		return actions.TakeOver{Message: b.words()}
	case "note":
		return actions.Note{Message: b.words()}
	case "callapi":
		return actions.CallAPI{Instruction: args.Text("instruction"), Message: b.message}
	case "answer":
		return actions.Finish{Message: args.Text(call.TextNames("text")...)}
	case "terminate":
		return actions.Finish{Message: b.words(), Failed: args.Failed()}
	case "finish":
		return actions.Finish{Message: b.words(), Failed: args.AdmitsFailure()}
	}
	args.Fail("there is no action %.40q: use one of those that were listed", verb)
	return nil
}

// words returns the text of an action that is addressed to a person.
func (b binding) words() string {
	return cmp.Or(b.args.OptionalText(append(call.TextNames("text"), "")...), b.message)
}

func (b binding) target() actions.Point { return b.on.point(b.args, call.PointNames(b.point)) }

func (b binding) path() (from, to actions.Point) {
	return b.on.point(b.args, call.StartNames(b.start)), b.on.point(b.args, call.EndNames(b.end))
}

// typing returns a Type, or a tap on the field that the call names and then the Type.
func (b binding) typing() (first, then actions.Action) {
	typed := actions.Type{Text: b.args.Text(call.TextNames("text")...), Message: b.message}
	if b.lineSubmits {
		typed.Text, typed.Submit = strings.CutSuffix(typed.Text, "\n")
	}
	typed.Submit = b.args.Bool("submit") || typed.Submit
	field, named := b.on.element(b.args)
	if !named || field.Focused {
		return typed, nil
	}
	if field.Role != uitree.RoleField && field.Role != uitree.RolePassword {
		b.args.Fail("that element is not a field: tap it, and type when a field has the focus")
	}
	return actions.Tap{At: b.on.centreOf(field)}, typed
}

func (b binding) interact() actions.Action {
	if b.args.Has(call.PointNames(b.point)...) {
		return actions.Interact{At: b.target(), HasPoint: true, Message: b.words()}
	}
	return actions.Interact{Message: b.words()}
}

// recentApps is the key that mobile_use calls Menu.
const recentApps = "recents"

func (b binding) systemButton() actions.Action {
	switch button := b.args.Name("button"); button {
	case "back", "home", "enter":
		return b.press(button)
	case "menu":
		return b.press(recentApps)
	}
	b.args.Fail("button must be Back, Home, Menu or Enter")
	return nil
}

func (b binding) press(key string) actions.Action {
	switch key {
	case "back":
		return actions.Back{Message: b.message}
	case "home":
		return actions.Home{Message: b.message}
	}
	return actions.Key{Name: key, Message: b.message}
}

// scrollReach is how far a scroll moves the finger, in thousandths.
const scrollReach = 300

// swipe returns the finger's path, from two points, a direction or an element.
func (b binding) swipe(verb string) (from, to actions.Point) {
	hasEnd := b.args.Has(call.EndNames(b.end)...)
	byView := verb == "scroll" && b.scrollsView
	if hasEnd || (verb == "scroll" && !byView) {
		return b.path()
	}
	if byView {
		if e, named := b.on.element(b.args); named {
			return b.on.scroll(b.args, e)
		}
	}
	from = centre()
	if b.args.Has(call.StartNames(b.start)...) {
		from = b.on.point(b.args, call.StartNames(b.start))
	}
	if byView {
		return from, stroke(b.args, from, image.Pt(-scrollReach, -scrollReach))
	}
	// MAI-UI expects a fifth of the width sideways, and two fifths of the width up or down.
	shape := b.on.size
	if shape.X <= 0 || shape.Y <= 0 {
		shape = image.Pt(9, 20)
	}
	return from, stroke(b.args, from, image.Pt(200, 400*shape.X/shape.Y))
}
