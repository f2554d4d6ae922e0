package text

import (
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
)

// MaxTask is the size in bytes of the longest task.
const MaxTask = 16 << 10

// CheckTask refuses a task that is empty or over [MaxTask].
func CheckTask(task string) error {
	switch {
	case strings.TrimSpace(task) == "":
		return say.Errorf("the task is empty: say what the phone should do")
	case len(task) > MaxTask:
		return say.Errorf("the task has %d bytes and the limit is 16 KiB: shorten it", len(task))
	}
	return nil
}
