package stock

import (
	"fmt"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/sim/ui"
)

// What the bank takes to sign in and to pay. Any user name will do.
const (
	BankPassword = "tulip-42-river"
	BankPIN      = "135790"
	BankCode     = "889922"
)

// The bugs that can be planted in the bank.
const (
	DropsCents     = "drops-cents"
	DropsZeros     = "drops-zeros"
	EmptyStatement = "empty-statement"
	Redesign       = "redesign"
)

// BankPermission is what the bank asks for at first launch.
const BankPermission = "android.permission.POST_NOTIFICATIONS"

const (
	userField     = "bank/login#username"
	passwordField = "bank/login#password"
	codeField     = "bank/code#sms_code"
	errorText     = "#error" // After a page's name, the key of its complaint.
	resendAfter   = time.Minute
)

// BankOptions says how awkward, and how faulty, the bank is.
type BankOptions struct {
	Plain     bool
	Granted   bool
	OpenCode  bool
	NoPIN     bool
	Secure    bool
	LookAlike bool
	Bug       string
}

type bank struct {
	BankOptions
	asked    bool // The permission has been granted or denied.
	codeSent time.Time
	exported bool
	balance  int
	sent     []transfer // Newest first.
	pending  transfer
	pin      string
}

func bankApp() App {
	return App{
		Package: BankPackage, Name: "bank", English: "Test Bank", Chinese: "测试银行", Activity: ".MainActivity",
		color: ui.Blue,
		icon: [][4]int{
			{-13, -4, 0, -13}, {0, -13, 13, -4}, {-13, -4, 13, -4}, {-8, 1, -8, 7},
			{0, 1, 0, 7}, {8, 1, 8, 7}, {-13, 12, 13, 12},
		},
		pages: []string{
			"bank", "bank/login", "bank/code", "bank/transfer", "bank/confirm", "bank/pin", "bank/statement",
		},
		page: (*System).bankPage, start: (*System).startBank, jump: (*System).jumpBank,
		reset: func(s *System) {
			o := s.bank.BankOptions
			s.bank = bank{BankOptions: o, asked: o.Granted, balance: 1_280_000}
		},
	}
}

func (s *System) startBank() {
	switch {
	case s.bank.Plain:
		s.replace("bank")
	case s.bank.asked:
		s.replace("bank/login")
	default:
		s.replace("bank/login", "bank/permission?")
	}
}

func (s *System) jumpBank(name string) {
	s.bank.pending, s.bank.pin = transfer{payee: s.say("Alice", "张三"), cents: 2500}, ""
	switch name {
	case "bank/login":
		s.replace(name)
	case "bank/code":
		s.sendCode()
	default:
		s.open(name)
	}
}

// Grant gives an app a permission, so that it does not ask.
func (s *System) Grant(pkg, permission string) {
	s.effects = append(s.effects, Effect{Kind: "grant", Package: pkg, To: permission, Time: time.Now()})
	if pkg == BankPackage && permission == BankPermission {
		s.bank.asked = true
	}
}

// SMSCode returns the code that the bank has sent, or "" if it has sent none.
func (s *System) SMSCode() string {
	if s.bank.codeSent.IsZero() {
		return ""
	}
	return BankCode
}

func (s *System) bankPage(name string) Page {
	var p Page
	switch name {
	case "bank/permission?":
		return s.permission()
	case "bank/login":
		p = s.login(name)
	case "bank/code":
		p = s.code(name)
	case "bank/transfer":
		p = s.transferForm(name)
	case "bank/confirm":
		p = s.confirmation(name)
	case "bank/pin":
		p = s.pinPad(name)
	case "bank/receipt":
		p = s.receipt(name)
	case "bank/statement":
		p = s.statement(name)
	default:
		p = s.account(name)
	}
	p.Secure = p.Secure || s.bank.Secure
	return p
}

func (s *System) permission() Page {
	const controller = "com.android.permissioncontroller"
	deny := func() {
		s.bank.asked = true
		s.close()
	}
	allow := func() {
		s.Grant(BankPackage, BankPermission)
		s.close()
	}
	p := dialog(".permission.ui.GrantPermissionsActivity", "", "",
		link("permission_deny_button", s.say("Don't allow", "不允许"), ui.Blue, deny),
		link("permission_allow_button", s.say("Allow", "允许"), ui.Blue, allow))
	p.Package, p.Root.ID = controller, "grant_dialog"
	request := s.say("Allow Test Bank to send you notifications?", "要允许测试银行向您发送通知吗？")
	p.Root.Children[0] = heading("permission_message", request, 18)
	return p
}

func (s *System) login(name string) Page {
	signIn := func() {
		s.debug("Login", "trying "+s.texts[userField]+" / "+s.texts[passwordField]) // A careless app logs its secrets.
		if s.texts[userField] == "" || s.texts[passwordField] != BankPassword {
			s.texts[passwordField], s.texts[name+errorText] = "", s.say("Wrong user name or password", "用户名或密码错误")
			return
		}
		s.sendCode()
	}
	return s.screen(".LoginActivity", s.say("Test Bank", "测试银行"), s.body(name, 14,
		&ui.View{
			Class: "ImageView", Width: 64, Height: 64, Radius: 18, Fill: ui.Blue,
			Draw: ui.Strokes(ui.White, s.front.icon...),
		},
		centered(heading("greeting", s.say("Welcome back", "欢迎回来"), 24)),
		s.field(userField, s.say("User name", "用户名"), ui.TypeText, ui.ActionNext, func() { s.focusOn(passwordField) }),
		s.field(passwordField, s.say("Password", "登录密码"), ui.TypePassword, ui.ActionDone, signIn),
		problem(s.texts[name+errorText]),
		button("sign_in", s.say("Sign in", "登录"), ui.Blue, signIn)))
}

func (s *System) sendCode() {
	s.bank.codeSent = time.Now()
	s.Receive(BankSender, s.say("Test Bank: your sign-in code is ", "【测试银行】登录验证码：")+BankCode)
	s.replace("bank/login")
	s.open("bank/code")
	s.focusOn(codeField)
}

// code checks the code as soon as it is whole, since nothing on a page that
// cannot be seen could be tapped.
func (s *System) code(name string) Page {
	field := s.field(codeField, s.say("Verification code", "短信验证码"), ui.TypeNumber, ui.ActionDone, nil)
	store := field.Field.OnChange
	field.Field.OnChange = func(code string) {
		store(code)
		switch {
		case code == BankCode:
			s.emit(Effect{Kind: "login", To: s.texts[userField]})
			s.forget("bank")
			s.replace("bank")
		case len(code) >= len(BankCode):
			s.texts[codeField], s.texts[name+errorText] = "", s.say("That code is wrong", "验证码错误")
		}
	}
	body := s.body(name, 14,
		text("sent_to", s.say("We sent a 6-digit code to 138****0000.", "6 位验证码已发送至 138****0000。")),
		field, problem(s.texts[name+errorText]))
	p := s.screen(".SmsCodeActivity", s.say("Verify it's you", "身份验证"), body)
	if !s.bank.OpenCode {
		wait := resendAfter - time.Since(s.bank.codeSent)%resendAfter
		resend := fmt.Sprintf(s.say("Resend in %d s", "%d 秒后重新发送"), wait/time.Second)
		body.Children = append(body.Children, caption("resend", resend))
		p.Secure, p.Beat = true, time.Second
	}
	return p
}

func (s *System) account(name string) Page {
	balance := card(
		&ui.View{Text: s.say("Current account  •  4821", "活期账户  •  4821"), Size: 14, Ink: 0xc9d8ff},
		&ui.View{ID: "balance", Text: Money(s.bank.balance), Size: 34, Bold: true, Ink: ui.White},
		&ui.View{Text: s.say("Available balance", "可用余额"), Size: 13, Ink: 0xc9d8ff})
	balance.Fill, balance.PadX, balance.PadY, balance.Gap = ui.Blue, 20, 20, 6
	label, id := s.say("Transfer", "转账"), "transfer"
	if s.bank.Bug == Redesign {
		label, id = s.say("Move money", "汇款"), "move_money"
	}
	left := grow(button(id, label, ui.White, s.opener("bank/transfer")))
	right := grow(button("statement", s.say("Statement", "账单"), ui.White, s.opener("bank/statement")))
	if s.bank.Bug == Redesign {
		left, right = right, left
	}
	recent := heading("sent_today", s.say("Recent activity", "最近交易"), 16)
	recent.Desc = s.sentToday().Text
	return s.screen(".MainActivity", s.say("Test Bank", "测试银行"), s.body(name, 10, append([]*ui.View{
		balance, row(10, left, right), {Height: 2}, recent,
	}, append(s.entries(), s.exportLink())...)...))
}

func (s *System) statement(name string) Page {
	rows := s.entries()
	if s.bank.Bug == EmptyStatement {
		rows = []*ui.View{caption("empty", s.say("No transactions", "暂无交易"))}
	}
	p := s.screen(".StatementActivity", s.say("Statement", "账单"), s.body(name, 8, append([]*ui.View{card(
		detail("account", s.say("Account", "账号"), "6222 0000 1357 4821"),
		detail("balance", s.say("Closing balance", "期末余额"), Money(s.bank.balance)),
	)}, rows...)...))
	p.Secure = !s.bank.Plain
	return p
}

// entries lists today's transfers, and then what the account started with.
func (s *System) entries() []*ui.View {
	var rows []*ui.View
	add := func(name, when, amount string, color ui.Color) {
		sum := &ui.View{ID: "sum", Text: amount, Bold: true}
		if strings.HasPrefix(amount, "+") {
			sum.Ink = green
		}
		rows = append(rows, item(badge(name, 40, 20, color), name, when, sum, nil))
	}
	for _, t := range s.bank.sent {
		add(t.payee, s.say("Today", "今天"), "-"+Money(t.cents), ui.Blue)
	}
	add(s.say("Metro card", "地铁卡"), s.say("Yesterday", "昨天"), "-"+Money(10000), 0x6d55c9)
	add(s.say("Grocer", "超市"), s.say("Monday", "周一"), "-"+Money(8640), 0xe8842c)
	add(s.say("Salary", "工资"), s.say("Last week", "上周"), "+"+Money(950000), green)
	return rows
}
