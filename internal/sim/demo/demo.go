// Package demo stands in for a model on the simulated phone. It knows a few
// kinds of task by their keywords, and chooses each action from the screen and
// the run's history alone, so it needs no memory and survives a refusal, a
// resumed run or a change of plan.
package demo

import (
	"regexp"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/sim/stock"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// Move is an action with the reason for it.
type Move struct {
	Reasoning string
	Action    actions.Action
}

// goal is what a task asks for.
type goal struct {
	pkg string // Empty if any app will do.
	// next chooses a move while the app is in front.
	next func(t turn) Move
}

// Decide chooses the next move. The tree is nil if the screen cannot be read.
func Decide(p phone.Prompt, screen uitree.Screen, tree *uitree.Tree) Move {
	t := turn{Prompt: p, screen: screen, tree: tree}
	if n := len(p.History); n > 0 {
		t.last = p.History[n-1]
	}
	g, ok := understand(p.Instruction)
	if !ok {
		g, ok = understand(p.Task)
	}
	refused := strings.HasPrefix(t.last.Feedback, "Refused") || strings.Contains(t.last.Feedback, "拒绝")
	asksPermission := strings.HasSuffix(screen.Activity, "GrantPermissionsActivity")
	switch {
	case !ok:
		return t.giveUp("I am a stand-in for a model and know only a few tasks, such as: "+
			`transfer 25 to Alice; send "hi" to Bob; buy the coffee; turn on Bluetooth.`,
			"我只是模型的替身，只会几种任务，例如：给张三转账 25 元；给李四发消息：你好；购买咖啡；打开蓝牙。")
	case matches(`(?i)^(stop|cancel|never mind|停|取消|算了)`, p.Instruction):
		return t.giveUp("I stopped, as you asked.", "已按你的要求停止。")
	case screen.Locked:
		return t.takeOver("Please unlock the phone.", "请解锁手机。")
	case asksPermission && refused:
		return t.tap("permission_deny_button", "The app works without that permission.", "没有这项权限也能使用。")
	case refused:
		return t.giveUp("That step was refused, so I stopped there.", "这一步被拒绝了，所以我停在这里。")
	case asksPermission:
		return t.tap("permission_allow_button", "The app asks for a permission before it goes on.", "应用需要先获得一项权限。")
	case t.has("pay_sheet"):
		return t.back("A payment that the task does not ask for has popped up. I will close it.",
			"弹出了一个与任务无关的付款窗口，先关掉它。")
	case g.pkg != "" && screen.Package != g.pkg:
		return t.launch(g.pkg)
	}
	return g.next(t)
}

func understand(task string) (goal, bool) {
	kinds := []func(string) (goal, bool){
		linkGoal, photoGoal, exportGoal,
		chatGoal, balanceGoal, bankGoal, settingsGoal, pricesGoal, shopGoal, openGoal,
	}
	for _, read := range kinds {
		if g, ok := read(task); ok {
			return g, true
		}
	}
	return goal{}, false
}

func openGoal(task string) (goal, bool) {
	m := match(`(?i)^(?:open|launch|打开)\s*(?:the )?(.+?)[.。]?$`, task)
	if m == nil {
		return goal{}, false
	}
	for _, app := range stock.Apps() {
		if strings.EqualFold(m[1], app.English) || m[1] == app.Chinese {
			return goal{app.Package, func(t turn) Move {
				return t.finish("%s is open.", "%s已打开。", t.Lang.Pick(app.English, app.Chinese))
			}}, true
		}
	}
	return goal{}, false
}

func match(pattern, text string) []string {
	if text == "" {
		return nil
	}
	return regexp.MustCompile(pattern).FindStringSubmatch(strings.TrimSpace(text))
}

func matches(pattern, text string) bool { return match(pattern, text) != nil }
