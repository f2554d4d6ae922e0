package call

import (
	"slices"
	"strings"
)

// Paired returns c with each pair of arguments, such as x and y, joined into one point.
func (c Call) Paired() Call {
	c = c.pair("point", "x", "y")
	c = c.pair("start", "from_x", "from_y").pair("end", "to_x", "to_y")
	return c.pair("start", "start_x", "start_y").pair("end", "end_x", "end_y")
}

func (c Call) pair(name, x, y string) Call {
	args := c.Args()
	if !args.Has(x, y) {
		return c
	}
	point := argument{name: name, kind: kindList, text: "[" + args.Text(x) + "," + args.Text(y) + "]"}
	if args.err == nil {
		c.args = slices.Concat(args.unread, []argument{point})
	}
	return c
}

// String writes c in Python's syntax.
func (c Call) String() string {
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace
	var args []string
	for _, arg := range c.args {
		if arg.kind == kindString {
			arg.text = `"` + escape(arg.text) + `"`
		}
		args = append(args, strings.TrimPrefix(arg.name+"="+arg.text, "="))
	}
	return c.Name + "(" + strings.Join(args, ", ") + ")"
}
