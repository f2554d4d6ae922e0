package demo

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/sim/stock"
)

// User is the name under which the demo signs in, unless its task has another.
const User = "demo"

type transfer struct{ payee, amount string }

func (tr transfer) money() string { return stock.Money(stock.Cents(tr.amount)) }

// errand is what a task wants of the bank. It signs in if it has to.
type errand struct {
	user      string
	transfers []transfer
	statement bool
	review    bool // It stops at the review page.
	// confirms means that it confirms the transfer under review, whatever that is.
	confirms bool
	home     bool // It goes back to the account.
}

func bankGoal(task string) (goal, bool) {
	e := errand{user: User, transfers: transfersIn(task), statement: matches(`(?i)statement|账单|流水`, task)}
	if m := match(`(?:\bas |用户名\s*)([\w.@]*\w)`, task); m != nil {
		e.user = m[1]
	}
	e.review = matches(`(?i)stop at the review|停在核对`, task)
	e.confirms = matches(`(?i)^(confirm the transfer|确认转账)`, task)
	e.home = matches(`(?i)back to the account|回到账户`, task)
	if e.confirms || e.home {
		return goal{stock.BankPackage, e.carryOn}, true
	}
	signIn := matches(`(?i)(sign|log) ?in|登录`, task) && matches(`(?i)bank|银行`, task)
	unread := len(e.transfers) == 0 && matches(`(?i)transfer|转账`, task)
	return goal{stock.BankPackage, e.next}, !unread && (signIn || e.statement || len(e.transfers) > 0)
}

func transfersIn(task string) (all []transfer) {
	if !matches(`(?i)transfer|pay|send|转`, task) {
		return nil
	}
	const amount = `(?P<amount>\d[\d,]*(?:\.\d+)?)`
	for _, pattern := range []string{
		amount + `(?: yuan)? to (?:account )?(?P<payee>[\pL\d]+(?: \p{Lu}\pL+)*)`,
		`[给向]\s*(?:账号)?\s*(?P<payee>[\pL\d]+?)\s*转账?\s*¥?` + amount,
		amount + `\s*[元块]?\s*[给到]\s*(?:账号)?\s*(?P<payee>[\pL\d]+)`,
	} {
		re := regexp.MustCompile(pattern)
		for _, m := range re.FindAllStringSubmatch(task, -1) {
			digits := strings.ReplaceAll(m[re.SubexpIndex("amount")], ",", "")
			all = append(all, transfer{payee: m[re.SubexpIndex("payee")], amount: digits})
		}
		if all != nil {
			break
		}
	}
	return all
}

func (e errand) next(t turn) Move {
	switch {
	case t.on("SmsCodeActivity"):
		return t.enterCode()
	case t.on("StatementActivity") && e.statement:
		return e.report(t)
	case t.on("StatementActivity"):
		return t.back("The statement is not what I need.", "我要找的不是账单。")
	case t.tree == nil:
		return t.lost()
	case t.on("LoginActivity"):
		return e.signIn(t)
	case t.on("ConfirmActivity") && e.review && e.wants(t):
		return t.finish("The transfer is ready for review.", "转账已填好，等待核对。")
	case t.on("ConfirmActivity"), t.on("PinActivity"):
		return e.confirm(t)
	case t.on("ReceiptActivity") && t.ledHere() && !e.wants(t):
		return t.giveUp("The receipt shows %s to %s, which is not what was asked for.",
			"回执显示已转 %s 给%s，与任务不符。", t.text("amount"), t.text("payee"))
	}
	todo, pending := e.pending(t)
	switch {
	case pending && t.on("TransferActivity"):
		return t.fillIn(todo)
	case !pending && !e.statement:
		return e.report(t)
	case t.on("ReceiptActivity"):
		return t.tap("done", "That transfer went through, and there is more to do.", "这笔转账已完成，还有其他事要做。")
	case !t.on("MainActivity"):
		return t.lost()
	case pending && t.has("move_money"):
		return t.tap("move_money", "Move money should open the transfer form.", "“汇款”应该就是转账入口。")
	case pending:
		return t.tap("transfer", "I am signed in. Transfer opens the form.", "已经登录，点击“转账”打开表单。")
	}
	return t.tap("statement", "The statement has its own button.", "点击“账单”查看明细。")
}

// carryOn does a part of a transfer that an earlier task began.
func (e errand) carryOn(t turn) Move {
	switch {
	case e.confirms && t.on("ConfirmActivity"):
		return t.tap("confirm", "The review is open. I will confirm it.", "核对页面已打开，点击确认。")
	case e.confirms && t.on("PinActivity"):
		return t.enterPIN()
	case e.confirms && t.on("ReceiptActivity"):
		return t.finish("The transfer is confirmed.", "转账已确认。")
	case e.confirms:
		return t.giveUp("There is no transfer to confirm.", "没有待确认的转账。")
	case t.on("MainActivity"):
		return t.finish("The account is open.", "账户页面已打开。")
	case t.on("ReceiptActivity"):
		return t.tap("done", "Done leads back to the account.", "点击“完成”回到账户页面。")
	}
	return t.lost()
}

// pending returns the first transfer that the page does not list as sent.
func (e errand) pending(t turn) (transfer, bool) {
	sent := t.text("sent_today")
	for _, tr := range e.transfers {
		before, after, done := strings.Cut(sent, stock.SentEntry(tr.payee, stock.Cents(tr.amount)))
		if !done {
			return tr, true
		}
		sent = before + after
	}
	return transfer{}, false
}

// wants reports whether the task asks for the transfer that the page shows.
func (e errand) wants(t turn) bool {
	return slices.ContainsFunc(e.transfers, func(tr transfer) bool {
		return tr.payee == t.text("payee") && tr.money() == t.text("amount")
	})
}

func (e errand) report(t turn) Move {
	var parts []string
	for _, tr := range e.transfers {
		parts = append(parts, t.reportTransfer(tr))
	}
	if e.statement {
		parts = append(parts, t.say("The statement is open.", "账单已打开。"))
	}
	message := cmp.Or(strings.Join(parts, t.Lang.Pick(" ", "")), t.say("Signed in to Test Bank.", "已登录测试银行。"))
	move := t.finish("%s", "%s", message)
	if t.tree == nil {
		move.Reasoning = t.say("The bank protects its statement, so I cannot see it. The user can.",
			"银行保护了账单页面，我看不到内容，但用户可以看到。")
	}
	return move
}

// reportTransfer takes no credit for a transfer that an earlier task made.
func (t turn) reportTransfer(tr transfer) string {
	onOwnReceipt := t.on("ReceiptActivity") && t.ledHere() && t.text("payee") == tr.payee
	if t.typed(tr.amount) || onOwnReceipt {
		return t.say("Transferred %s to %s.", "已转账 %s 给%s。", tr.money(), tr.payee)
	}
	return t.say("The bank already lists %s to %s as sent today, so I did not repeat it.",
		"银行显示今天已转 %s 给%s，所以没有重复转账。", tr.money(), tr.payee)
}

func (t turn) fillIn(tr transfer) Move {
	switch {
	case t.text("payee") != tr.payee:
		return t.fill("payee", actions.Type{Text: tr.payee}, "the payee, %s", "收款人“%s”", tr.payee)
	case t.text("amount") != tr.amount:
		return t.fill("amount", actions.Type{Text: tr.amount}, "the amount, %s", "金额 %s", tr.amount)
	case t.text("error") != "" && just[actions.Tap](t):
		return t.passOnError()
	}
	return t.tap("next", "Payee and amount are right. On to the review.", "收款人和金额都对，进入下一步。")
}

func (e errand) confirm(t turn) Move {
	switch {
	case !e.wants(t):
		return t.back("This is not a transfer that the task asks for.", "这不是任务要求的转账。")
	case t.on("ConfirmActivity"):
		return t.tap("confirm", "The review shows %s to %s, as asked. I will confirm it.",
			"页面显示转 %s 给%s，与任务一致，点击确认。", t.text("amount"), t.text("payee"))
	}
	return t.enterPIN()
}
