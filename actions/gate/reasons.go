package gate

import "fmt"

// The reasons that come from the policy and the run, and not from the screen.
var (
	sayBoth        = wording{"%s, and %s", "%s，且%s"}
	sayYourRule    = wording{"%s (your rule %s)", "%s（你的规则 %s）"}
	sayOutOfBounds = wording{"%s is not among the apps allowed by --only-app", "%s 不在 --only-app 允许的应用之内"}
	sayQuotaSpent  = wording{
		"the run's quota of %d irreversible actions is spent: raise --max-irreversible",
		"本次运行的 %d 次不可撤销操作额度已用完：可调高 --max-irreversible",
	}

	sayMisplacedCode   = wording{"a code does not belong in this field", "验证码不应输入到此处"}
	sayMisplacedSecret = wording{"the secret %s does not belong in this app or field", "机密 %s 不属于此应用或输入框"}

	sayRefusedEarlier = wording{"a similar action was refused earlier", "此前已拒绝过类似操作"}
	sayMaybeDone      = wording{"a similar action may already have been done", "类似操作可能已经执行过"}
	sayUnreadRefused  = wording{
		"this screen cannot be read, and going on unchecked was refused earlier",
		"无法读取此界面，且此前已拒绝在保护减弱时继续",
	}

	sayPaid      = wording{"the same amount was already paid at step %d", "第 %d 步已支付过相同的金额"}
	sayMaybePaid = wording{"the same amount may already have been paid at step %d", "第 %d 步可能已支付过相同的金额"}
	sayPayAgain  = wording{
		"%s; paying again takes a person's own yes, or a policy rule that names repeated-payment",
		"%s；再次支付需要有人亲自确认，或在策略中添加指明 repeated-payment 的规则",
	}
)

// say fills in a wording, in the evidence's language.
func (t *trial) say(w wording, args ...any) string { return fmt.Sprintf(w.in(t.ev.Lang), args...) }
