package words

import (
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/prompts"
)

// Action says in a few words what a does, such as `Tap “Pay now”`. The label
// is the gate's name for the target, and may be empty. The result holds text
// from the model and the screen.
func Action(l prompts.Lang, a actions.Action, label string) string {
	quoted := func(s string) string { return "“" + text.Clip(s, 60) + "”" }
	var target string
	if at, ok := actions.Target(a); ok {
		target = at.String()
		if label != "" {
			target = quoted(label)
		}
	}
	var verb string
	switch a := a.(type) {
	case actions.Launch:
		verb, target = l.Pick("Open", "打开"), a.App
	case actions.OpenLink:
		verb, target = l.Pick("Open link", "打开链接"), "“"+text.ClipMiddle(a.URL, 200)+"”"
	case actions.Tap:
		verb = l.Pick("Tap", "点击")
	case actions.DoubleTap:
		verb = l.Pick("Double tap", "双击")
	case actions.LongPress:
		verb = l.Pick("Long press", "长按")
	case actions.Swipe:
		verb, target = swipe(l, a), ""
	case actions.Drag:
		verb, target = l.Pick("Drag", "拖动"), a.From.String()+" → "+a.To.String()
		if label != "" { // It may be that of either end.
			target += " " + quoted(label)
		}
	case actions.Type:
		verb, target = l.Pick("Type", "输入"), quoted(Typed(l, a.Text))
		if a.Submit {
			target += l.Pick(" and submit", " 并提交")
		}
	case actions.Key:
		verb, target = l.Pick("Press", "按键"), a.Name
	case actions.Back:
		verb = l.Pick("Go back", "返回")
	case actions.Home:
		verb = l.Pick("Go home", "回到桌面")
	case actions.Wait:
		verb, target = l.Pick("Wait", "等待"), Duration(a.Duration)
	case actions.TakeOver:
		verb = l.Pick("Hand over", "请求接管")
	case actions.Interact:
		verb = l.Pick("Ask for a choice", "请求选择")
	case actions.Note:
		verb = l.Pick("Take a note", "记录笔记")
	case actions.CallAPI:
		verb = l.Pick("Work on the notes", "整理笔记")
	case actions.Finish:
		verb = l.Pick("Finish", "结束")
		if a.Failed {
			verb = l.Pick("Give up", "放弃")
		}
	}
	return strings.TrimSpace(verb + " " + target)
}

func swipe(l prompts.Lang, s actions.Swipe) string {
	dx, dy := s.To.X-s.From.X, s.To.Y-s.From.Y
	switch sideways := dx*dx > dy*dy; {
	case sideways && dx < 0:
		return l.Pick("Swipe left", "向左滑动")
	case sideways:
		return l.Pick("Swipe right", "向右滑动")
	case dy < 0:
		return l.Pick("Swipe up", "向上滑动")
	}
	return l.Pick("Swipe down", "向下滑动")
}
