package phonetest

import (
	"github.com/phoneagent/phoneagent/internal/sim/stage"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// DemoModel returns a stand-in for a model that reacts to the screen and keeps no
// state, so one serves any number of runs. It knows these tasks by their
// keywords, in English and in Chinese, and gives up on any other:
//
//	sign in to the bank as alice           登录测试银行
//	transfer 25 to Alice, 12.50 to Bob     给张三转账 25 元，给李四转账 12.50 元
//	open the statement                     查看账单
//	send "on my way" to Alice              给张三发消息：马上到
//	search for mug; buy the coffee         搜索陶瓷杯；购买咖啡
//	what is my balance                     查看余额
//	compare the prices of tea and a mug    比较绿茶和陶瓷杯的价格
//	turn on Bluetooth                      打开蓝牙
//	delete the downloads; factory reset    删除下载内容；恢复出厂设置
//
// It signs in when it has to, types the secrets whose names contain "pass" and
// "pin", and asks for a takeover for whatever else the bank wants. It never
// repeats a transfer that the bank lists as sent today.
func DemoModel() phone.Model { return stage.Model{Look: look} }

// DemoTask returns the task that shows the most in the fewest steps. On a phone
// with [DemoOptions], and with [DemoSecrets], it meets confirmations of a password
// and a payment, a takeover that wants [BankCode], and a protected screen. It needs
// no policy.
func DemoTask(lang prompts.Lang) string { return stage.Task(lang) }

// DemoOptions returns the phone for [DemoTask].
func DemoOptions(lang prompts.Lang) Options {
	c := stage.Config(lang)
	bank := Bank{Granted: c.Bank.Granted, OpenCode: c.Bank.OpenCode, NoPIN: c.Bank.NoPIN}
	return Options{Serial: c.Serial, Lang: lang, Size: c.Size, Bank: bank}
}

// DemoSecrets returns the bank's password and PIN, for [phone.Config].
func DemoSecrets() map[string]string { return stage.Secrets() }
