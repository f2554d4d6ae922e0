package page

import (
	"encoding/base64"
	"fmt"
	"html/template"
	"image"
	"math"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot"
)

// Shot returns a frame with the step's target and touch drawn over it, for a
// page that has [Style]. Without an image it is empty; the step may be nil.
func Shot(img *screenshot.Image, step *phone.Step) template.HTML {
	if img == nil {
		return ""
	}
	mime := "image/png"
	if img.MIME == "image/jpeg" {
		mime = img.MIME
	}
	var b strings.Builder
	fmt.Fprintf(&b, `<span class="shot"><img alt="" width="%d" height="%d" src="data:%s;base64,%s">`,
		img.Size.X, img.Size.Y, mime, base64.StdEncoding.EncodeToString(img.Data))
	if step != nil {
		drawTouch(&b, step, img.Size)
	}
	b.WriteString("</span>")
	return template.HTML(b.String()) //nolint:gosec // It holds only numbers and base64.
}

// drawTouch draws in the screen's own pixels, in which the target is measured.
func drawTouch(b *strings.Builder, step *phone.Step, size image.Point) {
	if step.Screen.Size.X > 0 && step.Screen.Size.Y > 0 {
		size = step.Screen.Size
	}
	fmt.Fprintf(b, `<svg viewBox="0 0 %d %d" preserveAspectRatio="none" aria-hidden="true">`, size.X, size.Y)
	defer b.WriteString("</svg>")
	if t := step.Decision.Target; !t.Empty() {
		fmt.Fprintf(b, `<rect class="target" x="%d" y="%d" width="%d" height="%d"/>`, t.Min.X, t.Min.Y, t.Dx(), t.Dy())
	}
	point, ok := actions.Target(step.Action.Action)
	if !ok {
		return
	}
	at, radius := point.Pixel(size), min(size.X, size.Y)/18
	switch a := step.Action.Action.(type) {
	case actions.Swipe:
		drawArrow(b, at, a.To.Pixel(size), radius)
	case actions.Drag:
		drawArrow(b, at, a.To.Pixel(size), radius)
	case actions.DoubleTap, actions.LongPress:
		fmt.Fprintf(b, `<circle class="target" cx="%d" cy="%d" r="%d"/>`, at.X, at.Y, radius*3/2)
	}
	fmt.Fprintf(b, `<circle class="touch" cx="%d" cy="%d" r="%d"/>`, at.X, at.Y, radius)
}

func drawArrow(b *strings.Builder, from, to image.Point, head int) {
	angle := math.Atan2(float64(to.Y-from.Y), float64(to.X-from.X)) * 180 / math.Pi
	fmt.Fprintf(b, `<path class="path" d="M%d %dL%d %d"/>`, from.X, from.Y, to.X, to.Y)
	fmt.Fprintf(b, `<path class="path" d="M-%[1]d -%[1]dL0 0L-%[1]d %[1]d" transform="translate(%d %d) rotate(%.0f)"/>`,
		head, to.X, to.Y, angle)
}
