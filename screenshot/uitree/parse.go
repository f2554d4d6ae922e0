package uitree

import (
	"html"
	"image"
	"io"
	"strconv"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
)

const (
	maxBytes = 16 << 20
	maxDepth = 200
	// maxNodes bounds memory. Only nodes that say next to nothing reach it within maxBytes.
	maxNodes = 500_000
)

// Parse reads the XML that `uiautomator dump` writes, up to 16 MiB and 200
// nodes deep. It ignores what comes before and after the hierarchy. A dump that
// is cut short is an error, since the missing part could hold anything.
//
// Real dumps are not always XML: they carry control characters and halves of
// surrogate pairs, which encoding/xml refuses. Those become U+FFFD or stay.
func Parse(r io.Reader) (*Tree, error) {
	var all strings.Builder
	if _, err := io.Copy(&all, io.LimitReader(r, maxBytes+1)); err != nil {
		return nil, say.Errorf("read the screen's tree: %w", err)
	}
	if all.Len() > maxBytes {
		return nil, say.Errorf("the screen's tree is over the limit of 16 MiB")
	}
	start := strings.Index(all.String(), "<hierarchy")
	if start < 0 {
		return nil, say.Errorf("this is not a screen's tree, as it has no <hierarchy>: " +
			"make one with `adb shell uiautomator dump`")
	}
	return parseTags(all.String()[start:])
}

var errCutShort = say.Errorf("the screen's tree is cut short or damaged: dump it again")

func parseTags(rest string) (*Tree, error) {
	tree := &Tree{}
	var open *Node
	depth, nodes, complete := 0, 0, false
	for {
		var found bool
		_, rest, found = strings.Cut(rest, "<")
		if !found {
			break
		}
		name := rest[:max(strings.IndexAny(rest, " \t\r\n>"), 0)]
		switch strings.TrimSuffix(name, "/") {
		case "hierarchy": // A dump of all windows has one for each.
			tag, _, _ := strings.Cut(rest, ">")
			complete = strings.HasSuffix(tag, "/")
		case "/hierarchy":
			complete = true
		case "/node":
			if open == nil {
				return nil, errCutShort
			}
			open, depth = open.Parent, depth-1
		case "node":
			n := &Node{Parent: open, Enabled: true}
			rest, found = n.readAttributes(rest[len("node"):])
			if !found {
				return nil, errCutShort
			}
			if depth >= maxDepth {
				return nil, say.Errorf("the screen's tree is over the limit of %d nodes deep", maxDepth)
			}
			nodes++
			if nodes > maxNodes {
				return nil, say.Errorf("the screen's tree is over the limit of %d nodes", maxNodes)
			}
			if open == nil {
				tree.Roots = append(tree.Roots, n)
			} else {
				open.Children = append(open.Children, n)
			}
			if rest[0] == '>' {
				open, depth = n, depth+1
			}
		}
	}
	if !complete || open != nil {
		return nil, errCutShort
	}
	return tree, nil
}

// readAttributes returns what is left from the tag's closing ">" or "/>" on.
func (n *Node) readAttributes(s string) (rest string, ok bool) {
	for {
		for s != "" && s[0] <= ' ' {
			s = s[1:]
		}
		if s == "" || s[0] == '>' || s[0] == '/' {
			return s, s != ""
		}
		name, after, _ := strings.Cut(s, "=")
		if after == "" || (after[0] != '"' && after[0] != '\'') {
			return "", false
		}
		var value string
		value, s, ok = strings.Cut(after[1:], after[:1])
		if !ok {
			return "", false
		}
		n.set(name, value)
	}
}

func (n *Node) set(name, value string) {
	switch name {
	case "text":
		n.Text = unescape(value)
	case "content-desc":
		n.Description = unescape(value)
	case "hint":
		n.Hint = unescape(value)
	case "resource-id":
		n.ID = unescape(value)
	case "class":
		n.Class = value
	case "package":
		n.Package = value
	case "bounds":
		n.Bounds = parseBounds(value)
	case "checkable":
		n.Checkable = value == "true"
	case "checked":
		n.Checked = value == "true"
	case "clickable":
		n.Clickable = value == "true"
	case "long-clickable":
		n.LongClickable = value == "true"
	case "enabled":
		n.Enabled = value == "true"
	case "focused":
		n.Focused = value == "true"
	case "scrollable":
		n.Scrollable = value == "true"
	case "selected":
		n.Selected = value == "true"
	case "password":
		n.Password = value == "true"
	}
}

// unescape copies, so that a label that is kept does not keep the whole dump.
func unescape(s string) string {
	return strings.Clone(strings.ToValidUTF8(html.UnescapeString(s), "\ufffd"))
}

// parseBounds reads "[0,0][1080,2400]". Anything else covers nothing, and so
// does a node that is scrolled out of sight, whose corners are swapped.
func parseBounds(s string) image.Rectangle {
	var v [4]int
	s = strings.TrimPrefix(s, "[")
	for i, separator := range []string{",", "][", ",", "]"} {
		number, rest, _ := strings.Cut(s, separator)
		n, err := strconv.ParseInt(number, 10, 24)
		if err != nil {
			return image.Rectangle{}
		}
		v[i], s = int(n), rest
	}
	if r := (image.Rectangle{Min: image.Pt(v[0], v[1]), Max: image.Pt(v[2], v[3])}); !r.Empty() {
		return r
	}
	return image.Rectangle{}
}
