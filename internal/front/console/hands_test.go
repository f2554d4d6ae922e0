package console

import (
	"fmt"
	"testing"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

func TestASecondTapGoesOnlyWhereItWasAimed(t *testing.T) {
	l := newLab(t, phone.Config{}, phonetest.Options{Page: phonetest.PageSettings})
	l.script(phonetest.Do(actions.TakeOver{}))
	l.begin(Job{})
	input := "POST /api/v1/questions/" + l.question().ID + "/input"
	seen := parse[screenView](t, l.want(200, "GET /api/v1/devices/a/screen", "")).ID
	var taps []string
	for _, label := range []string{"Wi-Fi", "Bluetooth", "Storage", "System"} {
		at, _ := l.phones[0].Find(label)
		tap := fmt.Sprintf(`{"screen_id":%q,"action":{"action":"Tap","element":[%d,%d]}}`, seen, at.X, at.Y)
		taps = append(taps, tap)
	}
	for _, tap := range taps[:3] {
		if step := parse[phone.Step](t, l.want(200, input, tap)); !step.Sent {
			t.Errorf("%s was %s", tap, step.Status)
		}
	}
	l.want(409, input, taps[3]) // Storage has opened another page.
}

func TestAHintGoesWithItsQuestion(t *testing.T) {
	c := start(t, Options{})
	task, me, q := started(c, "one"), owner(t, c), confirmation()
	task.Event(phone.Event{Kind: phone.EventWarning, Text: "your code is 1234", Question: &q})
	ask(t.Context(), t, c, q)
	if hint := me.question().Hint; hint != "your code is 1234" {
		t.Errorf("the open question has the hint %q", hint)
	}
	closed := parse[questionView](t, me.want(200, answerPath(q), `{"choice":"no"}`))
	if warnings := me.state().Tasks[0].Warnings; closed.Hint != "" || len(warnings) > 0 {
		t.Errorf("it left the hint %q and the warnings %q", closed.Hint, warnings)
	}
}
