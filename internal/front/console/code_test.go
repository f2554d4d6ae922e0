package console

import (
	"testing"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

func TestALinkOutlastsAnEmptyCodeAndItsCodeIsTypedOnAProtectedPage(t *testing.T) {
	browser := launch(t)
	l := newLab(t, phone.Config{}, phonetest.Options{Page: phonetest.PageCode})
	l.script(
		phonetest.Do(actions.TakeOver{Message: "What is the code?"}),
		phonetest.Do(actions.Type{Text: phonetest.BankCode}),
	)
	task := l.begin(Job{})
	b := browser.open(t, l.c.Link(l.question().Question))
	b.press("yes")
	b.see(".question .stack:not([hidden]) > .warn", "Nothing is filled in yet")
	b.write("code", phonetest.BankCode+"\r")
	if got := l.ended(task.ID).Outcome; got != phone.Finished || len(l.phones[0].Inputs()) == 0 {
		t.Errorf("the run ended %s, and the phone got %+v", got, l.phones[0].Inputs())
	}
}
