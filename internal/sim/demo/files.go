package demo

import (
	"slices"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/sim/stock"
	"github.com/phoneagent/phoneagent/internal/sim/ui"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

func photoGoal(task string) (goal, bool) {
	m := match(`(?i)send (?:this|the) (?:photo|picture) to (\pL+)|(?:照片|图片)发给(\pL+)`, task)
	if m == nil {
		return goal{}, false
	}
	return goal{stock.ChatPackage, func(t turn) Move { return t.sendPhoto(m[1] + m[2]) }}, true
}

func (t turn) sendPhoto(to string) Move {
	name := t.attached()
	named := func(n *uitree.Node) bool { return n.Text == name }
	row := slices.IndexFunc(t.all("title"), named)
	switch {
	case name == "":
		return t.giveUp("No photo was attached.", "没有附上照片。")
	case t.on("PickerActivity") && row >= 0:
		return t.tapNode(t.all("send_photo")[row], "%s is the user's file.", "%s 就是用户的文件。", name)
	case t.on("MainActivity") && ui.Find(t.tree, to) == nil:
		return t.giveUp("There is no chat with %s.", "没有与%s的聊天。", to)
	case t.on("MainActivity"):
		return t.tap(to, "%s is in the list. I will open that chat.", "列表里有%s，打开这个聊天。", to)
	case !t.has("input") || t.text("toolbar_title") != to:
		return t.lost()
	case just[actions.Tap](t) && slices.ContainsFunc(t.all("sent"), named):
		return t.finish("%s is sent to %s.", "%s 已发给%s。", name, to)
	}
	return t.tap("photos", "This button opens the picker.", "这个按钮会打开相册。")
}

// attached returns the name of the first file that the run was given, or "".
func (t turn) attached() string {
	for _, past := range t.History {
		if m := match(`(?:user's file |用户的文件)“(.+)”`, past.Feedback); m != nil {
			return m[1]
		}
	}
	return ""
}

// exportGoal signs in as any errand does, and exports from the account's page.
func exportGoal(task string) (goal, bool) {
	return goal{stock.BankPackage, func(t turn) Move {
		switch {
		case t.has("exported"):
			return t.finish("The statement is exported.", "账单已导出。")
		case t.has("export"):
			return t.tap("export", "This saves the statement as a file.", "这里可以把账单保存成文件。")
		}
		return errand{user: User, statement: true}.next(t)
	}}, matches(`(?i)export.*statement|导出.*(账单|流水)`, task)
}
