package yamlfile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"

	"github.com/phoneagent/phoneagent/internal/say"
)

// maxValues bounds a file once its aliases are expanded. No file within
// MaxSize reaches it without them.
const maxValues = MaxSize

type place struct{ line, column int }

func placeOf(t *token.Token) place {
	if t == nil || t.Position == nil {
		return place{}
	}
	return place{t.Position.Line, t.Position.Column}
}

// The shapes of a value, as an error calls them.
const (
	empty   say.Phrase = "shape::nothing"
	scalar  say.Phrase = "a single value"
	list    say.Phrase = "a list"
	mapping say.Phrase = "keys with values"
)

// node is a value with its aliases resolved.
type node struct {
	place
	shape say.Phrase
	text  string  // A scalar, as written.
	typed bool    // The scalar is a number or a truth value.
	keys  []*node // A mapping's keys.
	items []*node // A list's items, or a mapping's values.
	size  int     // The values in it, counting each use of an alias.
}

func (n *node) index(key string) int {
	return slices.IndexFunc(n.keys, func(k *node) bool { return k.text == key })
}

func (n *node) find(path string) *node {
	for step := range strings.FieldsFuncSeq(path, func(r rune) bool { return strings.ContainsRune(".[]", r) }) {
		i, err := strconv.Atoi(step)
		switch {
		case n.shape == list && err == nil && i >= 0 && i < len(n.items):
			n = n.items[i]
		case n.index(step) >= 0:
			n = n.items[n.index(step)]
		case step != "0": // One item stands for a list of one.
			return n
		}
	}
	return n
}

type builder struct {
	file    *File
	anchors map[string]*node
}

func (b builder) build(in ast.Node) (*node, error) {
	if in == nil {
		return &node{shape: empty, size: 1}, nil
	}
	n := &node{place: placeOf(in.GetToken()), shape: scalar, size: 1}
	var err error
	switch in := in.(type) {
	case *ast.NullNode:
		n.shape = empty
	case *ast.StringNode:
		n.text = in.Value
	case *ast.LiteralNode:
		n.text = in.Value.Value
	case *ast.TagNode:
		return b.build(in.Value)
	case *ast.MappingKeyNode:
		return b.build(in.Value)
	case *ast.AnchorNode:
		n, err = b.build(in.Value)
		b.anchors[in.Name.GetToken().Value] = n
	case *ast.AliasNode:
		name := in.Value.GetToken().Value
		if b.anchors[name] == nil {
			return nil, b.file.errorAt(n.place, "*%s refers to no anchor above it: "+
				"put a value that begins with * in quotes",
				name)
		}
		n = b.anchors[name]
	case *ast.SequenceNode:
		err = b.fillList(n, in.Values)
	case *ast.MappingNode:
		err = b.fillMapping(n, in.Values)
	case *ast.MappingValueNode:
		err = b.fillMapping(n, []*ast.MappingValueNode{in})
	default:
		n.text, n.typed = in.GetToken().Value, true
	}
	if err == nil && n.size > maxValues {
		err = b.file.errorAt(n.place, "aliases expand to over %d values here: use fewer", maxValues)
	}
	return n, err
}

func (b builder) fillList(n *node, values []ast.Node) error {
	n.shape = list
	for _, v := range values {
		item, err := b.build(v)
		if err != nil {
			return err
		}
		n.items, n.size = append(n.items, item), n.size+item.size
	}
	return nil
}

func (b builder) fillMapping(n *node, pairs []*ast.MappingValueNode) error {
	n.shape = mapping
	seen := map[string]*node{}
	add := func(key, value *node) {
		seen[key.text] = key
		n.keys, n.items, n.size = append(n.keys, key), append(n.items, value), n.size+value.size
	}
	var merged []*node
	for i, pair := range pairs {
		key, err := b.build(pair.Key)
		if err != nil {
			return err
		}
		value, err := b.build(pair.Value)
		if err != nil {
			return err
		}
		if i == 0 {
			n.place = key.place
		}
		switch {
		case pair.Key.IsMergeKey() && value.shape == list:
			merged = append(merged, value.items...)
		case pair.Key.IsMergeKey():
			merged = append(merged, value)
		case key.shape != scalar:
			return b.file.errorAt(key.place, "a key must be a single word: put a value that begins with { in quotes")
		case seen[key.text] != nil:
			return b.file.errorAt(key.place, "the key %q is already on line %d: remove one",
				key.text, seen[key.text].line)
		default:
			add(key, value)
		}
	}
	for _, m := range merged {
		if m.shape != mapping {
			return b.file.errorAt(m.place, "<< merges keys with values, and this is %s", m.shape)
		}
		for i, key := range m.keys {
			if seen[key.text] == nil {
				add(key, m.items[i])
			}
		}
	}
	return nil
}
