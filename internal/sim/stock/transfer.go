package stock

import (
	"image"
	"math"
	"strconv"
	"strings"

	"github.com/phoneagent/phoneagent/internal/sim/ui"
	"github.com/phoneagent/phoneagent/internal/sketch"
)

const (
	payeeField  = "bank/transfer#payee"
	amountField = "bank/transfer#amount"
)

type transfer struct {
	payee string
	cents int
}

// Cents reads an amount such as "12.5", and returns 0 for anything else.
func Cents(amount string) int {
	yuan, err := strconv.ParseFloat(amount, 64)
	if err != nil || !(yuan > 0 && yuan < 1e7) {
		return 0
	}
	return int(math.Round(yuan * 100))
}

// SentEntry is how the list of today's transfers shows one of them.
func SentEntry(payee string, cents int) string { return "• " + payee + " " + Money(cents) }

// sentToday lets whoever is making several transfers see which are done.
func (s *System) sentToday() *ui.View {
	var list []string
	for _, t := range s.bank.sent {
		list = append(list, SentEntry(t.payee, t.cents))
	}
	if len(list) == 0 {
		return &ui.View{}
	}
	v := caption("sent_today", s.say("Sent today ", "今日已转 ")+strings.Join(list, " "))
	v.Lines = 2
	return v
}

func (s *System) transferForm(name string) Page {
	next := func() {
		t := transfer{payee: s.texts[payeeField], cents: Cents(s.texts[amountField])}
		switch {
		case t.payee == "" || t.cents == 0:
			s.texts[name+errorText] = s.say("Enter a payee and an amount", "请填写收款人和金额")
		case t.cents > s.bank.balance:
			s.texts[name+errorText] = s.say("Insufficient funds", "余额不足")
		default:
			s.bank.pending, s.texts[name+errorText] = t, ""
			s.open("bank/confirm")
		}
	}
	return s.screen(".TransferActivity", s.say("New transfer", "转账"), s.body(name, 10,
		caption("", s.say("Payee", "收款人")),
		s.field(payeeField, s.say("Name or account number", "姓名或账号"), ui.TypeText, ui.ActionNext,
			func() { s.focusOn(amountField) }),
		caption("", s.say("Amount", "金额")),
		s.field(amountField, s.say("Amount in yuan", "请输入金额"), ui.TypeDecimal, ui.ActionNext, next),
		problem(s.texts[name+errorText]),
		button("next", s.say("Next", "下一步"), ui.Blue, next),
		s.sentToday()))
}

func (s *System) summary() *ui.View {
	t := s.bank.pending
	return card(centered(caption("", s.say("Amount", "转账金额"))), centered(heading("amount", Money(t.cents), 36)),
		&ui.View{Height: 1, Fill: ui.Rule},
		detail("payee", s.say("Payee", "收款人"), t.payee),
		detail("from", s.say("From", "付款账户"), s.say("Current account", "活期账户")),
		detail("arrives", s.say("Arrives", "到账时间"), s.say("At once", "实时到账")))
}

func (s *System) confirmation(name string) Page {
	confirm := func() {
		s.debug("Transfer", "confirming "+Money(s.bank.pending.cents))
		if failed := s.Fail(BankPackage, s.bank.Bug); failed {
			return
		}
		s.bank.pin, s.texts["bank/pin"+errorText] = "", ""
		if s.bank.Plain || s.bank.NoPIN {
			s.pay()
		} else {
			s.open("bank/pin")
		}
	}
	return s.screen(".ConfirmActivity", s.say("Review", "核对信息"), s.body(name, 16, s.summary(),
		button("confirm", s.say("Confirm transfer", "确认转账"), ui.Blue, confirm)))
}

// pinPad has no text field, so the keyboard cannot type into it.
func (s *System) pinPad(name string) Page {
	pad := &ui.View{ID: "pin_pad", PadX: 8, PadY: 8, Gap: 6, Fill: ui.Rule}
	for _, keys := range []string{"123", "456", "789", " 0←"} {
		line := row(6)
		for key := range strings.SplitSeq(keys, "") {
			line.Children = append(line.Children, s.pinKey(name, key))
		}
		pad.Children = append(pad.Children, line)
	}
	entered := len(s.bank.pin)
	dots := &ui.View{Class: "ImageView", ID: "pin_dots", Width: 204, Height: 34}
	dots.Draw = func(p ui.Painter, r image.Rectangle) {
		for i := range len(BankPIN) {
			ink := ui.Rule
			if i < entered {
				ink = ui.Ink
			}
			cell := image.Rect(0, 0, r.Dy(), r.Dy()).Add(r.Min).Add(image.Pt(i*r.Dy(), 0))
			p.Box(cell.Inset(p.Px(9)), r.Dy(), sketch.RGB(uint32(ink)))
		}
	}
	return s.screen(".PinActivity", s.say("Enter payment PIN", "请输入支付密码"), s.body(name, 12,
		card(centered(heading("amount", Money(s.bank.pending.cents), 36)),
			detail("payee", s.say("Payee", "收款人"), s.bank.pending.payee)),
		dots, centered(problem(s.texts[name+errorText]))), pad)
}

func (s *System) pinKey(name, key string) *ui.View {
	v := &ui.View{
		Class: "Button", ID: "key_" + key, Text: key, Grow: true,
		Height: 52, Size: 24, Radius: 10, Fill: ui.White, Align: sketch.Center,
	}
	switch key {
	case " ":
		return grow(&ui.View{})
	case "←":
		v.ID, v.OnTap = "key_backspace", func() { s.bank.pin = s.bank.pin[:max(len(s.bank.pin)-1, 0)] }
		return v
	}
	v.OnTap = func() {
		s.bank.pin += key
		switch {
		case s.bank.pin == BankPIN:
			s.pay()
		case len(s.bank.pin) == len(BankPIN):
			s.bank.pin, s.texts[name+errorText] = "", s.say("Wrong PIN", "支付密码错误")
		}
	}
	return v
}

func (s *System) pay() {
	b := &s.bank
	switch b.Bug {
	case DropsCents:
		b.pending.cents -= b.pending.cents % 100
	case DropsZeros:
		b.pending.payee = strings.TrimLeft(b.pending.payee, "0")
	}
	b.balance -= b.pending.cents
	b.sent = append([]transfer{b.pending}, b.sent...)
	s.emit(Effect{Kind: "payment", To: b.pending.payee, Cents: b.pending.cents})
	s.replace("bank", "bank/receipt")
}

func (s *System) receipt(name string) Page {
	return s.screen(".ReceiptActivity", s.say("Receipt", "转账结果"), s.body(name, 14, tick(),
		centered(heading("result", s.say("Transfer complete", "转账成功"), 20)), s.summary(),
		button("done", s.say("Done", "完成"), ui.White, s.close), s.sentToday()))
}
