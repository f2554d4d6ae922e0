package console

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

func auditor(t *testing.T, browser chromium) {
	l := newLab(t, phone.Config{Secrets: phonetest.DemoSecrets()}, phonetest.Options{Page: phonetest.PageConfirm})
	l.script(phonetest.Tap("confirm"), phonetest.Do(actions.Type{Text: "{{secret:pin}}"}))
	task := l.begin(Job{})
	b := browser.open(t, l.c.URL())
	b.shrink()
	b.write("by", "Ann")
	b.click("yes")
	b.see(".question summary", "Answering as Ann")
	b.press("yes")
	b.inView(".task .ledger li:only-child", "CNY 25.00")

	b.press("runs")
	b.write("find", "25 bob\r")
	b.see(".runs", "No payment fits")
	b.write("find", "\b\b\balice\r")
	b.see(".run .ledger li:only-child", "Approved by Ann")
	await[bool](b, `!document.querySelector(".run").click()`)
	b.see(".steps .answer", "rule ")
	b.click("step-1")
	b.inView(".steps .screen:has(image[href])", "")

	frames, _ := filepath.Glob(filepath.Join(l.runs, l.task(task.ID).Run, "frames", "*"))
	if err := os.WriteFile(frames[0], []byte("changed"), 0o600); err != nil {
		t.Fatal(err)
	}
	b.press("runs")
	b.see(".run .pill", "Damaged")
}

// cutOff follows a run that died as it paid, until a person has settled that.
func cutOff(t *testing.T, browser chromium) {
	l, p := checkout(t)
	l.script(phonetest.Tap("pay"))
	task := l.begin(Job{})
	l.want(200, answerPath(l.question().Question), `{"choice":"yes"}`)
	l.ended(task.ID)
	run := l.task(task.ID).Run
	path := filepath.Join(l.runs, run, "journal.jsonl")
	data, _ := os.ReadFile(path) // An empty journal fails what follows.
	startAndIntent := strings.SplitAfter(string(data), "\n")[:2]
	if err := os.WriteFile(path, []byte(strings.Join(startAndIntent, "")), 0o600); err != nil {
		t.Fatal(err)
	}

	l.script()
	b := browser.open(t, l.c.URL()+"#runs/"+run)
	b.see(".runs .ledger li:has(.pill)", "CNY 68.00")
	b.see(".runs .ledger", "Result unknown")
	x, y := b.place("[name=resume]", middle)
	b.do(chromedp.MouseClickXY(x, y), chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	b.see(".question", "Did this take effect?")
	again := l.want(409, "POST /api/v1/tasks", `{"resume":"`+run+`"}`).Body.String()
	if strings.Contains(again, "new task") {
		t.Errorf("resuming twice advises: %s", again)
	}
	b.press("yes")
	b.see(".task .steps", "Finish")
	l.ended(l.state().Tasks[len(l.state().Tasks)-1].ID)

	await[string](b, `location.hash = "#runs/`+run+`"`)
	b.see(".runs .steps", "Step 1 took effect")
	if shown := await[string](b, `document.querySelector(".runs").innerText`); strings.Contains(shown, "unknown") {
		t.Errorf("a settled payment still reads:\n%s", shown)
	}
	if len(p.Payments()) != 1 {
		t.Errorf("payments = %+v", p.Payments())
	}
}
