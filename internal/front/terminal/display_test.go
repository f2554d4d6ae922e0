package terminal

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/phone"
)

func noColour(name string) string { return map[string]string{"NO_COLOR": "1"}[name] }

func payment() phone.Question {
	return phone.Question{
		ID: "q1", Kind: phone.AskConfirm, App: "Shop", Message: "This is free", Deadline: time.Now().Add(5 * time.Minute),
		Action: actions.Value{Action: actions.Tap{At: actions.Point{X: 500, Y: 900}}},
		Decision: gate.Decision{
			Verdict: gate.Ask, Risk: gate.Irreversible, Kind: gate.Payment, Reason: "this spends money", QuotaLeft: 10,
			Package: "com.example.shop", Label: "确认支付", Amount: new(25.0), Currency: "CNY", Recipient: "Mug Co",
		},
	}
}

// purchase is a run in which nobody could be asked about a payment.
func purchase() []phone.Event {
	q := payment()
	step := phone.Step{Number: 1, App: q.App, Action: q.Action, Decision: q.Decision, Status: phone.StatusRefused}
	start := phone.Start{Task: "buy a mug", Model: "m", Device: phone.DeviceInfo{ID: "X", Model: "Pixel"}}
	return []phone.Event{
		{Kind: phone.EventStarted, Start: &start},
		{Kind: phone.EventWarning, Text: "take care"},
		{Kind: phone.EventObserved, Step: &step},
		{Kind: phone.EventThinking},
		{Kind: phone.EventReasoning, Text: "The basket\x1b[2J is ready, so [y"},
		{Kind: phone.EventReasoning, Text: "/n] is next.\n\n订单已经准备好了，现在点击页面底部的按钮。"},
		{Kind: phone.EventDecided, Step: &step},
		{Kind: phone.EventAsked, Question: &q},
		{Kind: phone.EventAnswered, Question: &q},
		{Kind: phone.EventStep, Step: &step},
		{Kind: "from a later version"},
	}
}

func piped(t *testing.T, quiet bool) (term *Terminal, stdout, stderr *strings.Builder) {
	stdout, stderr = new(strings.Builder), new(strings.Builder)
	stdin := strings.NewReader("y\n")
	emptyEnv := func(string) string { return "" }
	term = Open(t.Context(), Options{Stdin: stdin, Stdout: stdout, Stderr: stderr, Getenv: emptyEnv, Quiet: quiet})
	t.Cleanup(term.Close)
	return term, stdout, stderr
}

func TestLogOnAPipe(t *testing.T) {
	term, _, stderr := piped(t, false)
	for _, e := range purchase() {
		term.Show(e)
	}
	const want = `● buy a mug
  Pixel (X) · m
! take care

  1 Shop
    The basket is ready, so [y∕n] is next.
    订单已经准备好了，现在点击页面底部的按钮。
    │ Approval needed · payment
    │ Read from the screen
    │   App      Shop (com.example.shop)
    │   Action   Tap “确认支付”
    │   Amount   25.00 CNY
    │   To       Mug Co
    │   Why      this spends money
    │   Risk     cannot be undone
    │   Quota    10 left in this run
    │ The model's claim, unchecked
    │   “This is free”
    There is no terminal to ask on. Run in one, or use --console or --on-confirm.
    ✗ Tap “确认支付”
      refused · this spends money
`
	if diff := cmp.Diff(want, stderr.String()); diff != "" {
		t.Error(diff)
	}
	if _, err := term.Ask(t.Context(), payment()); !errors.Is(err, phone.ErrNobody) {
		t.Errorf("a pipe answered a question: %v", err)
	}
}

func TestAStepSaysOnlyWhatBearsOnItsFate(t *testing.T) {
	term, _, _ := piped(t, false)
	allowed := gate.Decision{Verdict: gate.Allow, Reason: "this sends nothing to the phone"}
	for want, step := range map[string]phone.Step{
		"    ✗ Hand over\n      unanswered\n": {
			Action: actions.Value{Action: actions.TakeOver{}}, Decision: allowed, Status: phone.StatusUnanswered,
		},
		"    – Go back\n      Dropped: it was called off.\n": {
			Action: actions.Value{Action: actions.Back{}}, Status: phone.StatusDropped, Remark: "Dropped: it was called off.",
		},
	} {
		if got := term.stepLines(step); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheSummaryListsATakeoverAndDoesNotVouchForIt(t *testing.T) {
	term, stdout, _ := piped(t, false)
	err := term.Summarize(Ending{Result: phone.Result{
		Outcome: phone.Finished, Takeovers: []phone.Ruling{{Step: 1, App: "System Home"}},
	}})
	got := stdout.String()
	if err != nil || !strings.Contains(got, "Step 1 · Home screen") || strings.Contains(got, "nothing irreversible") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestQuietKeepsWarningsAndQuestions(t *testing.T) {
	term, _, stderr := piped(t, true)
	for _, e := range purchase() {
		term.Show(e)
	}
	got := stderr.String()
	if !strings.HasPrefix(got, "! take care\n    │ Approval needed") || strings.Contains(got, "✗") {
		t.Errorf("a quiet terminal showed:\n%s", got)
	}
}

func TestSummary(t *testing.T) {
	term, stdout, _ := piped(t, true)
	q := payment()
	refused := phone.Ruling{
		Step: 2, App: q.App, Action: q.Action,
		Decision: q.Decision, Status: phone.StatusRefused, DecidedBy: "terminal",
	}
	unclear := refused
	unclear.Step, unclear.Status, unclear.Sent = 3, phone.StatusUnknown, true
	err := term.Summarize(Ending{RunID: "r1", Head: "abc", Resume: "phoneagent resume r1", Result: phone.Result{
		Outcome: phone.OutOfSteps, Message: "ran out",
		Steps: 3, Elapsed: 2 * time.Second, Usage: phone.Usage{InputTokens: 1200},
		Refused: []phone.Ruling{refused}, Irreversible: []phone.Ruling{unclear},
	}})
	const want = `! Out of steps (--max-steps)
  ran out

  Done, and cannot be undone
  - Step 3 · Shop · Tap “确认支付” · 25.00 CNY · to Mug Co · result unknown · approved via terminal

  Refused
  - Step 2 · Shop · Tap “确认支付” · 25.00 CNY · to Mug Co · refused via terminal

  3 steps · 2.0 s · 1,200 tokens
  Run   r1
  Hash  abc
  Next  phoneagent resume r1
`
	if diff := cmp.Diff(want, stdout.String()); err != nil || diff != "" {
		t.Error(err, diff)
	}
}
