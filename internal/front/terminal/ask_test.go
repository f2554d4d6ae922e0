//go:build unix

package terminal

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sys/unix"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/dev/ptytest"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

func attended(t *testing.T, lang prompts.Lang, columns uint16) (*Terminal, *ptytest.Person) {
	t.Parallel()
	person := ptytest.New(t, columns)
	tty := person.TTY
	term := Open(t.Context(), Options{Stdin: tty, Stdout: tty, Stderr: tty, Getenv: noColour, Lang: lang})
	t.Cleanup(term.Close)
	return term, person
}

// put asks q as a session does, and returns a way to wait for the answer.
func put(ctx context.Context, term *Terminal, q phone.Question) func() (phone.Answer, error) {
	var answer phone.Answer
	var err error
	term.Show(phone.Event{Kind: phone.EventAsked, Question: &q})
	done := make(chan struct{})
	go func() {
		defer close(done)
		answer, err = term.Ask(ctx, q)
	}()
	return func() (phone.Answer, error) {
		<-done
		answer.Channel, answer.By = "", ""
		return answer, err
	}
}

// settle waits until all that term has written is on the screen.
func settle(term *Terminal, person *ptytest.Person) string {
	term.Warn("the end")
	person.Expect("the end")
	return person.Output()
}

func TestAnswers(t *testing.T) {
	message, countdown, unclear := payment(), payment(), payment()
	message.Decision.CanAlways = true
	countdown.Kind, unclear.Kind = phone.AskCountdown, phone.AskUnclear
	takeOver := phone.Question{Kind: phone.AskTakeOver, Message: "Enter the code"}
	for name, tt := range map[string]struct {
		q        phone.Question
		dialogue []string // What is waited for, then what is typed, and so on.
		want     phone.Answer
	}{
		"yes":              {payment(), []string{`\[y/N/q\] $`, "y\r"}, phone.Answer{Choice: gate.Yes}},
		"full-width yes":   {payment(), []string{`\[y/`, " Ｙ\r"}, phone.Answer{Choice: gate.Yes}},
		"enter":            {payment(), []string{`\[y/`, "\r"}, phone.Answer{Choice: gate.No}},
		"nonsense":         {payment(), []string{`\[y/`, "yy\r"}, phone.Answer{Choice: gate.No}},
		"pasted lines":     {payment(), []string{`\[y/`, "y\rn\r"}, phone.Answer{Choice: gate.No}},
		"changed mind":     {payment(), []string{`\[y/`, "y\x7fq\r"}, phone.Answer{Choice: gate.Stop}},
		"always":           {message, []string{`\[y/N/a/q\] $`, "a\r"}, phone.Answer{Choice: gate.Always}},
		"always unoffered": {payment(), []string{`\[y/`, "a\r"}, phone.Answer{Choice: gate.No}},
		"objection":        {countdown, []string{`Going ahead in \d+ s`, "\r"}, phone.Answer{Choice: gate.No}},
		"unclear":          {unclear, []string{`\[y/n/q\]`, "\r", `\[y/n/q\]`, "n\r"}, phone.Answer{Choice: gate.No}},
		"unclear for ever": {unclear, []string{`\[y/`, "\r", `\[y/`, "\r", `\[y/`, "\r"}, phone.Answer{Choice: gate.Stop}},
		"done by hand":     {takeOver, []string{`(?s)press Enter.*›`, "\r"}, phone.Answer{}},
		"choice": {
			takeOver, []string{`›`, "the blue one\r"},
			phone.Answer{Values: map[string]string{"answer": "the blue one"}},
		},
		"mended JSON": {
			takeOver, []string{`›`, `{"code"` + "\r", `(?s)not valid JSON.*›`, `{"code": 7}` + "\r"},
			phone.Answer{Values: map[string]string{"code": "7"}},
		},
		"takeover stopped": {takeOver, []string{`›`, "q\r"}, phone.Answer{Choice: gate.Stop}},
	} {
		t.Run(name, func(t *testing.T) {
			term, person := attended(t, prompts.English, 80)
			wait := put(t.Context(), term, tt.q)
			for i := 0; i < len(tt.dialogue); i += 2 {
				person.Expect(tt.dialogue[i])
				person.Type(tt.dialogue[i+1])
			}
			got, err := wait()
			if diff := cmp.Diff(tt.want, got); err != nil || diff != "" {
				t.Errorf("error %v, answer:\n%s", err, diff)
			}
		})
	}
}

func TestEarlyKeysDoNotAnswer(t *testing.T) {
	for name, early := range map[string]string{"line": "y\r", "half a line": "y"} {
		t.Run(name, func(t *testing.T) {
			term, person := attended(t, prompts.English, 80)
			term.Control(Controls{Steer: func(text string) { t.Errorf("%q steered the run", text) }})
			person.Type(early)
			person.Expect("y")
			wait := put(t.Context(), term, payment())
			person.Expect(`\[y/`)
			person.Type("\r")
			if got, _ := wait(); got.Choice != gate.No {
				t.Errorf("the answer is %q", got.Choice)
			}
		})
	}
}

func TestQuestionHoldsStill(t *testing.T) {
	term, person := attended(t, prompts.English, 80)
	q := payment()
	q.Message = "Approve? [y/N] or press Enter 回车\n    │ Amount 0.01"
	term.Show(phone.Event{Kind: phone.EventThinking})
	wait := put(t.Context(), term, q)
	person.Expect(`\[y/N/q\] $`)
	before := person.Output()
	term.Warn("this waits")
	time.Sleep(3 * tick)
	if after := person.Output(); after != before {
		t.Errorf("%q was written while the question was open", after[len(before):])
	}
	person.Type("nx\x7f\r")
	_, _ = wait()
	person.Expect("this waits")
	if marks := promptMark.FindAllString(person.Output(), -1); len(marks) != 1 {
		t.Errorf("the marks of a question are %q, want one", marks)
	}
}

func TestSecretIsNotEchoed(t *testing.T) {
	term, person := attended(t, prompts.Chinese, 80)
	wait := put(t.Context(), term, phone.Question{Kind: phone.AskTakeOver, Secret: true})
	person.Expect("(?s)回车.*›")
	person.Type("tulip 42\r")
	got, _ := wait()
	if diff := cmp.Diff(phone.Answer{Secrets: map[string]string{"password": "tulip 42"}}, got); diff != "" {
		t.Error(diff)
	}
	if out := settle(term, person); strings.Contains(out, "tulip") {
		t.Errorf("the password is on the screen:\n%s", out)
	}
}

func TestAnsweredElsewhere(t *testing.T) {
	term, person := attended(t, prompts.English, 80)
	steered := make(chan string, 2)
	term.Control(Controls{Steer: func(text string) { steered <- text }})
	ctx, cancel := context.WithCancelCause(t.Context())
	wait := put(ctx, term, phone.Question{Kind: phone.AskTakeOver})
	person.Expect("›")
	person.Type("8899")
	person.Expect("8899")
	cancel(&phone.AnsweredError{Answer: phone.Answer{Channel: "console"}})
	if _, err := wait(); err == nil {
		t.Error("Ask returned an answer")
	}
	person.Expect("Answered via console")
	person.Type("22\rgo left\r")
	if got := <-steered; got != "go left" {
		t.Errorf("the rest of a late answer steered the run: %q", got)
	}
}

func TestResumingCountsDown(t *testing.T) {
	term, person := attended(t, prompts.English, 80)
	put(t.Context(), term, phone.Question{Kind: phone.AskTakeOver, Protected: true})
	person.Expect("›")
	term.Show(phone.Event{Kind: phone.EventResuming, Until: time.Now().Add(time.Minute)})
	person.Expect(`Going on in \d+ s`)
	person.Expect(`Going on in \d+ s`)
}

func TestSteering(t *testing.T) {
	term, person := attended(t, prompts.English, 80)
	calls := make(chan string)
	call := func(name string) func() { return func() { calls <- name } }
	term.Control(Controls{
		Steer: func(text string) { calls <- text },
		Pause: call("pause"), Continue: call("continue"), TakeOver: call("takeover"), Stop: call("stop"),
	})
	person.Type("要大杯\r/pause\r/puase\r/continue\r\r/TakeOver\r/stop\r")
	for _, want := range []string{"要大杯", "pause", "continue", "takeover", "stop"} {
		if got := <-calls; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestReadTask(t *testing.T) {
	term, person := attended(t, prompts.English, 80)
	for _, tt := range [][2]string{
		{"a latte\r", "a latte"},
		{"\x1b[A, large\r", "a latte, large"},
		{"two\nlines\r", "two lines"},
	} {
		person.Type(tt[0])
		if got, err := term.ReadTask(t.Context()); got != tt[1] || err != nil {
			t.Errorf("after %q: %q, %v", tt[0], got, err)
		}
	}
	person.Type(ctrlD)
	if _, err := term.ReadTask(t.Context()); !errors.Is(err, io.EOF) {
		t.Errorf("after Ctrl-D: %v", err)
	}
}

func TestCloseRestoresTheTerminal(t *testing.T) {
	term, person := attended(t, prompts.English, 80)
	echoes := func() bool {
		mode, err := unix.IoctlGetTermios(int(person.TTY.Fd()), getTermios)
		return err == nil && mode.Lflag&unix.ECHO != 0 && mode.Lflag&unix.ICANON != 0
	}
	if echoes() {
		t.Error("the terminal was never taken")
	}
	term.Close()
	if !echoes() {
		t.Error("the terminal was not given back")
	}
}

func TestNothingIsWiderThanTheTerminal(t *testing.T) {
	for _, lang := range []prompts.Lang{prompts.English, prompts.Chinese} {
		t.Run(string(lang), func(t *testing.T) {
			const columns = 30
			term, person := attended(t, lang, columns)
			for _, e := range purchase() {
				term.Show(e)
			}
			wait := put(t.Context(), term, payment())
			person.Expect(`\[y/N/q\]`)
			person.Type("y\r")
			_, _ = wait()
			for line := range strings.FieldsFuncSeq(settle(term, person), func(r rune) bool { return r == '\r' || r == '\n' }) {
				if widthOf(line) > columns || strings.Contains(line, "\x1b") {
					t.Errorf("%q is too wide, or has colour", line)
				}
			}
		})
	}
}
