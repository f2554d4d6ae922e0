package doctor

import "testing"

func TestTheGuardCheck(t *testing.T) {
	d := newDoctor(t)
	d.Settings.Guard.Model = "watcher"
	for answer, want := range map[string]Status{
		`{"kind":"payment"}`: Passed, `{"kind":"navigate"}`: Warned, `do(action="Back")`: Failed,
	} {
		d.Settings.BaseURL = endpoint{reply: says(answer)}.start(t)
		expect(t, d.Guard(t.Context()), GuardModel, want, "watcher")
	}
}
