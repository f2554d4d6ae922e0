package phone_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/dev/testenv"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

func TestARunWarnsOfACrashAndTellsTheModelOnce(t *testing.T) {
	t.Parallel()
	for how, want := range map[phonetest.Bug]string{
		phonetest.BugCrashes:       " crashed",
		phonetest.BugCrashesNative: " crashed in native code",
		phonetest.BugHangs:         " stopped responding (ANR)",
		phonetest.BugExits:         " ended by itself",
	} {
		t.Run(string(how), testenv.OnFakeClock(func(t *testing.T) {
			p := small(phonetest.Options{Page: phonetest.PageTransfer, Bank: phonetest.Bank{Plain: true}})
			p.OnInput(func(in phonetest.Input) {
				if in.Label == "Next" {
					p.Crash(phonetest.BankPackage, how)
				}
			})
			model := phonetest.NewScript(phonetest.Tap("Next"), phonetest.Do(actions.Launch{App: phonetest.BankPackage}),
				phonetest.Do(actions.Home{}), phonetest.Do(actions.Finish{Message: "done"}))
			var warnings []string
			_, err := newAgent(t, phone.Config{
				Device: phonetest.Open(t, p), Model: model, Lang: "en",
				OnEvent: func(e phone.Event) {
					if e.Kind == phone.EventWarning {
						warnings = append(warnings, e.Text)
					}
				},
			}).Run(t.Context(), "go on")
			if err != nil {
				t.Fatal(err)
			}
			want := phonetest.BankPackage + want
			if len(warnings) != 1 || !strings.HasPrefix(warnings[0], want) {
				t.Errorf("the warnings are %q, want one with %q", warnings, want)
			}
			if told := model.Prompts()[1].History[0].Feedback; !strings.Contains(told, want) {
				t.Errorf("the model was told %q, want %q", told, want)
			}
		}))
	}
}

func TestAStepThatStaysInItsWindowReadsNoLog(t *testing.T) {
	testenv.OnFakeClock(func(t *testing.T) {
		p := small(phonetest.Options{Page: phonetest.PageTransfer, Bank: phonetest.Bank{Plain: true}})
		model := phonetest.NewScript(phonetest.Tap("Next"), phonetest.Do(actions.Finish{Message: "done"}))
		agent := newAgent(t, phone.Config{Device: phonetest.Open(t, p), Model: model})
		if _, err := agent.Run(t.Context(), "go"); err != nil {
			t.Fatal(err)
		}
		readsLog := func(line string) bool { return strings.Contains(line, "logcat") }
		if len(p.Inputs()) != 1 || slices.ContainsFunc(p.Commands(), readsLog) {
			t.Errorf("the inputs were %v, and the commands %q", p.Inputs(), p.Commands())
		}
	})(t)
}
