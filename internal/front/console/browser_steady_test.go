package console

import (
	"errors"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

func nothingMoves(t *testing.T, browser chromium) {
	l := newLab(t, phone.Config{}, phonetest.Options{}, phonetest.Options{})
	b := browser.open(t, l.c.URL())
	spot := func(name string) [2]float64 {
		x, y := b.place("[name="+name+"]", middle)
		return [2]float64{x, y + await[float64](b, "scrollY")}
	}
	box := spot("text")
	mine, other := confirmation(), confirmation()
	mine.Device, other.Device, other.Task = "a", "b", "buy the headphones"
	answer := ask(t.Context(), t, l.c, mine)
	approve := spot("yes")

	ask(t.Context(), t, l.c, other)
	l.c.Undelivered(errors.New("notifier 1 (slack): status 403"))
	b.see(".notices", "needs you")
	b.see(".notices", "status 403")
	if spot("text") != box || spot("yes") != approve {
		t.Errorf("the text box went from %v to %v, and Approve from %v to %v", box, spot("text"), approve, spot("yes"))
	}

	await[bool](b, `(yes => {
		if (yes.matches(":disabled")) return null;
		document.querySelector(".origin").open = true;
		yes.dispatchEvent(new MouseEvent("click", {bubbles: true, detail: 1}));
		return true;
	})(document.querySelector("[name=yes]"))`)
	b.load(l.c.URL())
	b.see(".question .origin", "(a) · buy a mug")
	b.click("no")
	b.see("main:not(:has(.question))", "")
	if a := <-answer; a.Choice != "no" {
		t.Errorf("a click on a button that had just moved answered %q", a.Choice)
	}
}

func queueKeepsApart(t *testing.T, browser chromium) {
	l, _ := checkout(t)
	model := l.script(phonetest.Tap("pay"), phonetest.Do(actions.Finish{Message: "paid"}), ponder, ponder)
	l.begin(Job{Task: "first"})
	removed, next := l.begin(Job{Task: "second"}), l.begin(Job{Task: "third"})
	b := browser.open(t, l.c.URL())
	b.see(".facts", "Pay ¥")
	b.write("text", "the blue one")

	x, y := b.place("[name=remove-"+removed.ID+"]", middle)
	b.do(chromedp.MouseClickXY(x, y))
	b.see(".queued:only-child", "third")
	b.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	b.press("yes")
	b.see(".ending", "CNY 68.00")
	b.see(".task h2", "third")
	l.thinking(next)

	b.write("text", "\r")
	b.see(".hint", "Not sent")
	b.press("stop-task")
	l.ended(next.ID)
	if slices.ContainsFunc(model.Prompts(), func(p phone.Prompt) bool { return p.Instruction != "" }) {
		t.Error("text that was written for the first task steered another")
	}
	b.see(".ending", "CNY 68.00")
}

func deadLinks(t *testing.T, browser chromium) {
	opts := Options{Token: "a-token-that-is-kept-across-restarts"}
	first := start(t, opts)
	link := first.Link(confirmation())
	b := browser.open(t, first.URL())
	b.see("main", "Waiting for a task")
	restart := func(c *Console) *Console {
		if err := c.Close(); err != nil {
			t.Fatal(err)
		}
		opts.Listen = c.Addr().String()
		return start(t, opts)
	}
	bare := "http://" + first.Addr().String()

	second := restart(first)
	b.load(bare)
	b.see("main", "Waiting for a task")
	b.load(link)
	b.see("h1", "no longer valid")

	opts.Token = ""
	restart(second)
	b.load(bare)
	b.see("h1", "out of date")
}
