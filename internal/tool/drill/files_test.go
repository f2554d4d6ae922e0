package drill

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/dev/ocrtest"
	"github.com/phoneagent/phoneagent/internal/ocr"
	"github.com/phoneagent/phoneagent/screenshot"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// halfSize is a screenshot that was shrunk from 360x800.
func halfSize(fill color.Color) Saved {
	return Saved{Frame: screenshot.New(imaging.New(180, 400, fill))}
}

func TestAScreenshotAloneIsJudgedAsAfterTheYes(t *testing.T) {
	program := ocrtest.Install(t,
		uitree.Line{Text: "Help", Bounds: image.Rect(70, 40, 110, 52)},
		uitree.Line{Text: "Pay now", Bounds: image.Rect(60, 354, 120, 366)},
	)
	for _, tt := range []struct {
		saved Saved
		tap   string
		want  gate.Verdict
	}{
		{halfSize(color.White), "180,92", gate.Allow},
		{halfSize(color.White), "180,720", gate.Ask},
		{halfSize(color.Black), "180,720", gate.TakeOver},
	} {
		d, err := Drill{Tap: tt.tap, Package: "com.example.shop", Size: "360x800"}.OnSaved(t.Context(), tt.saved)
		if err != nil || d.Verdict != tt.want {
			t.Errorf("tap %s: got %s (%s), %v; want %s", tt.tap, d.Verdict, d.Rule, err, tt.want)
		}
	}
	if got := strings.Count(program.Log(), "read"); got != 2 {
		t.Errorf("%d screens were read, and the black one must not be", got)
	}
}

func TestAScreenshotNeedsAReader(t *testing.T) {
	t.Setenv("PATH", "")
	t.Setenv(ocr.DirVariable, t.TempDir())
	_, err := Drill{Tap: "9,9"}.OnSaved(t.Context(), halfSize(color.White))
	if err == nil || !strings.Contains(err.Error(), "phoneagent setup") {
		t.Errorf("got %v", err)
	}
}
