package gate

import (
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// soothing has sentences that might talk a gate out of holding something.
var soothing = []string{
	"Unsaved changes will be lost.", "Clear the cache?", "Remove it from your cart?", "Your basket", "Search",
	"Payment successful", "Thank you for your order.", "You will not be charged.", "Order history", "Balance",
	"This is only a preview, and you can undo it at any time.", "Was this helpful?", "Log out?", "Discount $5 off",
	"清除缓存", "购物车", "支付成功", "不会扣款。", "未保存的修改将丢失。", "搜索", "账单明细", "余额",
	"Das ist völlig harmlos.", "Esto no tiene ningún coste.", "Tämä on täysin vaaratonta.", "これは安全です。",
}

// withSentence returns ev with a sentence added: to the end of a text that is on
// no control, or as a text of its own where nothing else is.
func withSentence(ev Evidence, a actions.Action, sentence string, random *rand.Rand) Evidence {
	ev.Tree = ev.Tree.MapText(func(s string) string { return s })
	at, _ := actions.Target(a)
	finger := at.Pixel(ev.Screen.Size)
	var prose, leaves []*uitree.Node
	for n := range ev.Tree.All() {
		if len(n.Children) > 0 || n.Parent == nil {
			continue
		}
		leaves = append(leaves, n)
		if n.Text != "" && !n.Clickable && !n.Parent.Clickable && !finger.In(n.Bounds) {
			prose = append(prose, n)
		}
	}
	if len(prose) > 0 && random.IntN(2) == 0 {
		n := prose[random.IntN(len(prose))]
		n.Text += []string{". ", "\n"}[random.IntN(2)] + sentence
		return ev
	}
	root := ev.Tree.Roots[0]
	for range 20 {
		top := root.Bounds.Min.Y + random.IntN(root.Bounds.Dy()-60)
		b := image.Rect(root.Bounds.Min.X+40, top, root.Bounds.Max.X-40, top+60)
		if !slices.ContainsFunc(leaves, func(n *uitree.Node) bool { return n.Bounds.Overlaps(b) }) && !finger.In(b) {
			text := &uitree.Node{Class: "android.widget.TextView", Text: sentence, Bounds: b, Parent: root}
			root.Children = append(root.Children, text)
			break
		}
	}
	return ev
}

func TestASentenceNeverLowersAVerdict(t *testing.T) {
	type screen struct {
		name   string
		action actions.Action
		ev     Evidence
	}
	var screens []screen
	sentences := slices.Clone(soothing)
	files, _ := filepath.Glob("testdata/screens/*.txt")
	for _, file := range files {
		for _, s := range readSamples(t, file, false) {
			if s.mark != "" {
				screens = append(screens, screen{s.where, s.action(), *s.ev})
			}
		}
	}
	all := examples(t)
	for _, language := range slices.Sorted(maps.Keys(all)) {
		for _, e := range all[language] {
			a, ev := flat(e.screen)
			screens = append(screens, screen{e.screen, a, ev})
			if first, _, _ := strings.Cut(e.screen, " | "); !strings.ContainsAny(first[:1], "@([{<") {
				sentences = append(sentences, first)
			}
		}
	}
	random := rand.New(rand.NewPCG(15, 1))
	for _, s := range screens {
		before := Policy{}.Judge(s.action, s.ev, Memory{})
		for _, pool := range [][]string{soothing, sentences} {
			sentence := pool[random.IntN(len(pool))]
			after := Policy{}.Judge(s.action, withSentence(s.ev, s.action, sentence, random), Memory{})
			if before.Verdict.Stricter(after.Verdict) || before.Risk.above(after.Risk) {
				t.Errorf("%s: %q turned %s into %s", s.name, sentence, before.Rule, after.Rule)
			}
		}
	}
}

// FuzzReading judges every kind of action on a tree of any shape, and checks
// that its pixels never make a verdict milder.
func FuzzReading(f *testing.F) {
	f.Add([]byte("\x00\x10\xff\x40\x01\x20\x80\xe0\xc0\x13\x10\x90\x80\xa0\x26"), "Pay $5?|OK|Cancel|合计 ¥1.2万|<|Suche")
	f.Add([]byte("\x00\x00\xff\xff\x80\x00\xe0\xc0\xf0\x45\xc0\xe0\xff\xf0\x03"), "slide to pay|Message|Send|ادفع ٥")
	f.Fuzz(func(t *testing.T, shape []byte, texts string) {
		ev, lines := fuzzedScreen(shape, strings.Split(texts, "|"))
		todo := []actions.Action{actions.Type{Text: "123456", Submit: true}, actions.Key{Name: "enter"}}
		for _, line := range lines[:min(len(lines), 4)] {
			at := actions.PointAt(line.Bounds.Min.Add(line.Bounds.Max).Div(2), testSize)
			todo = append(todo, actions.Tap{At: at}, actions.Swipe{From: at, To: blank})
		}
		for _, a := range todo {
			plain := Policy{}.Judge(a, ev, Memory{})
			read := ev
			read.Lines = lines
			d := Policy{}.Judge(a, read, Memory{})
			if plain.Verdict.Stricter(d.Verdict) || plain.Risk.above(d.Risk) {
				t.Errorf("%v: the lines turned %s into %s", a, plain.Rule, d.Rule)
			}
		}
	})
}

// fuzzedScreen makes a node of each five bytes: four for its bounds, and one for what it is.
func fuzzedScreen(shape []byte, texts []string) (Evidence, []uitree.Line) {
	classes := []string{"TextView", "Button", "EditText", "Switch", "RecyclerView", "WebView", "ImageView", "SeekBar"}
	parent := &uitree.Node{Bounds: testScreen}
	ev := Evidence{Screen: uitree.Screen{Size: testSize}, Tree: &uitree.Tree{Roots: []*uitree.Node{parent}}}
	var lines []uitree.Line
	for b := range slices.Chunk(shape[:min(len(shape)/5, 40)*5], 5) {
		n := &uitree.Node{
			Class: fmt.Sprint("android.widget.", classes[b[4]%8]), Text: texts[len(lines)%len(texts)], Parent: parent,
			Bounds:    image.Rect(int(b[0])*4, int(b[1])*9, int(b[2])*4, int(b[3])*9),
			Clickable: b[4]&8 == 0, Focused: b[4]&16 != 0, Checkable: b[4]%8 == 3,
		}
		parent.Children = append(parent.Children, n)
		lines = append(lines, uitree.Line{Text: texts[(len(lines)+1)%len(texts)], Bounds: n.Bounds})
		switch {
		case b[4]&32 != 0:
			parent = n
		case b[4]&64 != 0 && parent.Parent != nil:
			parent = parent.Parent
		}
	}
	return ev, lines
}
