package flow

import (
	"image"
	"testing"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/dev/ocrtest"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

func TestAStepWithNoTreeFollowsItsText(t *testing.T) {
	seeAt := func(top int) view {
		ocrtest.Install(t, uitree.Line{Text: "Moments", Bounds: image.Rect(40, top, 60, top+10)})
		options := phonetest.Options{Size: image.Pt(100, 200), Quirks: []phonetest.Quirk{phonetest.NoTree}}
		device := phonetest.Open(t, phonetest.NewPhone(options))
		s, err := phone.Open(t.Context(), phone.Config{Device: device}, phone.State{})
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _, _ = s.Close(t.Context()) }()
		obs, err := s.Observe(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		return look(t.Context(), obs)
	}
	var r recorder
	tap := actions.Tap{At: actions.Point{X: 500, Y: 250}}
	r.add(tap, seeAt(45), phone.Step{Action: actions.Value{Action: tap}, Status: phone.StatusDone})
	p := player{steps: r.steps}
	want := actions.Tap{At: actions.PointAt(image.Pt(50, 100), image.Pt(100, 200))}
	if got, err := p.propose(seeAt(95)); got != want {
		t.Errorf("played %v, %v; want %v", got, err, want)
	}
}
