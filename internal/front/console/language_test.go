package console

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
	"github.com/phoneagent/phoneagent/prompts"
)

func TestAnErrorIsInTheLanguageThatItsRequestNames(t *testing.T) {
	cl := owner(t, start(t, Options{Lang: prompts.Chinese}))
	for query, want := range map[string]string{"": "no such task", "?lang=en": "no such task", "?lang=zh": "没有这个任务"} {
		got := parse[errorView](t, cl.want(404, "GET /api/v1/tasks/none"+query, "", "Accept-Language", "zh-CN"))
		if !strings.Contains(got.Error, want) {
			t.Errorf("with %q the error is %q", query, got.Error)
		}
	}
}

func TestABadBodyGetsItsCure(t *testing.T) {
	cl := owner(t, start(t, Options{}))
	for body, want := range map[string]string{
		`{"tsak":"x"}`: `there is no field "tsak": choose from device, task, resume, schema, fields`,
		`{"task":5}`:   "the field task cannot hold a JSON number",
		`{task:"x"}`:   "at byte 2",
		`{"task":"x"`:  "close each quote",
		`[]`:           "exactly one object, with fields from: device",
		``:             "exactly one object, with fields from: device",
	} {
		if got := parse[errorView](t, cl.want(400, "POST /api/v1/tasks", body)).Error; !strings.Contains(got, want) {
			t.Errorf("%s: %q, want %q", body, got, want)
		}
	}
}

func TestProblemsAreInTheLanguageThatARequestNames(t *testing.T) {
	c := start(t, Options{})
	problem := adb.Problem("a", "unauthorized")
	c.survey.phones = []Phone{{Problem: problem.Error(), state: "unauthorized"}}
	c.survey.phones[0].ID = "a"
	c.Undelivered(errClosing)
	cl := owner(t, c)
	if s := cl.state(); s.Phones[0].Problem != problem.Error() || !strings.Contains(s.Problems.Notifier, "shutting") {
		t.Errorf("with no language: %+v", s)
	}
	s := parse[stateView](t, cl.want(200, "GET /api/v1/state?lang=zh", ""))
	if s.Phones[0].Problem == problem.Error() || !strings.Contains(s.Problems.Notifier, "正在关闭") {
		t.Errorf("in Chinese: %+v", s)
	}
}

// The run is in English throughout.
func followsThePage(t *testing.T, browser chromium) {
	l, p := checkout(t)
	at, _ := p.Find("pay")
	l.script(phonetest.Do(actions.Tap{At: at}))
	task := l.begin(Job{})
	q := l.question()
	reason := q.Decision.ReasonIn(prompts.Chinese)
	if reason == q.Decision.Reason {
		t.Fatalf("the reason has no Chinese: %+v", q.Decision)
	}
	b := browser.open(t, l.c.URL())
	b.see(".facts", q.Decision.Reason)
	b.press("language")
	b.see(".facts", reason)
	b.see(".question .muted", "支付，")
	b.press("stop")
	b.see(".steps", "已被人工拒绝（"+reason)
	b.see(".task .message", "用户停止了运行")
	if r := l.ended(task.ID); r.Outcome != phone.Stopped || r.Message != "The user stopped the run." {
		t.Errorf("a client that names no language gets %s, %q", r.Outcome, r.Message)
	}

	b.load(l.address("/question?token=dead"))
	b.see("h1", "链接已失效")
	b.do(chromedp.Evaluate[chromedp.Void](`document.querySelector("main[lang=zh] button").click()`))
	b.see("h1", "no longer valid")
	b.load(l.address("/"))
	b.see(".task .message", "The user stopped the run.")
}
