package phone

import (
	"fmt"

	"github.com/phoneagent/phoneagent/phone/internal/secret"
	"github.com/phoneagent/phoneagent/prompts"
)

// phrase is a format string in each language.
type phrase struct{ english, chinese string }

func (p phrase) in(lang prompts.Lang, args ...any) string {
	return fmt.Sprintf(lang.Pick(p.english, p.chinese), args...)
}

func (s *Session) say(p phrase, args ...any) string { return p.in(s.cfg.Lang, args...) }

func (s *Session) warn(p phrase, args ...any) {
	s.events.send(Event{Kind: EventWarning, Text: s.vault.Mask(s.say(p, args...), secret.ForRecord)})
}

// What became of an action. The model reads these, and so do people.
var (
	sayDone     = phrase{"Done.", "已执行。"}
	sayWaited   = phrase{"Waited %v.", "已等待 %v。"}
	sayFailed   = phrase{"Failed, and nothing was done: %v", "失败，未执行任何操作：%v"}
	sayBadReply = phrase{"Error: %v. Answer with exactly one valid call.", "错误：%v。请只给出一个有效的调用。"}
	sayUnknown  = phrase{
		"It is unknown whether this reached the phone (%v). " +
			"Check the screen, and do not repeat it unless it clearly had no effect.",
		"无法确定此操作是否已送达手机（%v）。请先查看屏幕，除非确定没有生效，否则不要重复。",
	}
	sayCutOff  = phrase{"the run was cut off", "运行被中断"}
	sayBlocked = phrase{
		"Refused by the safety gate: %s. Do not try it in another way.",
		"安全闸门已拒绝：%s。不要换一种方式重试。",
	}
	sayRefused = phrase{
		"Refused: the user declined this action (%s). Do not repeat it; find a safer way, or finish and say so.",
		"用户拒绝了此操作（%s）。不要重复；请换一个更安全的办法，或结束任务并说明。",
	}
	sayNobodyToConfirm = phrase{
		"Refused: this needs a person's approval (%s), and nobody could be asked. Do not repeat it.",
		"已拒绝：此操作需要有人确认（%s），但无人可问。不要重复。",
	}
	sayChanged = phrase{"Dropped: the screen changed before it could be done. Look again.", "已取消：执行前屏幕发生了变化。请重新查看。"}
	sayYesVoid = phrase{
		"Dropped: the screen changed after the approval was asked for, so it is void. Look again.",
		"已取消：请求确认后屏幕发生了变化，该确认作废。请重新查看。",
	}
	sayOutdated  = phrase{"Dropped: the screen that it was chosen on is gone. Observe again.", "已取消：选择此操作时的屏幕已不存在。请重新查看。"}
	sayUnchecked = phrase{"Dropped: the screen could not be checked first (%v).", "已取消：执行前无法核对屏幕（%v）。"}
	sayCalledOff = phrase{"Dropped: it was called off before it was done.", "已取消：执行前被叫停。"}
	sayDryRun    = phrase{"Not performed: this is a dry run, so the screen stays as it is.", "未执行：这是试运行，屏幕不会变化。"}
	sayRehearsed = phrase{"The rehearsal stops before this action: %s.", "演练在此操作之前停止：%s。"}

	sayNotTyped = phrase{
		"Warning: the text typed in the step before is not in the field, or not alone there. " +
			"Look at the field, and type it again if it is wrong.",
		"注意：输入框中的内容与上一步输入的文字不一致。请查看输入框，如有错误请重新输入。",
	}
	sayNoField = phrase{
		"no text field has the focus: tap the field first, or tap the keys that the app shows",
		"没有获得焦点的输入框：请先点击输入框，或点击应用显示的按键",
	}
	sayInputLogged = phrase{
		"Android %s writes every key and touch to the phone's log. Unless ADBKeyBoard types it, " +
			"a password, PIN or code stays there: clear it afterwards with `adb logcat -c`.",
		"Android %s 会把每次按键和触摸写入手机日志。除非由 ADBKeyBoard 输入，密码或验证码会留在日志中：请事后用 `adb logcat -c` 清除。",
	}
	sayHeldBack    = phrase{"Not done yet.", "此操作尚未执行。"}
	sayNotFinished = phrase{"Not finished yet.", "任务尚未结束。"}

	sayNoted         = phrase{"The page is kept in the notes.", "页面内容已记入笔记。"}
	sayNothingToNote = phrase{"the page has no text to read, and the note had no message", "页面没有可读取的文字，笔记也没有附带内容"}
	sayNoNotes       = phrase{"there are no notes, and the page has no text to read", "还没有笔记，页面也没有可读取的文字"}
	sayNotes         = phrase{"The notes are:\n%s", "笔记如下：\n%s"}
	saySummary       = phrase{"The answer is: %s", "回答如下：%s"}

	sayHandedBack = phrase{"The user took over and has handed the phone back.", "用户已接管并交还手机。"}
	sayValues     = phrase{"They supplied: %s", "用户提供了：%s"}
	saySecret     = phrase{"They supplied a secret; to enter it, type %s", "用户提供了一项保密内容；如需输入，请写 %s"}
	sayPersonSaid = phrase{"The user said: %s", "用户说：%s"}
	sayTookEffect = phrase{"The user confirms that %v took effect. Do not repeat it.", "用户确认 %v 已生效。不要重复。"}
	sayNoEffect   = phrase{"The user says that %v had no effect.", "用户确认 %v 没有生效。"}

	sayHookFailed  = phrase{"a hook failed: %v", "钩子执行失败：%v"}
	sayHookObjects = phrase{"a hook objects", "钩子提出了异议"}
	sayHandsKeys   = phrase{
		"touches are recorded, so send a password or PIN as text, not key by key",
		"点击会被记录，所以请以文字方式发送密码，不要逐键点击",
	}
	sayHandsProtected = phrase{"the screen is protected; use the phone itself", "屏幕受保护；请直接在手机上操作"}
)

// What the model is told about the screen.
var (
	sayProtected = phrase{
		"This screen is protected (a password, payment or other sensitive page), so the image is black. " +
			"Use Take_over, Interact, Back, Home, Wait, Launch or finish. A touch or typing is handed to the user. " +
			"If it wants a code, ask for that with Take_over.",
		"当前屏幕受保护（密码、支付或其他敏感页面），所以图片是黑色的。" +
			"请使用 Take_over、Interact、Back、Home、Wait、Launch 或 finish。点击或输入会交给用户处理。如果需要验证码，请用 Take_over 索取。",
	}
	sayWireframe = phrase{
		"This screen is protected, so the image is a wireframe of it. " +
			"Act on it as usual. To enter digits on a drawn keypad, use Type.",
		"当前屏幕受保护，图片是它的线框图，可照常操作。要在应用自绘的键盘上输入数字，请使用 Type。",
	}
	sayBlindField = phrase{
		"This screen is protected and cannot be read, so the image is black. A text field has the focus: " +
			"if it wants a code, ask for it with Take_over, and then Type it.",
		"当前屏幕受保护且无法读取，所以图片是黑色的。有一个输入框处于焦点：如果需要验证码，请先用 Take_over 索取，再用 Type 输入。",
	}
	sayCircling = phrase{
		"You are repeating yourself, and your last actions changed nothing. " +
			"Try something different, or finish and say what is in the way.",
		"你在重复操作，最近几步没有带来任何变化。请换一种做法，或结束任务并说明遇到的障碍。",
	}
)

// What a person is asked.
var (
	sayPleaseTakeOver   = phrase{"Please take over on the phone.", "请在手机上接手操作。"}
	sayPleaseChoose     = phrase{"Please make the choice on the phone, or say what you want.", "请在手机上做出选择，或说明你的想法。"}
	sayYourTurn         = phrase{"The phone is yours.", "手机已交给你。"}
	sayUnlock           = phrase{"The phone is locked. Please unlock it.", "手机已锁定，请解锁。"}
	sayProtectedRequest = phrase{
		"%s shows a protected screen, so please do this step yourself. The model meant to %s.",
		"%s 正在显示受保护的屏幕，请你亲自完成这一步。模型原本想要%s。",
	}
	sayRuleRequest = phrase{
		"Please do this step in %s yourself. The model meant to %s (%s).",
		"请你亲自在 %s 中完成这一步。模型原本想要%s（%s）。",
	}
	sayUnclearQuestion = phrase{
		"Step %d in %s cannot be undone, and its result was never seen. Check the phone: did it take effect?",
		"第 %d 步（%s）不可撤销，且未能看到结果。请查看手机：它生效了吗？",
	}
)

// Why a run ended.
var (
	sayStopped          = phrase{"The user stopped the run.", "用户停止了运行。"}
	sayInterrupted      = phrase{"The run was interrupted.", "运行被中断。"}
	sayDeadline         = phrase{"The run reached its deadline.", "运行已到截止时间。"}
	sayTimedOut         = phrase{"The run reached its time limit of %v.", "运行已达到 %v 的时间上限。"}
	sayOutOfSteps       = phrase{"The task was not finished within %d steps.", "任务未能在 %d 步内完成。"}
	sayStuck            = phrase{"The run is stuck: its actions keep leading to the same screens.", "运行卡住了：操作总是回到相同的屏幕。"}
	sayInputSwitch      = phrase{"If no touch has had any effect, %s.", "如果所有点击都没有效果：%s。"}
	sayTooManyTakeovers = phrase{"The run is stuck: one takeover follows another.", "运行卡住了：人工接管接连不断。"}
	sayNoAnswer         = phrase{"Nobody answered, so it was not done.", "无人回答，因此未执行。"}
	sayNobody           = phrase{"A person has to take over, and there is nobody to ask.", "需要人工接管，但无人可问。"}
	sayRequestWas       = phrase{"The request was: %s", "请求内容：%s"}
	sayUnclearOpen      = phrase{
		"Step %d in %s cannot be undone, and nobody has said whether it took effect. Check the phone, then resume.",
		"第 %d 步（%s）不可撤销，且无人确认它是否生效。请查看手机后再继续。",
	}
	sayDryRunEnd = phrase{
		"The dry run ends here: the screen cannot change, so the model repeats itself.",
		"试运行到此结束：屏幕不会变化，模型开始重复。",
	}
)

// Warnings.
var (
	sayYesWarning = phrase{
		"--yes is on: payments, messages and deletions go ahead without asking, up to the quota.",
		"已开启 --yes：在配额内，付款、发送和删除都不再询问。",
	}
	sayTaskPassword = phrase{
		"The task seems to contain a password, and the model will see it. Use --secret NAME to keep it from the model.",
		"任务中似乎含有密码，模型会看到它。请改用 --secret NAME，这样模型就看不到。",
	}
	sayLinkDown      = phrase{"The link to the phone dropped. Waiting up to %v for it.", "与手机的连接已断开，最多等待 %v。"}
	sayCaptureFailed = phrase{
		"The screen counts as protected, though no window says that it is: %v",
		"没有窗口声明受保护，但截图失败，因此按受保护界面处理：%v",
	}
	sayLinkUp      = phrase{"The phone is back.", "手机已重新连接。"}
	sayAskFailed   = phrase{"The question could not be asked: %v", "无法提问：%v"}
	sayNoSigners   = phrase{"%s is not trusted, since its certificate could not be read: %v", "无法读取 %s 的证书，因此不予信任：%v"}
	sayWrongSigner = phrase{"%s is not trusted: it is not signed with the pinned certificate.", "%s 的签名证书与固定的证书不符，因此不予信任。"}
)
