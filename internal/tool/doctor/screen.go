package doctor

import (
	"image"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/sketch"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

func screenSize() image.Point { return image.Pt(1080, 2400) }

// targetCentre is far from the middle and from the diagonal, so that swapped
// axes and each wrong scale put a tap somewhere else, yet still on the screen.
func targetCentre() actions.Point { return actions.Point{X: 700, Y: 200} }

func buttonAt(centre actions.Point) image.Rectangle {
	at, half := centre.Pixel(screenSize()), image.Pt(170, 80)
	return image.Rectangle{Min: at.Sub(half), Max: at.Add(half)}
}

// shownSize is the size of the image that the model is given.
func (d Doctor) shownSize() image.Point { return screenshot.Fit(screenSize(), d.Settings.MaxImageSide) }

// buttons returns a grid of buttons that differ only in their labels, and the
// label of the target. None is the name of an app, which a model would launch.
func (d Doctor) buttons() (all []uitree.Element, target string) {
	labels := []say.Phrase{
		"Pears", "Cherries", "Lemons", "Grapes", "Peaches", "Melons",
	}
	for i, label := range labels {
		at := actions.Point{X: 300 + i%2*400, Y: 200 + i/2*180}
		all = append(all, uitree.Element{Role: uitree.RoleButton, Label: d.prompt(label), Bounds: buttonAt(at)})
		if at == targetCentre() {
			target = all[i].Label
		}
	}
	return all, target
}

// aimPrompt asks for a tap on the target, and shows the screen as a run would.
func (d Doctor) aimPrompt() (p phone.Prompt, err error) {
	buttons, target := d.buttons()
	p = phone.Prompt{
		Task: d.prompt("Tap the “%s” button on this screen.", target),
		Lang: d.Settings.Lang, App: d.prompt("Fruit Shop"),
	}
	if d.Settings.Observe == phone.ViewText {
		p.Elements = uitree.Describe(buttons, screenSize())
		return p, nil
	}
	// With "both" the list is left out, or it would hide a model that cannot see.
	p.Image, err = screenshot.New(drawScreen(p.App, buttons)).Encode(d.shownSize())
	return p, err
}

func drawScreen(title string, buttons []uitree.Element) image.Image {
	blue, white := sketch.RGB(0x1a5fd0), sketch.RGB(0xffffff)
	canvas := sketch.New(screenSize())
	bar := image.Rect(0, 0, screenSize().X, 260)
	canvas.Box(bar, 0, sketch.RGB(0xeef1f6))
	canvas.Text(bar.Inset(60), title, sketch.Style{Size: 72, Bold: true, Color: sketch.RGB(0x1b1f24)})
	for _, b := range buttons {
		canvas.Box(b.Bounds, 32, blue)
		canvas.Text(b.Bounds, b.Label, sketch.Style{Size: 60, Bold: true, Color: white, Align: sketch.Center})
	}
	return canvas.RGBA
}
