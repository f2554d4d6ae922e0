package console

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

func TestInABrowser(t *testing.T) {
	browser := launch(t)
	for _, story := range []struct {
		name string
		test func(*testing.T, chromium)
	}{
		{"refuse, then approve", refuseThenApprove},
		{"a stale approval", staleApproval},
		{"a link works once", linkWorksOnce},
		{"a code, a secret and remote hands", takeOver},
		{"steer, pause, stop and resume", steerAndStop},
		{"the drill", drill},
		{"every kind of card in both languages", everyCard},
		{"a run's words follow the page's language", followsThePage},
		{"more tabs than connections", manyTabs},
		{"nothing moves under the pointer", nothingMoves},
		{"a queue keeps its tasks, texts and endings apart", queueKeepsApart},
		{"an auditor on a small screen", auditor},
		{"a run that was cut off", cutOff},
		{"dead links, and a restart", deadLinks},
	} {
		t.Run(story.name, func(t *testing.T) { story.test(t, browser) })
	}
}

func checkout(t *testing.T) (*lab, *phonetest.Phone) {
	l := newLab(t, phone.Config{}, phonetest.Options{Page: phonetest.PageCheckout})
	return l, l.phones[0]
}

func refuseThenApprove(t *testing.T, browser chromium) {
	l, p := checkout(t)
	at, _ := p.Find("pay")
	pay := phonetest.Do(actions.Tap{At: at, Message: "It is free <img src=x>"})
	l.script(pay, pay)
	b := browser.open(t, l.c.URL())
	b.write("text", "buy a mug\r")
	b.see(".facts", "Pay ¥")
	b.see(".claim", "It is free <img src=x>")
	b.see(".question:has(rect.target)", "Cannot be undone")
	if address := await[string](b, "location.href"); strings.Contains(address, l.token) {
		t.Errorf("the address is still %s", address)
	}

	b.click("no")
	b.see(".steps", "Refused")
	if len(p.Inputs()) > 0 {
		t.Fatalf("after a refusal the phone got %+v", p.Inputs())
	}
	b.press("yes")
	b.see(".task", "Sent, and cannot be undone")
	if len(p.Payments()) != 1 {
		t.Errorf("payments = %+v", p.Payments())
	}
}

func staleApproval(t *testing.T, browser chromium) {
	l, p := checkout(t)
	l.script(phonetest.Tap("pay"))
	task := l.begin(Job{})
	b := browser.open(t, l.c.URL())
	b.see(".facts", "Pay ¥")
	p.Show(phonetest.PageShop)
	b.press("yes")
	b.see(".steps", "Dropped")
	l.ended(task.ID)
	if len(p.Inputs()) > 0 {
		t.Errorf("a yes to another screen sent %+v", p.Inputs())
	}
}

func linkWorksOnce(t *testing.T, browser chromium) {
	l, p := checkout(t)
	l.script(phonetest.Tap("pay"), func(context.Context, phone.Prompt) (phone.Reply, error) {
		p.Show(phonetest.PageCheckout)
		return phone.Reply{Action: actions.Wait{}}, nil
	}, phonetest.Tap("pay"))
	l.begin(Job{})
	first := l.question()
	b := browser.open(t, l.c.Link(first.Question))
	b.shrink()
	b.inView(`figure svg[viewBox="0 0 180 400"]:has(image[href])`, "") // The whole screen has the amount.
	b.do(chromedp.MouseClickXY(b.place(".origin summary", middle)))
	b.see(".origin[open]", "do it")
	b.write("by", "Ann")
	b.press("yes")
	b.see("main", "Approved · link · Ann")

	second := l.question()
	status := await[int](b, fmt.Sprintf(`(window.sent ??= import("./assets/api.js")
		.then(api => api.post("questions/%s/answer", {choice: "yes"}))
		.catch(e => window.refusal = e.status), window.refusal ?? null)`, first.ID))
	browser.open(t, l.c.Link(first.Question)).see("main", "Approved · link")
	if status != 410 || len(p.Payments()) != 1 || l.question().ID != second.ID {
		t.Errorf("the same yes again: status %d, payments %+v", status, p.Payments())
	}
}

func takeOver(t *testing.T, browser chromium) {
	l := newLab(t, phone.Config{}, phonetest.Options{Page: phonetest.PageShop})
	p := l.phones[0]
	model := l.script(phonetest.Do(actions.TakeOver{Message: "What is the code?"}))
	task := l.begin(Job{})
	b := browser.open(t, l.c.URL())
	b.see(".question", "What is the code?")
	sent := func(n int) {
		t.Helper()
		b.see(".steps li:first-child .number", strconv.Itoa(n))
		b.see(".hands:not([aria-busy])", "")
	}
	b.swipe(actions.Point{X: 500, Y: 700}, actions.Point{X: 500, Y: 400})
	sent(1)
	search, _ := p.Find("Search products")
	b.touch(search)
	sent(2)
	b.write("remote-text", "mug")
	b.press("enter") // The key waits for the text, though both were aimed at one screen.
	sent(4)

	b.write("code", "889922")
	await[bool](b, `document.querySelector("form details").open = true`)
	b.write("secret", "tulip-42")
	b.press("language")
	b.see(".question", "请你接管")
	b.write("secret", kb.End+"-river\r")
	l.ended(task.ID)
	prompts := model.Prompts()
	last := prompts[len(prompts)-1]
	told := fmt.Sprint(last.History)
	keptSecret := !strings.Contains(told, "tulip") && slices.Contains(last.Secrets, "PASSWORD")
	if !strings.Contains(told, "889922") || !keptSecret {
		t.Errorf("the model was told %s, and the secrets %v", told, last.Secrets)
	}
	for i, verb := range []string{"Swipe", "Tap", "Type", "Key"} {
		if s := l.task(task.ID).Steps[i]; s.By != phone.ByHuman || !s.Sent || actions.Verb(s.Action.Action) != verb {
			t.Errorf("step %d = %+v, want a person's %s", i+1, s, verb)
		}
	}
}

func steerAndStop(t *testing.T, browser chromium) {
	l, p := checkout(t)
	model := l.script(phonetest.Tap("pay"), ponder, ponder, ponder, ponder)
	task := l.begin(Job{})
	b := browser.open(t, l.c.URL())
	withdrawn := l.question()
	b.see(".thought", "Next: Tap “Pay ¥")
	b.see("[name=takeover]:enabled", "Let me take over")
	b.see(".stage:has(circle.dot)", "")
	b.write("text", "the blue one\r")
	b.see(".reasoning", "Let me think about <b>this</b>")
	l.want(410, answerPath(withdrawn.Question), `{"choice":"yes"}`)
	if got := model.Prompts()[1].Instruction; got != "the blue one" {
		t.Errorf("instruction = %q", got)
	}

	b.press("pause")
	b.see(".task .pill", "Paused")
	b.press("pause")
	b.see(".task .pill", "Running")
	b.press("takeover")
	b.see(".question", "Your turn")
	b.press("yes")
	b.see(".steps", "Handed over")
	b.press("stop-task")
	if got := l.ended(task.ID).Outcome; got != phone.Stopped || len(p.Inputs()) > 0 {
		t.Errorf("outcome %s, inputs %+v", got, p.Inputs())
	}

	l.script()
	b.press("runs")
	b.see(".run", "Stopped")
	await[bool](b, `!document.querySelector(".run").click()`)
	b.see(".runs .steps", "You said: the blue one")
	b.press("resume")
	b.see(".task .pill", "Finished")
}

func drill(t *testing.T, browser chromium) {
	l, p := checkout(t)
	b := browser.open(t, l.c.URL()+"#drill")
	b.shrink()
	at, _ := p.Find("pay")
	b.touch(at)
	b.inView(".verdict .pill", "Ask")
	b.see(".verdict .facts", "Pay ¥")
	p.Show(phonetest.PageShop)
	b.see(".verdict", "The screen has changed")
	if len(p.Inputs()) > 0 {
		t.Errorf("the drill sent %+v", p.Inputs())
	}
}

func everyCard(t *testing.T, browser chromium) {
	c := start(t, Options{})
	task := started(c, "one")
	b := browser.open(t, c.URL())
	for _, kind := range []phone.QuestionKind{
		phone.AskNotify, phone.AskConfirm, phone.AskCountdown, phone.AskUnclear, phone.AskTakeOver,
	} {
		q := confirmation()
		q.Kind = kind
		ask(t.Context(), t, c, q)
	}
	task.Event(phone.Event{Kind: phone.EventResuming, Until: time.Now().Add(time.Hour)})
	for _, text := range []string{
		"For your information", "Always in this run", "Expires in", "Goes ahead in", "It did not", "Going on in",
	} {
		b.see(".question", text)
	}
	b.press("language")
	for _, text := range []string{"通知", "本次运行都允许", "后过期", "秒后执行", "未生效", "秒后继续"} {
		b.see(".question", text)
	}
	b.press("theme")
	b.see("[data-theme=dark]", "")
	if err := c.Close(); err != nil {
		t.Fatal(err)
	}
	b.see(".notices", "控制台已关闭")
}

// A browser has six connections for a server, so seven streams would starve it.
func manyTabs(t *testing.T, browser chromium) {
	c := start(t, Options{})
	var tabs []tab
	for range 7 {
		b := browser.open(t, c.URL())
		b.see("main", "Waiting for a task")
		tabs = append(tabs, b)
	}
	answer := ask(t.Context(), t, c, confirmation())
	tabs[3].see(".question", "Pay now")
	await[bool](tabs[3], "!!(window.setTimeout = () => 0)") // So that a slow test cannot miss a passing message.
	tabs[6].press("no")
	tabs[3].see(".toast", "Refused · console")
	if a := <-answer; a.Choice != "no" {
		t.Errorf("answer = %+v", a)
	}
}
