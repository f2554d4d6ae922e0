package call

import (
	"slices"
	"strconv"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

// Args hands out a call's arguments by name. Each method takes an argument's
// name and then its aliases, where "" is the leading positional argument. A
// mistake gives a zero value and is kept for [Args.Err].
type Args struct {
	unread []argument
	err    error
}

// Args returns c's arguments, none of them read yet. One that is None counts as absent.
func (c Call) Args() *Args {
	return &Args{unread: slices.DeleteFunc(slices.Clone(c.args), func(a argument) bool {
		return a.kind == kindWord && (a.text == "None" || a.text == "null")
	})}
}

// Err returns the first mistake. An argument that nobody read is one, since it
// may be a misspelt message.
func (a *Args) Err() error {
	if a.err == nil && len(a.unread) > 0 {
		return say.Errorf("this action takes no argument %q: leave it out", text.Clip(a.unread[0].name, 40))
	}
	return a.err
}

// Fail records a mistake, unless there is one already.
func (a *Args) Fail(format say.Phrase, args ...any) {
	if a.err == nil {
		a.err = say.Errorf(format, args...)
	}
}

// Has reports whether the argument is there and unread.
func (a *Args) Has(names ...string) bool {
	return slices.ContainsFunc(a.unread, func(arg argument) bool { return slices.Contains(names, arg.name) })
}

// Ignore lets arguments pass that change nothing.
func (a *Args) Ignore(names ...string) {
	a.unread = slices.DeleteFunc(a.unread, func(arg argument) bool { return slices.Contains(names, arg.name) })
}

func (a *Args) need(names []string, example string) (arg argument, ok bool) {
	for _, next := range a.unread {
		if !slices.Contains(names, next.name) {
			continue
		}
		if ok && next.text != arg.text {
			a.Fail("%s is given twice with different values: give it once", names[0])
		}
		arg, ok = next, true
	}
	a.Ignore(names...)
	if !ok {
		a.Fail("%s is missing: add %s=%s", names[0], names[0], example)
	}
	return arg, ok
}

// Text returns a text. A number or a truth value stands for its spelling.
func (a *Args) Text(names ...string) string {
	arg, _ := a.need(names, `"..."`)
	truth := strings.EqualFold(arg.text, "true") || strings.EqualFold(arg.text, "false")
	if arg.kind == kindList || (arg.kind == kindWord && !truth) {
		a.Fail("%s is not a text: put it in quotes", names[0])
	}
	return arg.text
}

// OptionalText is [Args.Text], or "" if the argument is absent.
func (a *Args) OptionalText(names ...string) string {
	if !a.Has(names...) {
		return ""
	}
	return a.Text(names...)
}

// Name returns a name from a fixed set, quoted or not, in the form that [Fold] gives.
func (a *Args) Name(names ...string) string {
	arg, _ := a.need(names, `"..."`)
	return Fold(arg.text)
}

// Index returns a whole number and true, if that is what the argument is.
// Otherwise it leaves the argument unread.
func (a *Args) Index(names ...string) (int, bool) {
	i := slices.IndexFunc(a.unread, func(arg argument) bool { return slices.Contains(names, arg.name) })
	if i < 0 {
		return 0, false
	}
	n, err := strconv.Atoi(strings.Trim(a.unread[i].text, "[] "))
	if err != nil {
		return 0, false
	}
	a.need(names, "")
	return n, true
}

// Key returns the name of a key as package actions spells it, such as "volume_up".
func (a *Args) Key(names ...string) string {
	name := strings.Join(strings.Fields(strings.ToLower(a.Text(names...))), "_")
	return strings.TrimPrefix(name, "keycode_")
}

// Bool returns a truth value, or false if the argument is absent.
func (a *Args) Bool(names ...string) bool {
	if !a.Has(names...) {
		return false
	}
	switch a.Name(names...) {
	case "true", "1", "yes":
		return true
	case "false", "0", "no":
	default:
		a.Fail("%s must be True or False", names[0])
	}
	return false
}

// AdmitsFailure reports whether any of the arguments failed, success and status admits failure.
func (a *Args) AdmitsFailure() bool {
	failed := a.Bool("failed")
	unsuccessful := a.Has("success") && !a.Bool("success")
	badStatus := a.Has("status") && a.Failed()
	return failed || unsuccessful || badStatus
}

// Failed reads a "status" argument, and reports whether it admits failure.
func (a *Args) Failed() bool {
	switch a.Name("status") {
	case "failure", "fail", "failed":
		return true
	case "success", "succeeded", "done", "complete", "completed":
	default:
		a.Fail(`status must be "success" or "failure"`)
	}
	return false
}
