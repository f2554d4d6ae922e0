package call

import (
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

// Scale is the right and the bottom edge of the points that [Args.Point] returns.
const Scale = 1000

var pointMarks = strings.NewReplacer(
	"<|box_start|>", " ", "<|box_end|>", " ", "<|begin_of_box|>", " ", "<|end_of_box|>", " ",
	"<point>", " ", "</point>", " ", "<bbox>", " ", "</bbox>", " ",
)

// Point returns a point, or the centre of a box, in thousandths. The model
// wrote it in a space whose far corner is extent.
func (a *Args) Point(extent image.Point, names ...string) image.Point {
	arg, ok := a.need(names, "[x,y]")
	if !ok {
		return image.Point{}
	}
	refuse := func(why say.Phrase, args ...any) image.Point {
		a.Fail("%s=%s %s", names[0], text.Clip(arg.text, 40), say.Textf(why, args...))
		return image.Point{}
	}
	n := numbers(arg.text)
	if strings.HasPrefix(arg.text, "{") {
		n = namedNumbers(arg.text)
	}
	if len(n) == 2 {
		n = append(n, n...)
	}
	switch {
	case len(n) != 4:
		return refuse("is not a point: write two plain numbers, [x,y]")
	case n[0] > n[2] || n[1] > n[3]:
		return refuse("is not a box from top left to bottom right: write its centre, [x,y]")
	case slices.Min(n) < 0 || math.Round(n[2]) > float64(extent.X) || math.Round(n[3]) > float64(extent.Y):
		return refuse("is outside the screen: x runs from 0 to %d and y from 0 to %d", extent.X, extent.Y)
	case slices.Max(n) <= 1 && slices.ContainsFunc(n, func(v float64) bool { return v != math.Trunc(v) }):
		return refuse("looks like fractions of the screen: x runs from 0 to %d and y from 0 to %d", extent.X, extent.Y)
	}
	centre := func(lo, hi float64, edge int) int {
		return min(int(math.Round((lo+hi)/2*Scale/float64(edge))), Scale)
	}
	return image.Pt(centre(n[0], n[2], extent.X), centre(n[1], n[3], extent.Y))
}

// numbers returns the numbers in a list, however it is bracketed and quoted, or
// nil if it holds anything else.
func numbers(list string) []float64 {
	var all []float64
	for field := range strings.FieldsFuncSeq(strings.Map(narrow, pointMarks.Replace(list)), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(`[](),"'`, r)
	}) {
		n, ok := number(field)
		if !ok || field[0] == '+' {
			return nil
		}
		all = append(all, n)
	}
	return all
}

// namedNumbers returns x and y of an object that has nothing else, or nil.
func namedNumbers(object string) []float64 {
	members, err := wholeObject(object)
	args := Call{args: members}.Args()
	list := args.Text("x") + "," + args.Text("y")
	if err != nil || args.Err() != nil {
		return nil
	}
	return numbers(list)
}

func number(s string) (float64, bool) {
	n, err := strconv.ParseFloat(s, 64)
	return n, err == nil && decimal.MatchString(s)
}
