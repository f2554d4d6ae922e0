package actions

import (
	"cmp"
	"image"

	"github.com/phoneagent/phoneagent/internal/call"
)

// Parse reads a model's reply: reasoning, then one do(...) or finish(...) call.
// It evaluates nothing, and takes time in proportion to the reply, which may
// have up to 256 KiB.
//
// Any spelling with one reading is accepted. A reply with two readings, or one
// from which a message could be lost, is an error, and so is an action that
// [Validate] rejects. The error tells the model what to mend.
func Parse(reply string) (Action, error) {
	calls, err := call.Locate(reply)
	if err != nil {
		return nil, err
	}
	return call.One(calls, func(c call.Call) (Action, error) {
		args := c.Paired().Args()
		action := bind(c.Name, args)
		return action, cmp.Or(args.Err(), Validate(action))
	})
}

// bind makes an action of a call. Its mistakes are left in args.
func bind(function string, args *call.Args) Action {
	verb := function
	if function == "do" {
		verb = call.Verb(args.Name("action", ""))
	}
	if verb == "finish" {
		return Finish{Message: args.OptionalText("message", ""), Failed: args.AdmitsFailure()}
	}
	point := func(names []string) Point { return Point(args.Point(image.Pt(scale, scale), names...)) }
	element, start, end := call.PointNames("element"), call.StartNames("start"), call.EndNames("end")
	duration := call.TimeNames("duration")
	message := args.OptionalText("message")
	switch verb {
	case "launch":
		return Launch{App: args.Text(call.AppNames("app")...), Message: message}
	case "openlink":
		return OpenLink{URL: args.Text(call.LinkNames("url")...), Message: message}
	case "tap":
		return Tap{At: point(element), Message: message}
	case "doubletap":
		return DoubleTap{At: point(element), Message: message}
	case "longpress":
		return LongPress{At: point(element), Duration: args.PressTime(duration...), Message: message}
	case "swipe":
		return Swipe{From: point(start), To: point(end), Duration: args.MoveTime(duration...), Message: message}
	case "drag":
		return Drag{From: point(start), To: point(end), Duration: args.MoveTime(duration...), Message: message}
	case "type":
		return Type{Text: args.Text(call.TextNames("text")...), Submit: args.Bool("submit"), Message: message}
	case "key":
		return Key{Name: args.Key(call.KeyNames("key")...), Message: message}
	case "enter", "recents":
		return Key{Name: verb, Message: message}
	case "back":
		return Back{Message: message}
	case "home":
		return Home{Message: message}
	case "wait":
		return Wait{Duration: args.Duration(duration...), Message: message}
	case "takeover":
		return TakeOver{Message: message}
	case "interact":
		if args.Has(element...) {
			return Interact{At: point(element), HasPoint: true, Message: message}
		}
		return Interact{Message: message}
	case "note":
		return Note{Message: message}
	case "callapi":
		return CallAPI{Instruction: args.Text("instruction"), Message: message}
	}
	args.Fail("there is no action %.40q: use Launch, Open Link, Tap, Double Tap, Long Press, Swipe, Drag, "+
		"Type, Key, Back, Home, Wait, Take_over, Interact, Note, Call_API or finish(...)", verb)
	return nil
}
