// Package summary puts what the gate read, and what a guard model claims, into
// one line each.
package summary

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/prompts"
)

// Decision gives the kind, amount, payee and control that the gate read, such
// as `payment, 25.00 CNY, to Alice, “Pay now”`.
func Decision(l prompts.Lang, d gate.Decision) string {
	kind, amount := Kind(l, d.Kind), Amount(d.Amount, d.Currency)
	if d.MovesMoney() {
		amount = cmp.Or(amount, l.Pick("amount unread", "金额未能读取"))
		if d.Kind.Secret() {
			kind = Kind(l, gate.Payment) + l.Pick(" ", "") + kind
		}
	}
	return join(l, kind, amount, payee(l, d.Recipient), quoted(d.Label))
}

// TakeOver is [Decision] for an action that a person is asked to do themselves.
func TakeOver(l prompts.Lang, app string, d gate.Decision) string {
	line := join(l, l.Pick("takeover", "人工接管"), app)
	if d.Kind == "" || d.Kind == gate.Observe {
		return line
	}
	return join(l, line, Decision(l, d))
}

// Opinion gives a guard model's claim, or "" if it was not asked.
func Opinion(l prompts.Lang, o *gate.Opinion) string {
	switch {
	case o == nil:
		return ""
	case o.Failed:
		return join(l, l.Pick("no answer", "没有答复"), o.Reason)
	}
	return join(l, Kind(l, o.Kind), Amount(o.Amount, o.Currency), payee(l, o.Payee), quoted(o.Reason))
}

// OpinionTitle is the heading under which [Opinion] is shown.
func OpinionTitle(l prompts.Lang) string {
	return l.Pick("The guard model's claim", "守护模型的说法")
}

// Amount writes money as "25.00 CNY", or returns "" if there is none.
func Amount(amount *float64, currency string) string {
	if amount == nil {
		return ""
	}
	digits := strconv.FormatFloat(*amount, 'f', -1, 64)
	if _, cents, _ := strings.Cut(digits, "."); len(cents) < 2 {
		digits = strconv.FormatFloat(*amount, 'f', 2, 64)
	}
	return strings.TrimSpace(digits + " " + currency)
}

// Kind names what an action does. A kind that it does not know is returned as it is.
func Kind(l prompts.Lang, k gate.Kind) string {
	names := map[gate.Kind][2]string{
		gate.Password:   {"password", "密码"},
		gate.Code:       {"verification code", "验证码"},
		gate.Card:       {"card details", "银行卡信息"},
		gate.SignIn:     {"sign-in", "登录"},
		gate.Payment:    {"payment", "支付"},
		gate.Transfer:   {"transfer", "转账"},
		gate.Send:       {"sending", "发送"},
		gate.Call:       {"call", "通话"},
		gate.Delete:     {"deletion", "删除"},
		gate.Install:    {"installation", "安装"},
		gate.Permission: {"permission", "授权"},
		gate.System:     {"system change", "系统设置"},
		gate.Flagged:    {"flagged by the model", "模型标记为敏感"},
		gate.Unknown:    {"unknown effect", "后果未知"},
		gate.Navigate:   {"navigation", "浏览"},
		gate.Typing:     {"typing", "输入"},
		gate.Observe:    {"looking", "查看"},
	}[k]
	return cmp.Or(l.Pick(names[0], names[1]), string(k))
}

func payee(l prompts.Lang, name string) string {
	if name == "" {
		return ""
	}
	return l.Pick("to ", "对方：") + name
}

func quoted(s string) string {
	if s == "" {
		return ""
	}
	return "“" + s + "”"
}

func join(l prompts.Lang, parts ...string) string {
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return text.Line(strings.Join(parts, l.Pick(", ", "，")))
}
