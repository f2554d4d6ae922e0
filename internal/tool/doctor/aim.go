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
			v.say("the model did not answer", "模型没有回复"),
			v.say(
				"Check that it is a vision model and has finished loading, and look at the server's log.",
				"请确认它是视觉模型且已加载完毕，并查看服务端日志。",
			),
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
		c := warned(v.say("not measured, since the model did not tap", "模型没有点击，未能测量"),
			v.say("Check again. If it never taps, its server may be dropping the image.", "请重新检查。若始终不点击，可能是服务端丢弃了图片。"))
		c.Detail = reply
		return c
	}
	c := failed(v.say("the reply is no action in the %s dialect", "回复不是 %s 格式的动作", v.client.Dialect()),
		v.say("Check --dialect and --model. A garbled reply points to a bad deployment, such as a wrong chat template.",
			"请检查 --dialect 和 --model。回复混乱通常说明部署有误，例如对话模板不对。")).because(v.callErr)
	if reply != "" {
		c.Detail += "\n" + reply
	}
	if other := cmp.Or(v.otherDialect(hits), v.otherDialect(func(actions.Point) bool { return true })); other != "" {
		c.Cure = v.say(
			"It reads as a tap in another dialect: use --dialect %s.",
			"按另一种格式可以读出点击：请使用 --dialect %s。",
			other,
		)
	}
	return c
}

func (v *interview) judgeTap(at actions.Point) Check {
	shot := shoot(at)
	c := passed(
		v.say(
			"hit the button, %d px from its centre, in %s",
			"点中按钮，距中心 %d 像素，用时 %s",
			shot.Miss,
			words.Duration(v.took),
		),
	)
	if !shot.Hit {
		c = failed(
			v.say("missed by %d px: tapped (%d, %d) for a button at (%d, %d)", "偏了 %d 像素：点在 (%d, %d)，按钮在 (%d, %d)",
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
			"模型以像素为单位，却被按千分比解读：请使用 --dialect %s。", cmp.Or(dialect, model.Qwen25+" / "+model.UITARS))
	case hits(actions.Point(at.Pixel(shown))):
		return v.say("The model counts in thousandths, and was read in pixels: use --dialect %s.",
			"模型以千分比为单位，却被按像素解读：请使用 --dialect %s。", cmp.Or(dialect, model.Qwen+" / "+model.AutoGLM))
	case hits(actions.Point{X: at.Y, Y: at.X}):
		return v.say("The model writes y before x, which no dialect does: use a model that is trained to drive phones.",
			"模型把 y 写在了 x 前面，没有哪种格式是这样的：请换用专为操作手机训练的模型。")
	case at.X > 0 && hits(actions.Point{X: want.X, Y: at.Y * want.X / at.X}):
		return v.say(
			"Both axes are scaled by %.2f, so the server probably resizes the image: "+
				"raise its max_pixels, or lower --max-image-side.",
			"两个坐标都缩放了 %.2f 倍，多半是服务端改变了图片尺寸：请调高它的 max_pixels，或调低 --max-image-side。",
			float64(at.X)/float64(want.X),
		)
	}
	return v.say(
		"No mistake of scale explains it, so the model may not see the image: "+
			"check its vision weights and chat template, and --dialect (now %s).",
		"这不是比例问题，模型可能没看到图片：请检查视觉权重、对话模板和 --dialect（当前为 %s）。",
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
