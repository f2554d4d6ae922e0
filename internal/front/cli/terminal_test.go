//go:build unix

package cli

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/term"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/dev/ptytest"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

// sitting is the command on a real terminal, with a phone and a model.
type sitting struct {
	*ptytest.Person
	*world
	t     *testing.T
	phone *phonetest.Phone
	cmd   *exec.Cmd
	mode  *term.State
}

func sit(t *testing.T, page phonetest.Page, model phone.Model, args ...string) *sitting {
	t.Parallel()
	s := &sitting{Person: ptytest.New(t, 100), world: newWorld(t.Cleanup), t: t}
	s.phone = s.plug(phonetest.Options{Page: page})
	s.setModel(model)
	s.mode, _ = term.GetState(int(s.TTY.Fd()))

	s.cmd = exec.CommandContext(t.Context(), "phoneagent", args...)
	s.cmd.Env = []string{"NO_COLOR=1", "PATH=" + os.Getenv("PATH")}
	for _, v := range append(privateEnv(t.TempDir()), s.env()...) {
		s.cmd.Env = append(s.cmd.Env, v[0]+"="+v[1])
	}
	s.cmd.Stdin, s.cmd.Stdout, s.cmd.Stderr = s.TTY, s.TTY, s.TTY
	s.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err := s.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	return s
}

// ends checks the exit code, and that the terminal is as it was.
func (s *sitting) ends(want exit.Code) {
	s.t.Helper()
	_ = s.cmd.Wait()
	if got := s.cmd.ProcessState.ExitCode(); got != int(want) {
		s.t.Errorf("exit code %d, want %d, after:\n%s", got, want, s.Output())
	}
	if mode, err := term.GetState(int(s.TTY.Fd())); err == nil && *mode != *s.mode {
		s.t.Error("the terminal was not restored")
	}
}

// ponder is a model that thinks until it is called off.
func ponder(thinking chan<- struct{}) phonetest.Step {
	return func(ctx context.Context, _ phone.Prompt) (phone.Reply, error) {
		thinking <- struct{}{}
		<-ctx.Done()
		return phone.Reply{}, ctx.Err()
	}
}

func TestPaymentAtTheTerminal(t *testing.T) {
	for name, tt := range map[string]struct {
		keys     string
		payments int
		exit     exit.Code
	}{
		"yes": {"y\r", 1, exit.OK}, "enter": {"\r", 0, exit.Refused}, "quit": {"q\r", 0, exit.Refused},
		"ctrl-d": {"\x04", 0, exit.Refused}, "ctrl-c": {"y\x03", 0, exit.Interrupted},
	} {
		t.Run(name, func(t *testing.T) {
			s := sit(t, phonetest.PageCheckout, phonetest.NewScript(phonetest.Tap("Pay ¥68.00")), "buy the coffee")
			s.Type("y\r")
			s.Expect(`(?s)Amount +68\.00.*\[y/N/q\] $`)
			s.Type(tt.keys)
			s.ends(tt.exit)
			if strings.Contains(s.Output(), "no terminal") {
				t.Errorf("it says that there is no terminal:\n%s", s.Output())
			}
			if got := len(s.phone.Payments()); got != tt.payments {
				t.Errorf("%d payments, want %d", got, tt.payments)
			}
		})
	}
}

func TestUnansweredQuestionEndsTheRun(t *testing.T) {
	s := sit(t, phonetest.PageCheckout, phonetest.NewScript(phonetest.Tap("Pay ¥68.00")),
		"--approval-timeout", "200ms", "buy the coffee")
	s.Expect(`(?s)Unanswered.*phoneagent resume \w+`)
	s.ends(exit.Refused)
}

func TestInterruptWhileTheModelThinks(t *testing.T) {
	thinking := make(chan struct{}, 1)
	s := sit(t, phonetest.PageHome, ponder(thinking), "--json", "think it over")
	<-thinking
	s.Type("\x03")
	s.Expect(`"outcome":"interrupted".*"exit_code":130`)
	s.ends(exit.Interrupted)
}

func TestSteeringAtTheTerminal(t *testing.T) {
	thinking := make(chan struct{}, 1)
	s := sit(t, phonetest.PageHome, ponder(thinking), "order a latte")
	<-thinking
	s.Type("make it oat milk\r")
	<-thinking
	if !strings.Contains(s.sent(), "make it oat milk") {
		t.Error("the model never heard the instruction")
	}
	s.Type("/pause\r")
	s.Expect("Paused")
	s.Type("/continue\r")
	<-thinking
	s.Type("/takeover\r")
	s.Expect(`(?s)press Enter.*› $`)
	s.Type("\r")
	<-thinking
	s.Type("/stop\r")
	s.Expect("Stopped")
	s.ends(exit.Refused)
}

func TestFollowUps(t *testing.T) {
	s := sit(t, phonetest.PageHome, phonetest.Do(actions.Finish{Message: "It is in the basket"}))
	var knew []bool
	for _, task := range []string{"order a latte", "make it a large", "/new", "check the weather"} {
		s.Expect(`Task › $`)
		s.setModel(phonetest.Do(actions.Finish{Message: "It is in the basket"}))
		s.Type(task + "\r")
		if task != "/new" {
			s.Expect("Finished")
			knew = append(knew, strings.Contains(s.sent(), "in the basket"))
		}
	}
	if diff := cmp.Diff([]bool{false, true, false}, knew); diff != "" {
		t.Errorf("which tasks knew of an earlier result:\n%s", diff)
	}
	s.Expect(`Task › $`)
	s.Type("quit\r")
	s.ends(exit.OK)
}

func TestFollowUpsShareTheQuotaAndTheRefusalsUntilNew(t *testing.T) {
	for name, tt := range map[string]struct {
		flags    []string
		answer   string // To the first question.
		second   string // What becomes of the same tap in the next task.
		payments int    // Before /new.
	}{
		"quota":   {[]string{"--max-irreversible", "1"}, "y", "Refused", 1},
		"refusal": {nil, "n", `(?s)refused.*\[y/N/q\] $`, 0},
	} {
		t.Run(name, func(t *testing.T) {
			s := sit(t, phonetest.PageCheckout, nil, tt.flags...)
			pay := func(task string) {
				s.Expect(`Task › $`)
				s.phone.Show(phonetest.PageCheckout)
				s.setModel(phonetest.NewScript(phonetest.Tap("Pay ¥68.00")))
				s.Type(task + "\r")
			}
			pay("buy the coffee")
			s.Expect(`\[y/N/q\] $`)
			s.Type(tt.answer + "\r")

			pay("carry on then")
			s.Expect(tt.second)
			if tt.answer == "n" {
				s.Type("n\r")
			}
			s.Expect(`Task › $`)
			s.Type("/new\r")

			pay("buy another")
			s.Expect(`\[y/N/q\] $`)
			s.Type("y\r")
			s.Expect("Finished")
			if got := len(s.phone.Payments()); got != tt.payments+1 {
				t.Errorf("%d payments, want %d", got, tt.payments+1)
			}
		})
	}
}

func TestSecretIsAskedForWithoutEcho(t *testing.T) {
	script := phonetest.NewScript(phonetest.Tap("Password"), phonetest.Do(actions.Type{Text: "{{secret:PASS}}"}))
	s := sit(t, phonetest.PageLogin, script, "--secret", "PASS", "--trust", phonetest.BankPackage, "sign in")
	s.Expect(`(?s)Secret PASS.*› $`)
	s.Type("plum-77\r")
	s.Expect("Finished")
	s.ends(exit.OK)
	if effects := s.phone.Effects(); len(effects) == 0 || effects[len(effects)-1].Text != "plum-77" {
		t.Errorf("the phone got %+v", effects)
	}
	if strings.Contains(s.Output()+s.sent(), "plum-77") {
		t.Error("the secret reached the terminal or the model")
	}
}
