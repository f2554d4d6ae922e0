package flow

import "testing"

func TestAFlowWhoseTaskWasStoredWithItsPasswordIsStillFound(t *testing.T) {
	const task = "log in with password swordfish"
	stored := Flow{Task: task}
	if !stored.IsFor(task) || stored.IsFor("log out") {
		t.Error("the flow is not matched to its own task alone")
	}
}
