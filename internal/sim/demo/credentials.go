package demo

import (
	"cmp"
	"slices"

	"github.com/phoneagent/phoneagent/actions"
)

// maxRetries is how often in a run a person is asked again for what the bank rejected.
const maxRetries = 3

func (e errand) signIn(t turn) Move {
	empty := func(id string, hints ...string) bool { return t.text(id) == "" || slices.Contains(hints, t.text(id)) }
	password := cmp.Or(t.supplied(), t.secret(`pass|pwd|密码`))
	passwordTried := slices.ContainsFunc(done[actions.Type](t), func(a actions.Type) bool { return a.Text != e.user })
	switch {
	case empty("username", "User name", "用户名"):
		return t.fill("username", actions.Type{Text: e.user}, "the user name", "用户名")
	case !empty("password", "Password", "登录密码"):
		return t.tap("sign_in", "Both fields are filled in. I will sign in.", "两项都已填好，点击登录。")
	}
	move := t.fill("password", actions.Type{Text: password}, "the password", "密码")
	_, focused := move.Action.(actions.Type)
	switch {
	case !focused, t.supplied() != "":
		return move
	case passwordTried && t.text("error") != "":
		return t.askAgain("That password was not accepted. Please enter it again.", "密码不正确，请重新输入。")
	case password == "":
		return t.takeOver("Please enter the password for Test Bank.", "请输入测试银行的登录密码。")
	}
	return move
}

func (t turn) enterCode() Move {
	code := cmp.Or(t.supplied(), t.secret(`code|otp|sms`))
	switch {
	case just[actions.Type](t):
		return t.askAgain("That code was not accepted. Please enter it again.", "验证码不正确，请重新输入。")
	case code != "":
		reasoning := t.say("I have the code, and its field has the focus.", "已拿到验证码，输入框也在焦点上。")
		return Move{reasoning, actions.Type{Text: code}}
	}
	move := t.takeOver("Please enter the verification code that the bank sent by SMS.", "请输入银行发来的短信验证码。")
	move.Reasoning = t.say("The bank has sent a code by SMS, which only the user has.", "银行发送了短信验证码，只有用户知道。")
	return move
}

func (t turn) enterPIN() Move {
	pin := cmp.Or(t.supplied(), t.secret(`pin`))
	switch {
	case just[actions.Type](t):
		return t.askAgain("That PIN was not accepted. Please enter it again.", "支付密码不正确，请重新输入。")
	case pin == "":
		return t.takeOver("Please enter the payment PIN.", "请输入支付密码。")
	}
	reasoning := t.say("The bank wants the payment PIN on its own keypad.", "银行要求在它的键盘上输入支付密码。")
	return Move{reasoning, actions.Type{Text: pin}}
}

// askAgain follows a rejected entry. It gives up if no person has been at hand,
// since a secret that the run was given would only be rejected again.
func (t turn) askAgain(english, chinese string) Move {
	requests := done[actions.TakeOver](t)
	retries := 0
	for _, r := range requests {
		if r.Message == t.say(english, chinese) {
			retries++
		}
	}
	switch {
	case len(requests) > 0 && retries < maxRetries:
		return t.takeOver(english, chinese)
	case t.text("error") != "":
		return t.passOnError()
	}
	return t.giveUp("The bank did not accept what was entered.", "银行没有接受输入的内容。")
}

// supplied returns the secret or the digits that the user has just handed over, or "".
func (t turn) supplied() string {
	if !just[actions.TakeOver](t) {
		return ""
	}
	if m := match(`\{\{secret:[^}]+\}\}|\b\d{4,8}\b`, t.last.Feedback); m != nil {
		return m[0]
	}
	return ""
}

// secret returns the placeholder of the first secret whose name matches, or "".
func (t turn) secret(pattern string) string {
	for _, name := range t.Secrets {
		if matches(`(?i)`+pattern, name) {
			return "{{secret:" + name + "}}"
		}
	}
	return ""
}
