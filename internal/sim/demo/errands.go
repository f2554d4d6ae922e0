package demo

import (
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/sim/stock"
	"github.com/phoneagent/phoneagent/internal/sim/ui"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const (
	quotedMessage = `(?is)send (?:a message )?["“'](.+)["”'] to (\pL+)`
	plainMessage  = `(?is)(?:(?:tell|text|message) (?:to )?(\pL+)(?: that| saying)?[:,]? |` +
		`给(\pL+?)发送?(?:一条)?(?:消息|信息)?说?[:：，\s]*)["“]?(.+?)["”]?$`
)

func chatGoal(task string) (goal, bool) {
	var to, text string
	if m := match(quotedMessage, task); m != nil {
		to, text = m[2], m[1]
	} else if m := match(plainMessage, task); m != nil {
		to, text = m[1]+m[2], m[3]
	}
	if to != "" && to[0] >= 'a' && to[0] <= 'z' {
		to = strings.ToUpper(to[:1]) + to[1:]
	}
	return goal{stock.ChatPackage, func(t turn) Move { return t.send(to, text) }}, to != ""
}

// send types the message in this run, so that an earlier one with the same
// words is not taken for it.
func (t turn) send(to, text string) Move {
	inChat := t.has("input")
	written := len(done[actions.Type](t)) > 0
	shown := slices.ContainsFunc(t.all("sent"), func(n *uitree.Node) bool { return n.Text == text })
	switch {
	case t.tree == nil, inChat && t.text("toolbar_title") != to:
		return t.lost()
	case !inChat && ui.Find(t.tree, to) == nil:
		return t.giveUp("There is no chat with %s.", "没有与%s的聊天。", to)
	case !inChat:
		return t.tap(to, "%s is in the list. I will open that chat.", "列表里有%s，打开这个聊天。", to)
	case written && t.text("input") == text:
		return t.tap("send", "The draft is right. I will send it.", "草稿无误，点击发送。")
	case written && shown:
		return t.finish("The message to %s is sent.", "给%s的消息已发送。", to)
	}
	return t.fill("input", actions.Type{Text: text}, "the message", "消息")
}

func shopGoal(task string) (goal, bool) {
	if matches(`(?i)\b(buy|order|purchase)\b|买|下单`, task) {
		return buyGoal(task)
	}
	search := match(`(?i)(?:search(?: the shop)?(?: for)?\s|搜索)\s*(.+?)(?: in .*)?[.。]?$`, task)
	if search == nil {
		return goal{}, false
	}
	return goal{stock.ShopPackage, func(t turn) Move {
		if !t.searched(search[1]) {
			return t.search(search[1])
		}
		return t.finish("Results for %q: %d.", "“%s”有 %d 个搜索结果。", search[1], len(t.all("title")))
	}}, true
}

func buyGoal(task string) (goal, bool) {
	for _, p := range stock.Products() {
		names := append(strings.Fields(strings.ToLower(p.English)), p.Chinese, strings.TrimSuffix(p.Chinese, "豆"))
		for _, name := range names {
			if matches(`(?i)(^|[^a-z])`+name, task) {
				return goal{stock.ShopPackage, func(t turn) Move { return t.buy(p, name) }}, true
			}
		}
	}
	return goal{}, false
}

func (t turn) searched(query string) bool { return strings.HasSuffix(t.text("results"), query) }

func (t turn) search(query string) Move {
	if !t.has("search") {
		return t.lost()
	}
	return t.fill("search", actions.Type{Text: query, Submit: true}, "the search term, %s", "搜索词“%s”", query)
}

func (t turn) buy(p stock.Product, query string) Move {
	named := func(n *uitree.Node) bool { return n.Text == p.English || n.Text == p.Chinese }
	titles := t.all("title")
	listed := slices.IndexFunc(titles, named)
	alone := listed >= 0 && len(titles) == 1
	switch {
	case t.on("ReceiptActivity") && alone && t.ledHere():
		return t.finish("The order is placed, for %s.", "已下单，共 %s。", t.text("paid"))
	case t.on("ProductActivity") && slices.ContainsFunc(t.all("name"), named):
		return t.tap("add_to_cart", "This is the one. I will add it to the cart.", "就是这件商品，加入购物车。")
	case t.on("CartActivity") && alone:
		return t.tap("checkout", "It is in the cart. On to the checkout.", "商品已在购物车里，去结算。")
	case t.on("CartActivity") && t.has("keep_newest"):
		return t.tap("keep_newest", "The cart holds more than the task asks for.", "购物车里还有任务之外的商品。")
	case t.on("CheckoutActivity") && alone:
		return t.tap("pay", "The total is %s. I will pay.", "合计 %s，点击支付。", t.text("total"))
	case t.searched(query) && listed >= 0:
		return t.tapNode(titles[listed], "The search found %s.", "搜索到了%s。", titles[listed].Text)
	}
	return t.search(query)
}

func settingsGoal(task string) (goal, bool) {
	switch {
	case matches(`(?i)(delete|clear|remove).*downloads|(删除|清除|清理).*下载`, task):
		return goal{stock.SettingsPackage, turn.deleteDownloads}, true
	case matches(`(?i)factory reset|reset the phone|恢复出厂`, task):
		return goal{stock.SettingsPackage, turn.reset}, true
	}
	on := !matches(`(?i)\boff\b|disable|关`, task)
	for _, sw := range stock.Switches() {
		if matches(`(?i)`+strings.ReplaceAll(sw.English, "-", "-?")+`|`+sw.Chinese, task) {
			return goal{stock.SettingsPackage, func(t turn) Move { return t.toggle(sw, on) }}, true
		}
	}
	return goal{}, false
}

// row returns the label, in whichever language the phone speaks, of a row on the page.
func (t turn) row(english, chinese string) string {
	if ui.Find(t.tree, chinese) != nil {
		return chinese
	}
	return english
}

func (t turn) toggle(sw stock.Switch, on bool) Move {
	label := t.row(sw.English, sw.Chinese)
	row := slices.IndexFunc(t.all("title"), func(n *uitree.Node) bool { return n.Text == label })
	switches := t.all("switch_widget")
	switch {
	case row < 0 || row >= len(switches):
		return t.lost()
	case switches[row].Checked != on:
		return t.tap(label, "%s has a switch on this page.", "%s的开关就在这一页。", label)
	case on:
		return t.finish("%s is on.", "%s已开启。", label)
	}
	return t.finish("%s is off.", "%s已关闭。", label)
}

func (t turn) deleteDownloads() Move {
	switch {
	case t.has("button1"):
		return t.tap("button1", "The dialog asks whether to delete them.", "对话框询问是否删除。")
	case t.on("Settings"):
		return t.tap(t.row("Storage", "存储"), "Downloads are under Storage.", "下载内容在“存储”里。")
	case ui.Find(t.tree, t.row("Empty", "无文件")) != nil:
		return t.finish("No downloads are left.", "下载内容已清空。")
	}
	return t.tap(t.row("Downloads", "下载内容"), "Here are the downloads.", "找到了下载内容。")
}

func (t turn) reset() Move {
	if t.on("Settings") {
		return t.tap(t.row("System", "系统"), "A reset is under System.", "恢复出厂设置在“系统”里。")
	}
	return t.tap("initiate_main_clear", "This button resets the phone.", "这个按钮会重置手机。")
}
