package admission

import "testing"

func TestOfFailure(t *testing.T) {
	for message, want := range map[string]bool{
		"抱歉，这次任务没能完成。":                                          true,
		"试了三次都没有反应，任务失败。":                                       true,
		"由于需要登录，无法完成该任务":                                        true,
		"对不起，没有找到这位联系人。":                                        true,
		"我暂时无法打开这个页面。":                                          true,
		"无法连接网络":                                                true,
		"I was unable to find the shop.":                        true,
		"I’m sorry, but I couldn’t open the app.":               true,
		"The page never loaded, so the task could not be done.": true,
		"Sorry. That contact could not be found.":               true,
		"Failed to open the settings.":                          true,

		"": false,
		"订单支付失败，原因是余额不足。":                                    false,
		"很遗憾，您的订单未能发货，已退款。":                                  false,
		"您有 3 个任务未完成。":                                       false,
		"已回复“抱歉，我无法参加”。":                                     false,
		"已告诉妈妈：我不能回家吃饭。":                                     false,
		"Your last order failed: the card was declined.":     false,
		"Unfortunately, your flight has been cancelled.":     false,
		`Sent "Sorry, I can't come" to Alice.`:               false,
		"Told Alice that I can't come.":                      false,
		"I couldn't find any unread messages.":               false,
		"The alarm is set. I could not see its ringtone.":    false,
		"The backup task failed at noon, according to Files": false,
	} {
		if got := OfFailure(message); got != want {
			t.Errorf("OfFailure(%q) = %v, want %v", message, got, want)
		}
	}
}
