package gate

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

func mustParse(t *testing.T, text string) Policy {
	t.Helper()
	p, err := ParsePolicy("policy.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestTheManualsExamples(t *testing.T) {
	manual, err := os.ReadFile("../../docs/policy.md")
	if err != nil {
		t.Fatal(err)
	}
	var examples []Policy
	for _, m := range regexp.MustCompile("(?s)```yaml\r?\n(.*?)```").FindAllSubmatch(manual, -1) {
		p := mustParse(t, string(m[1]))
		var back Policy
		if data, _ := json.Marshal(p); json.Unmarshal(data, &back) != nil || !cmp.Equal(p, back) {
			t.Errorf("%s does not survive JSON", data)
		}
		examples = append(examples, p)
	}

	r := run{T: t, policy: examples[0]}
	r.policy.Yes = true
	r.step("ask", Yes, "[Pay now]", nil)
	r.step("ask", Yes, "[Confirm transfer]", nil)
	r.step("ask", Yes, "请输入支付密码 | <*>", nil)
	r.step("notify", "", "<Verification code>", nil)
	if d := r.step("countdown", "", "<*Password>", nil); d.Countdown != 5*time.Second {
		t.Errorf("the countdown is %v", d.Countdown)
	}

	r = run{T: t, policy: examples[1]}
	r.step("ask", No, "金额 ¥50.01 | [确认转账]", nil)
	r.step("ask", No, "[确认转账]", nil, inApp("com.example.other"))
	r.step("ask", No, "合计 ¥5 | [确认支付]", nil)
	for _, payee := range []string{"张三", "李四", "王五", "赵六"} {
		r.step("allow", "", "收款人："+payee+" | 金额 ¥50 | [确认转账]", nil)
		r.step("allow", "", "转账金额 ¥50 | 请输入支付密码 | <*>", nil)
	}
	r.step("ask", No, "金额 ¥1 | [确认转账]", nil)

	bank, secret := inApp("com.company.bank.test"), withSecret("TEST_PASSWORD")
	r = run{T: t, policy: examples[2]}
	r.step("allow trust", "", "<*Password>", nil, bank, secret)
	r.step("allow trust", "", "[Pay now]", nil, bank)
	r.step("ask", No, "<*Password>", nil, inApp("com.company.bank.test2"), secret)
	r.step("ask", No, "<Message>", nil, bank, secret)
}

func TestRules(t *testing.T) {
	flag := func(message string) actions.Action { return actions.Tap{At: row0, Message: message} }
	for _, tt := range []struct {
		rules, screen string
		action        actions.Action
		want          Verdict
	}{
		{"{label: 开门, verdict: block}", "[遠端開門]", nil, Block},
		{"{label: 转账, verdict: block}", "[轉帳紀錄]", nil, Block},
		{"{label: open, verdict: block}", "[Reopen]", nil, Allow},
		{"{label: '/Open \\d+/', verdict: takeover}", "[open 12]", nil, TakeOver},
		{"{app: com.example.*, activity: '*.Main', verdict: ask}", "[Next]", nil, Ask},
		{"{kind: send, verdict: allow}, {kind: send, verdict: block}", "[Send]", nil, Allow},
		{"{risk: irreversible, verdict: notify}", "[Delete]", nil, Notify},
		{"{label: reset, verdict: allow}", "[Factory reset]", nil, Block},
		{"{kind: password, verdict: allow}", "Enter your payment PIN | <*>", nil, Ask},
		{"{kind: password, verdict: block}", "Enter your payment PIN | <*>", nil, Block},
		{"{message: safe, verdict: allow}", "[Next]", flag("safe"), Ask},
		{"{message: boss, verdict: block}, {kind: send, verdict: allow}", "[Send]", flag("to the boss"), Block},
		{"{min_amount: 100, verdict: block}", "[Pay now]", nil, Block},
		{"{min_amount: 100, verdict: block}", "[Pay $99]", nil, Ask},
		{"{min_amount: 100, verdict: block}", "[Next]", nil, Allow},
		{"{max_amount: 50, currency: ¥, verdict: allow}", "[Pay $5]", nil, Ask},
		{"{max_amount: 50, currency: usd, verdict: allow}", "[Pay $5]", nil, Allow},
		{"{verdict: block}", "[Next]", actions.Back{}, Allow},
		{"{verdict: block}", "[Next]", actions.Finish{}, Allow},
	} {
		a, ev := evidence(tt.screen, tt.action)
		if d := mustParse(t, "rules: ["+tt.rules+"]").Judge(a, ev, Memory{}); d.Verdict != tt.want {
			t.Errorf("%s on %s: got %s, want %s", tt.rules, tt.screen, d.Verdict, tt.want)
		}
	}
}

func TestAnUnreadAmountFillsTheTotal(t *testing.T) {
	r := run{T: t, policy: mustParse(t, "rules: [{max_total: 0.3, verdict: allow}]")}
	r.step("allow", "", "[Pay $0.10]", nil)
	r.step("allow", "", "[Pay $0.20]", nil)
	r.step("allow", "", "[Pay €0.20]", nil)
	r.step("ask", Yes, "[Pay now]", nil)
	r.step("ask", Yes, "[Pay €0.01]", nil)
}

func TestTrust(t *testing.T) {
	pin := strings.Repeat("ab", 32)
	signed := func(by string) func(*Evidence) {
		return func(ev *Evidence) { ev.Signers = map[string][]string{testApp: {by}} }
	}
	r := run{
		T: t,
		policy: mustParse(
			t,
			"trusted: ["+testApp+", {package: "+testApp+", sha256: '"+strings.Repeat("AB:", 31)+"AB'}]",
		),
	}
	r.step("allow trust", "", "[Send]", nil, signed(pin))
	r.step("ask", Yes, "[Send]", nil, signed(strings.Repeat("cd", 32)))
	r.step("ask", Yes, "[Send]", nil)
	r.step("takeover", "", "[Send]", nil, signed(pin), protect)
	r.step(
		"ask",
		Yes,
		"[Send]",
		nil,
		signed(pin),
		withWindow(uitree.Window{ID: "ad", Kind: uitree.OverlayWindow, Bounds: testScreen}),
	)

	r = run{
		T: t,
		policy: mustParse(
			t,
			"trusted: [{package: "+testApp+", credentials: true, see: true, permissions: android.permission.CAMERA}]",
		),
	}
	r.step("allow trust", "", "<*Password>", nil, protect)
	r.step("ask", Yes, "Enter your payment PIN | <*>", nil)
	r.step("ask", Yes, "[Send]", nil, protect)
	r.step("allow trust", "", "<x>", nil, protect, noTree, supplied)
	r.step("takeover", "", "<x>", nil, protect, noTree)
	r.step("takeover", "", "[x]", nil, protect, noTree)

	over := func(pkg string) func(*Evidence) {
		return func(ev *Evidence) {
			ev.Screen.Package, ev.Screen.Focus = "com.android.permissioncontroller", "dialog"
			ev.Screen.Windows = []uitree.Window{
				{
					ID:      "dialog",
					Package: ev.Screen.Package,
					Kind:    uitree.AppWindow,
				},
				{ID: "app", Package: pkg, Kind: uitree.AppWindow},
			}
		}
	}
	r.step("allow trust", "", "Allow Bank to take pictures and record video? | [Allow]", nil, over(testApp))
	r.step("ask", Yes, "Allow Bank to take pictures and record video? | [Allow]", nil, over("com.example.other"))
	r.step("ask", Yes, "Allow Camera Bank to access your contacts? | [Allow]", nil, over(testApp))
}

func TestOnlyApps(t *testing.T) {
	other := inApp("com.example.other")
	launch := func(pkg string) func(*Evidence) { return func(ev *Evidence) { ev.Launch = pkg } }
	r := run{T: t, policy: Policy{OnlyApps: []string{testApp}, Yes: true}}
	r.step("block", "", "[Next]", nil, other)
	r.step("block", "", "[Next]", actions.Launch{App: "x"}, launch("com.example.other"))
	r.step("allow", "", "[Next]", actions.Launch{App: "x"}, launch(testApp), other)
	r.step("allow", "", "[Next]", actions.Home{}, other)
	r.step("allow", "", "[Next]", nil, other, func(ev *Evidence) { ev.Screen.Home = true })
	r.step("allow", "", "<Name>", actions.Tap{At: blank}, withKeyboard(imeNext))
}

func TestSecretsStayWhereTheyBelong(t *testing.T) {
	other, pass, user := inApp("com.example.other"), withSecret("PASS"), withSecret("USER")
	r := run{T: t, policy: mustParse(t, `
yes: true
rules: [{kind: typing, verdict: allow}]
secrets: {USER: {apps: com.example.app, fields: [user name]}}`)}
	r.step("allow yes", "", "<*Password>", nil, pass)
	r.step("allow yes", "", "User name | <>", nil, user)
	r.step("ask", Yes, "<*Password>", nil, pass, other)
	r.step("ask", Yes, "<*Password>", nil, pass, other)
	r.step("ask", Yes, "<Search>", nil, pass)
	r.step("ask", Yes, "<*Password>", nil, user)
	r.step("ask", Yes, "User name | <>", nil, user, other)
}

func TestMistakesInAFileAreLocated(t *testing.T) {
	for text, want := range map[string]string{
		"rule: []":                                       `1:1: unknown key "rule": did you mean "rules"?`,
		"version: 2\nfuture: 1":                          "1:10: this phoneagent reads version 1",
		"rules:\n- kind: payment":                        "2:3: this rule has no verdict",
		"rules:\n- verdict: allow":                       "2:3: this rule would let everything through",
		"rules:\n- {kind: [send, pament], verdict: ask}": `2:17: unknown kind "pament": did you mean "payment"?`,
		"rules:\n- {label: /(/, verdict: ask}":           "2:11: error parsing regexp",
		"rules:\n- {max_amount: -1, verdict: ask}":       "2:16: max_amount must be",
		"rules:\n- {risk: forbidden, verdict: allow}":    "no rule can allow",
		"rules:\n- {countdown: 5, verdict: countdown}":   "2:15: countdown cannot be",
		"rules:\n- {label: a, match: b, verdict: ask}":   `2:21: label does not match "b"`,
		"rules:\n- {app: 微信, verdict: block}":            "is not a package",
		"trusted: [com.bank.*]":                          "1:11: \"com.bank.*\" is not a package",
		"trusted: [{package: a.b, sha256: 12}]":          "1:34: sha256 takes 64",
		"trusted: [{package: a.b, permissions: camra}]":  `did you mean "camera"`,
		"max_irreversible: -1":                           "1:19: the quota cannot be negative",
		"hooks: {before: [[]]}":                          "a hook has no command",
	} {
		if _, err := ParsePolicy("p.yaml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestABlankThatLoosensIsAMistake(t *testing.T) {
	const rule = "rules:\n- kind: payment\n  verdict: allow\n  "
	for text, line := range map[string]string{
		rule + "max_amount:":                      "4",
		rule + "max_total: # Fill in.\n  name: a": "4",
		rule + "app: []":                          "4",
		rule + "app:\n- verdict: block":           "4",
		rule + "label: ~":                         "4",
		rule + "label: ' '":                       "4",
		rule + "currency: ''":                     "4",
		rule + "message:":                         "4",
		"rules:\n- {verdict: ask, app: []}\n- {kind: payment, verdict: block}": "2",
		"version: 1\nonly_apps:\nyes: true":                                    "2",
		"trusted:\n- package: a.b\n  sha256:":                                  "3",
		"secrets:\n  PIN:\n    apps: []":                                       "3",
	} {
		_, err := ParsePolicy("p", []byte(text))
		if err == nil || !strings.HasPrefix(err.Error(), "p:"+line+":") || !strings.Contains(err.Error(), "is blank") {
			t.Errorf("%q: got %v, want a blank on line %s", text, err, line)
		}
	}
	for _, harmless := range []string{
		"rules:\ntrusted: []\nsecrets:\nhooks:\n  before:\nmax_irreversible:\nyes:",
		rule + "name:\n  reason:\n  countdown:\n  match: []",
		"rules:\n- {kind: payment, max_amount: ~, app: [], verdict: block}",
		"secrets:\n  PIN:\n  CODE: {fields: []}",
		"trusted: [a.b, {package: a.c, permissions: [], see: ~}]",
	} {
		mustParse(t, harmless)
	}
}

func FuzzParsePolicy(f *testing.F) {
	f.Add("rules: [{kind: payment, label: [/a+/], max_amount: 5, verdict: allow}]\ntrusted: [a.b]")
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := ParsePolicy("p", []byte(text)); err == nil && judgeFlat(p, "[Factory reset]").Verdict != Block {
			t.Error("the policy lifts a forbidden action")
		}
	})
}
