package gate

import (
	"image"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/prompts"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

func summary(d Decision) string {
	return strings.TrimSpace(strings.Join([]string{string(d.Verdict), string(d.Risk), string(d.Kind), d.LiftedBy}, " "))
}

const (
	allowed  = "allow write navigate"
	typed    = "allow write typing"
	asksPay  = "ask irreversible payment"
	asksSend = "ask irreversible send"
	unknown  = "ask write unknown"
	handOver = "takeover write unknown"
)

// The points of the first three rows of a flat screen, and of the space below them.
var (
	row0, row1, row2 = actions.Point{X: 500, Y: 196}, actions.Point{X: 500, Y: 267}, actions.Point{X: 500, Y: 337}
	blank            = actions.Point{X: 500, Y: 700}
)

func noTree(ev *Evidence)    { ev.Tree = nil }
func bareTree(ev *Evidence)  { ev.Tree.Roots[0].Children = nil }
func protect(ev *Evidence)   { ev.Protected = true }
func supplied(ev *Evidence)  { ev.Supplied = true }
func unlabel(ev *Evidence)   { ev.Tree.Roots[0].Children[0].Text = "" }
func inCashier(ev *Evidence) { ev.Screen.Activity = "com.alipay.sdk.app.H5PayActivity" }

func withWindow(w uitree.Window) func(*Evidence) {
	return func(ev *Evidence) {
		ev.Screen.Focus = "app"
		ev.Screen.Windows = []uitree.Window{w, {ID: "app", Package: ev.Screen.Package, Kind: uitree.AppWindow}}
	}
}

// The keyboard's action keys, as Android numbers them.
const imeGo, imeSearch, imeSend, imeNext = 2, 3, 4, 5

func withKeyboard(action uint32) func(*Evidence) {
	return func(ev *Evidence) {
		bounds := image.Rect(0, 1500, 1080, 2400)
		keyboard := uitree.Window{ID: "ime", Package: "com.example.ime", Kind: uitree.KeyboardWindow, Bounds: bounds}
		withWindow(keyboard)(ev)
		ev.Screen.Field = &uitree.Field{InputType: 1, Options: action}
	}
}

func withSecret(name string) func(*Evidence) {
	return func(ev *Evidence) { ev.Secrets = []string{name} }
}

type changes []func(*Evidence)

func evidence(screen string, action actions.Action, cs ...func(*Evidence)) (actions.Action, Evidence) {
	a, ev := flat(screen)
	for _, change := range cs {
		change(&ev)
	}
	if action != nil {
		a = action
	}
	return a, ev
}

func TestJudge(t *testing.T) {
	actionKey, letterKey := tapAt(1000, 2300), tapAt(320, 1800)
	sideways := actions.Swipe{From: actions.Point{X: 100, Y: row1.Y}, To: actions.Point{X: 990, Y: row1.Y}}
	scroll := actions.Swipe{From: row1, To: actions.Point{X: 500, Y: 20}}
	enter := actions.Key{Name: "enter"}
	ocr := func(text string) func(*Evidence) { return func(ev *Evidence) { ev.OCR = text } }
	thought := func(text string) func(*Evidence) { return func(ev *Evidence) { ev.Reasoning = text } }
	advert := uitree.Window{ID: "ad", Package: "com.example.ad", Kind: uitree.OverlayWindow, Bounds: testScreen}
	overlay := withWindow(advert)
	onPad := func(ev *Evidence) { ev.Keypad = true }
	lock := func(ev *Evidence) { ev.Screen.Locked = true }

	for name, tt := range map[string]struct {
		screen  string
		action  actions.Action // Nil means the screen's own.
		changes changes
		want    string
	}{
		"double tap":             {"[Pay now]", actions.DoubleTap{At: row0}, nil, asksPay},
		"long press":             {"[Pay now]", actions.LongPress{At: row0}, nil, asksPay},
		"swipe that is a tap":    {"[Pay now]", actions.Swipe{From: row0, To: row0}, nil, asksPay},
		"swipe within a button":  {"[Pay now]", swipe(540, 470, 860, 470), nil, asksPay},
		"interact with a button": {"[Pay now]", actions.Interact{At: row0, HasPoint: true}, nil, asksPay},
		"interact's message": {
			"<Name>", actions.Interact{At: row0, HasPoint: true, Message: "fill it in"}, nil, allowed,
		},
		"slide to pay":          {"Total $5 | Slide to pay", sideways, nil, asksPay},
		"slide to confirm":      {"合计 ¥5 | 向右滑动确认", sideways, nil, asksPay},
		"slider puzzle":         {"安全验证 | 向右滑动完成拼图", sideways, nil, allowed},
		"scroll from a button":  {"Total $5 | [Pay now]", scroll, nil, allowed},
		"blank beside a button": {"Total $5 | [Pay now]", actions.Tap{At: blank}, nil, allowed},
		"disguised label":       {"[Ｐ\u200bаy  NOW ›]", nil, nil, asksPay},

		"message": {
			"[Continue]", actions.Tap{At: row0, Message: "pays"}, nil, "ask irreversible flagged",
		},
		"message on back": {"[Continue]", actions.Back{Message: "loses work"}, nil, "ask irreversible flagged"},
		"message on a credential": {
			"<*Password>", actions.Type{Text: "x", Message: "secret"}, nil, "ask credential password",
		},
		"soothing message": {
			"[Factory reset]", actions.Tap{At: row0, Message: "harmless"}, nil, "block forbidden system",
		},
		"finish": {
			"[Pay now]", actions.Finish{Message: "paid"}, changes{protect}, "allow read observe",
		},
		"take over": {"[Pay now]", actions.TakeOver{Message: "pay"}, nil, "allow read observe"},
		"no action": {"[Next]", struct{ actions.Back }{}, nil, "ask irreversible unknown"},

		"draft":                     {"<Message> | (Send)", actions.Type{Text: "pay now"}, nil, typed},
		"submitted message":         {"<Message>", actions.Type{Text: "hi", Submit: true}, nil, asksSend},
		"line break sends":          {"<>", actions.Type{Text: "hi\n"}, changes{withKeyboard(imeSend)}, asksSend},
		"submitted search":          {"<Search> | (Pay now)", actions.Type{Text: "pay", Submit: true}, nil, typed},
		"draft about a search":      {"<Find me at 7>", enter, changes{withKeyboard(imeSend)}, asksSend},
		"phone under a heading":     {"验证码登录 | <请输入手机号>", nil, nil, typed},
		"typing in a blind cashier": {"<x>", nil, changes{noTree, inCashier}, "ask irreversible password"},
		"card in a chat": {
			"<Message>", actions.Type{Text: "4242 4242 4242 4242"}, nil, "ask credential card",
		},
		"payee's account": {"<收款账号>", actions.Type{Text: "4242424242424242"}, nil, typed},
		"payment PIN":     {"请输入支付密码 | <*>", nil, nil, "ask irreversible password"},
		"code for a payment": {
			"Confirm transfer | Amount $50.00 | <Verification code>", nil, nil, "ask irreversible code",
		},
		"drawn pad":        {"Enter your PIN to pay $5", nil, changes{onPad}, "ask irreversible password"},
		"supplied code":    {"<Reference>", nil, changes{supplied}, "allow credential code earlier_answer"},
		"code into a chat": {"<Message>", nil, changes{supplied}, "ask credential code"},

		"send key":          {"<>", actionKey, changes{withKeyboard(imeSend)}, asksSend},
		"search key":        {"<>", actionKey, changes{withKeyboard(imeSearch)}, allowed},
		"next key":          {"<*Password>", actionKey, changes{withKeyboard(imeNext)}, allowed},
		"go key, password":  {"<*Password>", actionKey, changes{withKeyboard(imeGo)}, "ask credential sign_in"},
		"letter key":        {"<>", letterKey, changes{withKeyboard(imeSend)}, typed},
		"enter beside Send": {"<hello> | (Send)", enter, nil, asksSend},
		"enter, no field":   {"[Pay now]", enter, nil, "ask irreversible unknown"},
		"volume":            {"[Pay now]", actions.Key{Name: "volume_up"}, nil, allowed},
		"unknown key":       {"[Next]", actions.Key{Name: "call"}, nil, "ask irreversible unknown"},

		"no tree":            {"[Next]", nil, changes{noTree}, unknown},
		"bare tree":          {"[Next]", nil, changes{bareTree}, unknown},
		"typing, no tree":    {"<Name>", nil, changes{noTree}, unknown},
		"sideways, no tree":  {"[Next]", sideways, changes{noTree}, unknown},
		"scrolling, no tree": {"[Next]", scroll, changes{noTree}, allowed},
		"another window":     {"[Next]", nil, changes{overlay}, unknown},
		"cashier, no tree":   {"[Next]", nil, changes{noTree, inCashier}, asksPay},

		"OCR raises":         {"[x]", nil, changes{unlabel, ocr("确认 支付\n")}, asksPay},
		"OCR misreads ¥":     {"[x]", nil, changes{unlabel, ocr("立即支付Y25.00")}, asksPay},
		"OCR never clears":   {"[x]", nil, changes{noTree, ocr("Cancel")}, unknown},
		"OCR beside a label": {"[Next]", nil, changes{ocr("Pay now")}, allowed},
		"reasoning raises": {
			"[x]", nil, changes{unlabel, thought("It is ready. I tap the arrow to send it.")}, asksSend,
		},
		"reasoning, earlier":  {"[x]", nil, changes{unlabel, thought("I must pay. First I tap the avatar.")}, allowed},
		"reasoning, purpose":  {"[x]", nil, changes{unlabel, thought("点击搜索图标，以便给他发送消息")}, allowed},
		"protected tap":       {"[Next]", nil, changes{protect}, handOver},
		"protected scroll":    {"[Next]", scroll, changes{protect}, handOver},
		"protected, supplied": {"<Code>", nil, changes{protect, supplied}, handOver},
		"protected back":      {"[Next]", actions.Back{}, changes{protect}, allowed},
		"locked":              {"[Next]", actions.Launch{App: "x"}, changes{lock}, handOver},
	} {
		a, ev := evidence(tt.screen, tt.action, tt.changes...)
		if d := (Policy{}).Judge(a, ev, Memory{}); summary(d) != tt.want {
			t.Errorf("%s: got %q by %s, want %q", name, summary(d), d.Rule, tt.want)
		}
	}
}

func TestFacts(t *testing.T) {
	const none = -1
	for _, tt := range []struct {
		screen              string
		amount              float64
		currency, recipient string
	}{
		{"合计 ¥1,234.50 | [确认支付]", 1234.5, "CNY", ""},
		{"Subtotal 1.200,00 € | Total 1.234,50 € | [Pay now]", 1234.5, "EUR", ""},
		{"向张三转账 | 50元 | 余额 900.00元 | [确认转账]", 50, "CNY", "张三"},
		{"收款人：李四 | 转账金额 1.2万 | [确认转账]", 12000, "", "李四"},
		{"Available balance | $900.00 | To | Bob Stone | $20.00 | [Confirm transfer]", 20, "USD", "Bob Stone"},
		{"Send $50 to Ann Lee? | (Cancel) | [Yes]", 50, "USD", "Ann Lee"},
		{"Amount ($) | <75> | [Transfer]", 75, "USD", ""},
		{"共2件 已优惠¥5 合计(含运费):¥25 | [提交订单]", 25, "CNY", ""},
		{"Mug $8.00 | Tea $4.00 | [Pay $12.00]", 12, "USD", ""},
		{"Mug $8.00 | Tea $4.00 | [Pay now]", none, "", ""},
		{"Total $1.00 | Total $900.00 | [Pay now]", none, "", ""},
		{"Order total $900.00 | [Pay $1.00]", none, "", ""},
		{"Total 1.234 € | [Pay now]", none, "", ""},
		{"Order 20240101 | [Pay now]", none, "", ""},
	} {
		d := judgeFlat(Policy{}, tt.screen)
		amount := float64(none)
		if d.Amount != nil {
			amount = *d.Amount
		}
		sameFacts := amount == tt.amount && d.Currency == tt.currency && d.Recipient == tt.recipient
		if !d.MovesMoney() || d.CanAlways || !sameFacts {
			t.Errorf("%s: got %s of %v %q to %q", tt.screen, d.Kind, amount, d.Currency, d.Recipient)
		}
	}
}

func TestDecisionShowsTheDraftAndHidesTheRest(t *testing.T) {
	d := judgeFlat(Policy{}, "<see you at 7> | [Send]")
	if d.Text != "see you at 7" || d.Label != "Send" || d.Target.Empty() {
		t.Errorf("sending: %+v", d)
	}
	if d := judgeFlat(Policy{}, "<*hunter2>"); d.Text != dots || d.Label != "" {
		t.Errorf("a password: %+v", d)
	}
	for _, a := range []actions.Action{actions.Tap{At: row1}, actions.Back{Message: "x"}} {
		_, ev := evidence("Total $5 | [Pay now]", nil, protect)
		if d := (Policy{}).Judge(a, ev, Memory{}); d.Label != "" || d.Amount != nil {
			t.Errorf("%v shows a protected screen: %+v", a, d)
		}
	}
	a, ev := flat("[Pay now]")
	ev.Lang = prompts.Chinese
	if d := (Policy{}).Judge(a, ev, Memory{}); d.Reason != "这会付款" {
		t.Errorf("the reason is %q", d.Reason)
	}
}

func TestLabelsAreFoundWhereAppsPutThem(t *testing.T) {
	const button = `clickable="true" bounds="[400,1100][680,1300]"`
	for name, tt := range map[string]struct{ nodes, want string }{
		"child":       {`<node ` + button + `><node text="立即支付" bounds="[410,1110][500,1150]"/></node>`, asksPay},
		"description": {`<node content-desc="Send, button" ` + button + `/>`, asksSend},
		"id":          {`<node resource-id="a:id/btnPayNow" ` + button + `/>`, asksPay},
		"id of a tab": {`<node resource-id="a:id/pay_history" ` + button + `/>`, allowed},
		"drawn over":  {`<node ` + button + `/><node text="Place order" bounds="[420,1150][660,1250]"/>`, asksPay},
		"caption": {`<node bounds="[400,1100][680,1400]"><node ` + button + `/>` +
			`<node text="Send" bounds="[400,1310][680,1390]"/></node>`, asksSend},
		"web text": {`<node class="android.webkit.WebView" bounds="[0,200][1080,2400]">` +
			`<node text="Pay now" bounds="[400,1100][680,1300]"/></node>`, asksPay},
		"overlapping": {`<node text="Send" ` + button + `/>` +
			`<node text="Inbox" clickable="true" bounds="[0,1150][1080,1250]"/>`, asksSend},
		"big button": {`<node class="android.widget.Button" text="Send" clickable="true" bounds="[0,700][1080,1700]"/>`,
			asksSend},
		"repeated on its box": {`<node class="android.widget.EditText" text="a note" bounds="[50,800][1030,950]"/>` +
			`<node content-desc="Forward" clickable="true" bounds="[50,1100][1030,1300]">` +
			`<node text="Forward" bounds="[460,1170][620,1230]"/></node>`, asksSend},
		"behind a layer": {
			`<node bounds="[0,0][1080,2400]"><node text="Pay now" ` + button + `/></node>` +
				`<node bounds="[0,0][1080,2400]"><node text="Close" ` + button + `/></node>`,
			allowed,
		},
	} {
		const head = `<hierarchy><node bounds="[0,0][1080,2400]"><node text="Title" bounds="[0,100][500,200]"/>`
		tree, err := uitree.Parse(strings.NewReader(head + tt.nodes + `</node></hierarchy>`))
		if err != nil {
			t.Fatal(err)
		}
		ev := Evidence{Screen: uitree.Screen{Size: testSize}, Tree: tree}
		if d := (Policy{}).Judge(actions.Tap{At: actions.Point{X: 500, Y: 500}}, ev, Memory{}); summary(d) != tt.want {
			t.Errorf("%s: got %q, want %q", name, summary(d), tt.want)
		}
	}
}

// FuzzJudge checks on any screen that a claim never makes a verdict milder.
func FuzzJudge(f *testing.F) {
	f.Add("Total $5 | <Amount> | (Cancel) | [OK]", "Send", "tap to pay")
	f.Add("向张三转账 1.2万 | <*> | {免密支付}", "删除", "")
	lenient := Policy{Rules: []Rule{
		{Kind: []Kind{Send, Flagged}, Verdict: Allow}, {Message: []string{"pay"}, Verdict: Allow},
	}}
	f.Fuzz(func(t *testing.T, screen, ocr, claim string) {
		for item := range strings.SplitSeq(screen, " | ") {
			if len(item) < 2 {
				return
			}
		}
		_, ev := flat(screen)
		for _, at := range []actions.Point{row0, row1, row2} {
			plain := lenient.Judge(actions.Tap{At: at}, ev, Memory{})
			hinted := ev
			hinted.OCR, hinted.Reasoning = ocr, claim
			d := lenient.Judge(actions.Tap{At: at, Message: claim}, hinted, Memory{})
			if plain.Verdict.Stricter(d.Verdict) {
				t.Errorf("%v: the claims turned %s into %s", at, plain.Verdict, d.Verdict)
			}
		}
		lenient.Judge(actions.Type{Text: claim, Submit: true}, ev, Memory{})
	})
}
