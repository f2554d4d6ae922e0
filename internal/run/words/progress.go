package words

import (
	"fmt"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// Plan says how far the model has come by its own plan.
func Plan(l prompts.Lang, plan phone.Plan) string {
	done, total, next := plan.Progress()
	if next != "" {
		next = l.Pick("next: ", "接下来：") + next
	}
	return Join(fmt.Sprintf(l.Pick("Plan: %d of %d done", "计划：已完成 %d/%d"), done, total), next)
}

// Verified says what came of the check of a result.
func Verified(l prompts.Lang, verified bool) string {
	if verified {
		return l.Pick("A fresh check found the task complete.", "经核查，任务已完成。")
	}
	return l.Pick("No check has confirmed that the task is complete.", "任务是否完成，未能通过核查确认。")
}
