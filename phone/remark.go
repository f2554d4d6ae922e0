package phone

import "strings"

// tell sets what became of a step, as the model is told it and as people are.
func (s *Session) tell(st *Step, status Status, p phrase, args ...any) {
	st.Status, st.Feedback = status, s.say(p, args...)
	remark := forPeople(p)
	st.Remark = s.say(remark, args[:strings.Count(remark.english, "%")]...)
}

// forPeople returns p without its advice to the model. The result takes the
// first of p's arguments, or all of them.
func forPeople(p phrase) phrase {
	switch p {
	case sayBadReply:
		return phrase{"The model's reply could not be read.", "无法解析模型的回复。"}
	case sayUnknown:
		return phrase{"It is not known whether this reached the phone (%v).", "无法确定此操作是否已送达手机（%v）。"}
	case sayBlocked:
		return phrase{"Refused by the safety gate: %s.", "安全闸门已拒绝：%s。"}
	case sayRefused:
		return phrase{"A person said no (%s).", "已被人工拒绝（%s）。"}
	case sayNobodyToConfirm:
		return phrase{"This needs a person's approval (%s), and nobody could be asked.", "此操作需要有人确认（%s），但无人可问。"}
	case sayChanged, sayOutdated:
		return phrase{"Not done, since the screen changed first.", "屏幕已变化，因此未执行。"}
	case sayYesVoid:
		return phrase{"Not done: the screen changed, so the approval is void.", "未执行：屏幕已变化，该确认作废。"}
	case sayNotFinished:
		return phrase{"Not finished, since the typed text is not in its field.", "输入的文字不在输入框中，任务尚未结束。"}
	case sayIncomplete:
		return phrase{"A check found the task incomplete (%s).", "核查发现任务未完成（%s）。"}
	case sayHandedBack:
		return phrase{"The phone was handed back.", "手机已交还。"}
	case sayTookEffect:
		return phrase{"A person confirms that it took effect.", "已由人工确认生效。"}
	case sayNoEffect:
		return phrase{"A person says that it had no effect.", "已由人工确认没有生效。"}
	}
	return p
}
