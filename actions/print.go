package actions

import (
	"fmt"
	"strconv"
	"strings"
)

func (a Launch) String() string    { return flatten(a).call() }
func (a OpenLink) String() string  { return flatten(a).call() }
func (a Tap) String() string       { return flatten(a).call() }
func (a DoubleTap) String() string { return flatten(a).call() }
func (a LongPress) String() string { return flatten(a).call() }
func (a Swipe) String() string     { return flatten(a).call() }
func (a Drag) String() string      { return flatten(a).call() }
func (a Type) String() string      { return flatten(a).call() }
func (a Key) String() string       { return flatten(a).call() }
func (a Back) String() string      { return flatten(a).call() }
func (a Home) String() string      { return flatten(a).call() }
func (a Wait) String() string      { return flatten(a).call() }
func (a TakeOver) String() string  { return flatten(a).call() }
func (a Interact) String() string  { return flatten(a).call() }
func (a Note) String() string      { return flatten(a).call() }
func (a CallAPI) String() string   { return flatten(a).call() }

func (a Finish) String() string {
	if a.Failed {
		return "finish(message=" + quote(a.Message) + ", failed=True)"
	}
	return "finish(message=" + quote(a.Message) + ")"
}

func (f flat) call() string {
	var b strings.Builder
	text := func(name, s string) {
		if s != "" {
			fmt.Fprintf(&b, ", %s=%s", name, quote(s))
		}
	}
	point := func(name string, p *[2]int) {
		if p != nil {
			fmt.Fprintf(&b, ", %s=[%d,%d]", name, p[0], p[1])
		}
	}
	b.WriteString("do(action=" + quote(f.Action))
	text("app", f.App)
	text("url", f.URL)
	point("element", f.Element)
	point("start", f.Start)
	point("end", f.End)
	if f.Text != nil {
		b.WriteString(", text=" + quote(*f.Text))
	}
	if f.Submit {
		b.WriteString(", submit=True")
	}
	text("key", f.Key)
	if f.Seconds != nil {
		text("duration", strconv.FormatFloat(*f.Seconds, 'f', -1, 64)+" seconds")
	}
	text("instruction", f.Instruction)
	text("message", f.Message)
	return b.String() + ")"
}

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`)

func quote(s string) string { return `"` + escapes.Replace(s) + `"` }
