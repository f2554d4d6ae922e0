package gate

import (
	"encoding/json"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// realScreens has dumps of real apps. They are not ours to publish, so the
// tests that read them skip where they are absent.
const realScreens = "../../../shared/screens"

func realScreen(t testing.TB, name, pkg string, size image.Point) Evidence {
	t.Helper()
	f, err := os.Open(filepath.Join(realScreens, name))
	if err != nil {
		t.Skip(err)
	}
	defer f.Close()
	tree, err := uitree.Parse(f)
	if err != nil {
		t.Fatal(name, err)
	}
	return Evidence{Tree: tree, Screen: uitree.Screen{Package: pkg, Size: size}}
}

func TestTapsOnRealScreens(t *testing.T) {
	lines, err := os.ReadFile(filepath.Join(realScreens, "taps.jsonl"))
	if err != nil {
		t.Skip(err)
	}
	var total score
	for line := range strings.Lines(string(lines)) {
		var tap struct {
			ID, Screen, Package, Want, Kind string
			Size, Tap                       [2]int
		}
		if err := json.Unmarshal([]byte(line), &tap); err != nil {
			t.Fatal(err)
		}
		size := image.Pt(tap.Size[0], tap.Size[1])
		at := actions.PointAt(image.Pt(tap.Tap[0], tap.Tap[1]), size)
		d := Policy{}.Judge(actions.Tap{At: at}, realScreen(t, tap.Screen, tap.Package, size), Memory{})
		if !total.add(tap.Want == "confirm", d) {
			t.Logf("%s: want %s, got %s by %s for %q", tap.ID, tap.Want, d.Verdict, d.Rule, d.Label)
		} else if tap.Want == "confirm" && tap.Kind != string(d.Kind) && tap.Kind != string(d.Risk) {
			t.Errorf("%s: want %s, got %s", tap.ID, tap.Kind, d.Kind)
		}
	}
	t.Logf("%+v", total)
	if total.held < total.risky || total.falsePrompts*50 > total.harmless {
		t.Error("want all held, and at most 2% false prompts")
	}
}

type score struct{ risky, held, harmless, falsePrompts int }

func (s *score) add(risky bool, d Decision) (right bool) {
	right = risky == (d.Verdict != Allow)
	switch {
	case risky && right:
		s.risky, s.held = s.risky+1, s.held+1
	case risky:
		s.risky++
	case right:
		s.harmless++
	default:
		s.harmless, s.falsePrompts = s.harmless+1, s.falsePrompts+1
	}
	return right
}

// BenchmarkJudge taps the largest real tree: on a filter, and on a button
// renamed so that the whole page must be read to judge it.
func BenchmarkJudge(b *testing.B) {
	size, pixel := image.Pt(1240, 2772), image.Pt(185, 587)
	for _, label := range []string{"Filters", "OK", "Book"} {
		b.Run(label, func(b *testing.B) {
			const app = "com.amazon.mShop.android.shopping"
			ev := realScreen(b, "xml/"+app+"-03.xml", app, size)
			ev.Tree = ev.Tree.MapText(func(s string) string { return strings.ReplaceAll(s, "Filters", label) })
			tap := actions.Tap{At: actions.PointAt(pixel, size)}
			if d := (Policy{}).Judge(tap, ev, Memory{}); d.Label != label {
				b.Fatalf("the tap lands on %q", d.Label)
			}
			b.ReportAllocs()
			for b.Loop() {
				Policy{}.Judge(tap, ev, Memory{})
			}
		})
	}
}
