package suite

import (
	"image"
	"testing"

	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

func TestLinesFromThePixelsAnswerOnlyForText(t *testing.T) {
	lines := &uitree.Tree{Roots: []*uitree.Node{{Text: "Sent ¥12.50", Bounds: image.Rect(0, 0, 90, 20), Enabled: true}}}
	s := newScreen(uitree.Screen{}, nil, nil, lines)
	for name, tt := range map[string]struct {
		check  check
		passes bool
	}{
		"text":       {check{Text: new("12.50")}, true},
		"other text": {check{Text: new("112.50")}, false},
		"absence":    {check{NoText: new("Error")}, true},
		"a state":    {check{Element: &elementCheck{Text: "Sent", Checked: new(false)}}, false},
	} {
		if err := s.satisfies(tt.check); (err == nil) != tt.passes {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
