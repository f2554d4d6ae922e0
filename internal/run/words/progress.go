package words

import (
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// Plan says how far the model has come by its own plan.
func Plan(l prompts.Lang, plan phone.Plan) string {
	done, total, next := plan.Progress()
	if next != "" {
		next = say.In(l, "next: %s", next)
	}
	return Join(say.In(l, "Plan: %d of %d done", done, total), next)
}

// Verified says what came of the check of a result.
func Verified(l prompts.Lang, verified bool) string {
	if verified {
		return say.In(l, "A fresh check found the task complete.")
	}
	return say.In(l, "No check has confirmed that the task is complete.")
}
