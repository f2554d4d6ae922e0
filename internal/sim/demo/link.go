package demo

import "github.com/phoneagent/phoneagent/actions"

// linkGoal opens the link in a task, from whichever app is in front.
func linkGoal(task string) (goal, bool) {
	m := match(`(?i)^(?:open|打开)\s*([a-z]+://[!-~]*[\w/])`, task)
	if m == nil {
		return goal{}, false
	}
	return goal{next: func(t turn) Move {
		_, tried := t.last.Action.Action.(actions.OpenLink)
		switch {
		case tried && failed(t.last):
			return t.giveUp("The link did not open.", "链接没有打开。")
		case tried:
			return t.finish("The link is open in %s.", "链接已在%s中打开。", t.App)
		}
		reasoning := t.say("The task gives a link. I will open it.", "任务给出了链接，直接打开。")
		return Move{reasoning, actions.OpenLink{URL: m[1]}}
	}}, true
}
