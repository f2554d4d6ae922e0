package flow

import (
	"context"
	"errors"
	"image"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/ocr"
	"github.com/phoneagent/phoneagent/internal/pixels"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// view is what is known of one screen. Its elements come from the tree, and
// from the pixels where the tree says nothing.
type view struct {
	screen   uitree.Screen
	tree     *uitree.Tree
	elements []uitree.Element
}

func newView(screen uitree.Screen, tree *uitree.Tree) view {
	return view{screen: screen, tree: tree, elements: tree.Elements()}
}

func look(ctx context.Context, obs *phone.Observation) view {
	if obs == nil {
		return view{}
	}
	// Where neither the tree nor the pixels can be read, whatever needs them is a mismatch.
	tree, _ := AwaitTree(ctx, obs)
	tree, _ = ocr.Fill(ctx, tree, obs.Screen, obs.Lines)
	return newView(obs.Screen, tree)
}

// slowTree is how long the slowest phones take to give a tree.
const slowTree = 12 * time.Second

// AwaitTree is [phone.Observation.Tree] for those that can do nothing without
// the tree, and so wait longer for it than a step of the model's does.
func AwaitTree(ctx context.Context, obs *phone.Observation) (*uitree.Tree, error) {
	ctx, cancel := context.WithTimeout(ctx, slowTree)
	defer cancel()
	for {
		tree, err := obs.Tree(ctx)
		if !errors.Is(err, os.ErrDeadlineExceeded) {
			return tree, err
		}
		select {
		case <-ctx.Done():
			return nil, err
		case <-time.After(50 * time.Millisecond):
		}
	}
}

// at returns the element that a touch at p reaches: the smallest control there,
// or else the smallest text. A list, a bare canvas and a slider are not
// described by their bounds, so they do not count, nor does another window.
func (v view) at(p image.Point) (best uitree.Element, found bool) {
	if v.screen.WindowAt(p).ID != v.screen.Focus {
		return best, false
	}
	n := v.tree.At(p)
	if n != nil && (strings.HasSuffix(n.Class, "SeekBar") || strings.HasSuffix(n.Class, "RatingBar")) {
		return best, false
	}
	for _, e := range v.elements {
		if !p.In(e.Bounds) || !v.touchable(e) {
			continue
		}
		isText, wasText := e.Role == uitree.RoleText, best.Role == uitree.RoleText
		outranks := wasText && !isText
		smaller := isText == wasText && pixels.Area(e.Bounds) <= pixels.Area(best.Bounds)
		if !found || outranks || smaller {
			best, found = e, true
		}
	}
	return best, found
}

func (v view) touchable(e uitree.Element) bool {
	small := pixels.Area(e.Bounds) <= pixels.Area(image.Rectangle{Max: v.screen.Size})/4
	return e.Role != uitree.RoleList && (isField(e) || small)
}

func (v view) focused() (uitree.Element, bool) {
	if i := slices.IndexFunc(v.elements, func(e uitree.Element) bool { return e.Focused }); i >= 0 {
		return v.elements[i], true
	}
	return uitree.Element{}, false
}

// texts returns the pieces that make up e's label, and then the whole of it. A
// row's title is one piece, and outlasts the time or the preview beside it.
func (v view) texts(e uitree.Element) []string {
	if e.Label == "" {
		return nil
	}
	var pieces []string
	for n := range v.tree.All() {
		if isField(e) || !n.Bounds.In(e.Bounds) {
			continue
		}
		if text := oneLine(n.Text); text != "" && text != e.Label && strings.Contains(e.Label, text) {
			pieces = append(pieces, text)
		}
	}
	return append(pieces, e.Label)
}

// around returns the texts that belong with e and with none of its look-alikes:
// those in its card, and those on its line.
func (v view) around(e uitree.Element, alike []uitree.Element) []string {
	card := e.Bounds
	for n := range v.tree.All() {
		shared := slices.ContainsFunc(alike, func(a uitree.Element) bool {
			return a != e && a.Bounds.Overlaps(n.Bounds)
		})
		if card.In(n.Bounds) && n.Bounds.Dy() <= v.screen.Size.Y/3 && !shared {
			card = n.Bounds
		}
	}
	var inCard, onLine []string
	for _, o := range v.elements {
		switch y := o.Center().Y; {
		case slices.Contains(alike, o) || o.Role == uitree.RoleList:
		case o.Bounds.In(card):
			inCard = append(inCard, v.texts(o)...)
		case y >= e.Bounds.Min.Y && y < e.Bounds.Max.Y:
			onLine = append(onLine, v.texts(o)...)
		}
	}
	return append(inCard, onLine...)
}

func isField(e uitree.Element) bool {
	return e.Role == uitree.RoleField || e.Role == uitree.RolePassword
}

func sameText(want string) func(string) bool {
	want = fold(want)
	return func(text string) bool { return fold(text) == want }
}
