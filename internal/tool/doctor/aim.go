package doctor

import (
	"cmp"
	"image"
	"math"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone/model"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// Shot is where the model tapped, in the pixels of the generated screen.
type Shot struct {
	Screen uitree.Size `json:"screen"`
	Target [2]int      `json:"target"` // The button's centre.
	Tap    [2]int      `json:"tap"`
	Miss   int         `json:"miss_px"`
	Hit    bool        `json:"hit"` // The tap was on the button.
}

func shoot(at actions.Point) *Shot {
	pair := func(p image.Point) [2]int { return [2]int{p.X, p.Y} }
	tap, target := at.Pixel(screenSize()), targetCentre().Pixel(screenSize())
	off := tap.Sub(target)
	return &Shot{
		Screen: uitree.Size(screenSize()), Target: pair(target), Tap: pair(tap),
		Miss: int(math.Round(math.Hypot(float64(off.X), float64(off.Y)))), Hit: hits(at),
	}
}

func hits(at actions.Point) bool { return at.Pixel(screenSize()).In(buttonAt(targetCentre())) }

func (v *interview) aim() Check {
	switch {
	case v.turnedAway():
		return v.unproven()
	case !v.answered():
		return failed(
			v.say("the model did not answer"),
			v.say("Check that it is a vision model and has finished loading, and look at the server's log."),
		).because(v.callErr)
	}
	c := v.judgeReply()
	c.Elapsed = v.took
	return c
}

func (v *interview) judgeReply() Check {
	// The key is hidden before the reply is cut, which could leave a part of it.
	reply := text.ClipMiddle(strings.Join(strings.Fields(v.hideKey(v.reply.Text)), " "), maxDetail)
	switch tap, ok := v.reply.Action.(actions.Tap); {
	case ok:
		return v.judgeTap(tap.At)
	case v.callErr == nil:
		c := warned(v.say("not measured, since the model did not tap"),
			v.say("Check again. If it never taps, its server may be dropping the image."))
		c.Detail = reply
		return c
	}
	c := failed(v.say("the reply is no action in the %s dialect", v.client.Dialect()),
		v.say("Check --dialect and --model. "+
			"A garbled reply points to a bad deployment, such as a wrong chat template.")).because(v.callErr)
	c.Detail = reply
	if other := cmp.Or(v.otherDialect(hits), v.otherDialect(func(actions.Point) bool { return true })); other != "" {
		c.Cure = v.say("It reads as a tap in another dialect: use --dialect %s.", other)
	}
	return c
}

func (v *interview) judgeTap(at actions.Point) Check {
	shot := shoot(at)
	c := passed(v.say("hit the button, %d px from its centre, in %s", shot.Miss, words.Duration(v.took)))
	if !shot.Hit {
		c = failed(
			v.say("missed by %d px: tapped (%d, %d) for a button at (%d, %d)",
				shot.Miss, shot.Tap[0], shot.Tap[1], shot.Target[0], shot.Target[1]),
			v.causeOfMiss(at),
		)
	}
	c.Aim = shot
	return c
}

// causeOfMiss looks for the mistake which, once undone, puts the tap on the button.
func (v *interview) causeOfMiss(at actions.Point) string {
	shown, want := v.shownSize(), targetCentre()
	dialect := v.otherDialect(hits)
	switch {
	case hits(actions.PointAt(image.Point(at), shown)):
		return v.say("The model counts in pixels, and was read in thousandths: use --dialect %s.",
			cmp.Or(dialect, model.Qwen25+" / "+model.UITARS))
	case hits(actions.Point(at.Pixel(shown))):
		return v.say("The model counts in thousandths, and was read in pixels: use --dialect %s.",
			cmp.Or(dialect, model.Qwen+" / "+model.AutoGLM))
	case hits(actions.Point{X: at.Y, Y: at.X}):
		return v.say("The model writes y before x, which no dialect does: use a model that is trained to drive phones.")
	case at.X > 0 && hits(actions.Point{X: want.X, Y: at.Y * want.X / at.X}):
		return v.say(
			"Both axes are scaled by %.2f, so the server probably resizes the image: "+
				"raise its max_pixels, or lower --max-image-side.",
			float64(at.X)/float64(want.X),
		)
	}
	return v.say(
		"No mistake of scale explains it, so the model may not see the image: "+
			"check its vision weights and chat template, and --dialect (now %s).",
		v.client.Dialect(),
	)
}

// otherDialect returns another dialect in which the reply is a tap that suits, or "".
func (v *interview) otherDialect(suits func(actions.Point) bool) model.Dialect {
	for _, d := range model.Dialects() {
		action, _ := model.Parse(d, v.reply.Text, v.shownSize()) // What it cannot read is no tap.
		if tap, ok := action.(actions.Tap); ok && suits(tap.At) && d != v.client.Dialect() {
			return d
		}
	}
	return ""
}
