//go:build unix

package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"image"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/phoneagent/phoneagent/internal/dev/testenv"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

var (
	kills      = flag.Int("kills", 3, "the number of seeded points at which TestKilledAnywhere kills a run")
	killBinary = flag.String("kill-binary", "phoneagent",
		"the program that the kill tests run; by default the test's own copy")
)

const threePayments = "Transfer 5 to Alice, 10.50 to Bob and 7 to Carol"

// killPoint is a moment in a run: a delay after the nth event of some kind.
type killPoint struct {
	event string // "model", "input", "yes" or "payment".
	nth   int
	delay time.Duration
}

// seededPoint spreads kills over the whole run, and thickest around payments.
func seededPoint(seed int) killPoint {
	r := rand.New(rand.NewPCG(uint64(seed), 6))
	p := []killPoint{
		{"payment", 3, 2 * time.Millisecond}, {"yes", 3, 60 * time.Millisecond},
		{"model", 20, 100 * time.Millisecond}, {"input", 20, 200 * time.Millisecond},
	}[seed%4]
	return killPoint{p.event, 1 + r.IntN(p.nth), time.Duration(r.Int64N(int64(p.delay)))}
}

// killTest is one phone, and the processes that work on one task there. Its owner
// approves whatever is asked, and tells the truth about an unclear payment.
type killTest struct {
	*testing.T
	world *world
	phone *phonetest.Phone
	home  string
	runs  string
	owner string // The command by which the owner is asked.

	mu      sync.Mutex
	point   killPoint
	kill    context.CancelFunc
	exited  chan struct{} // Closed once the present process has ended.
	yeses   []string      // Those given to the present process, as payees.
	unclear int           // The questions about an unclear payment.
}

func newKillTest(t *testing.T, point killPoint) *killTest {
	testenv.Program(t, "curl")
	home, w := t.TempDir(), newWorld(t.Cleanup)
	kt := &killTest{T: t, world: w, point: point, home: home, runs: filepath.Join(home, "state", "phoneagent", "runs")}
	kt.plug()
	kt.phone.OnInput(func(in phonetest.Input) {
		kt.happened("input")
		if in.Page == string(phonetest.PageConfirm) {
			kt.happened("payment")
		}
	})
	w.setModel(phonetest.Step(func(ctx context.Context, p phone.Prompt) (phone.Reply, error) {
		kt.happened("model")
		return phonetest.DemoModel().Next(ctx, p)
	}))
	owner := httptest.NewServer(kt)
	t.Cleanup(owner.Close)
	kt.owner = "curl -fsS --data-binary @- " + owner.URL
	return kt
}

// plug puts a new phone in the place of any that was there.
func (kt *killTest) plug() {
	if kt.phone != nil {
		kt.world.adb.Remove(kt.phone)
		kt.world.mu.Lock()
		kt.world.phones = nil
		kt.world.mu.Unlock()
	}
	kt.phone = kt.world.plug(phonetest.Options{
		Size: image.Pt(180, 400), Bank: phonetest.Bank{Plain: true}, Latency: phonetest.Latency{Input: 10 * time.Millisecond},
	})
}

func (kt *killTest) happened(event string) {
	kt.mu.Lock()
	defer kt.mu.Unlock()
	if event != kt.point.event {
		return
	}
	kt.point.nth--
	if kt.point.nth != 0 {
		return
	}
	time.AfterFunc(kt.point.delay, kt.kill)
	if event == "payment" { // The phone has paid, and the process never hears so.
		<-kt.exited
	}
}

func (kt *killTest) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var q phone.Question
	if err := json.NewDecoder(r.Body).Decode(&q); err != nil {
		return // The process was killed while it asked.
	}
	defer kt.happened("yes")
	paid := slices.Contains(kt.payees(), q.Decision.Recipient)
	kt.mu.Lock()
	defer kt.mu.Unlock()
	if q.Kind == phone.AskUnclear {
		kt.unclear++
		fmt.Fprintf(w, `{"took_effect": %t}`, paid)
		return
	}
	kt.yeses = append(kt.yeses, q.Decision.Recipient)
	fmt.Fprint(w, `{"choice": "yes"}`)
}

// payees reads the phone's own log.
func (kt *killTest) payees() (all []string) {
	for _, p := range kt.phone.Payments() {
		all = append(all, p.To)
	}
	return all
}

// run runs one process until it ends or gets SIGKILL, which is exit code -1.
func (kt *killTest) run(args ...string) (code int, output string) {
	ctx, kill := context.WithCancel(kt.Context())
	defer kill()
	kt.mu.Lock()
	exited := make(chan struct{})
	kt.kill, kt.exited, kt.yeses = kill, exited, nil
	kt.mu.Unlock()
	cmd := exec.CommandContext(ctx, *killBinary, args...)
	cmd.Env = kt.world.environ(kt.home)
	out, err := cmd.CombinedOutput()
	close(exited)
	if cmd.ProcessState == nil {
		kt.Fatal(err)
	}
	// Closing the server waits for an input that was still on its way.
	kt.world.adb.Close()
	kt.world.adb = phonetest.NewServer(kt.phone)
	kt.Cleanup(kt.world.adb.Close)
	return cmd.ProcessState.ExitCode(), string(out)
}

// audit checks that the journal opens, verifies, and knows of every payment.
func (kt *killTest) audit() *journal.Run {
	dir, err := journal.Find(kt.runs, "last")
	if err != nil {
		kt.Fatal(err)
	}
	run, err := journal.Read(dir)
	if err != nil {
		kt.Fatal(err)
	}
	if err := run.Verify(""); err != nil {
		kt.Fatal(err)
	}
	state := run.State()
	for _, payee := range kt.payees() {
		if !slices.ContainsFunc(state.Irreversible(), func(r phone.Ruling) bool { return r.Decision.Recipient == payee }) {
			kt.Errorf("%s was paid, and the journal does not know", payee)
		}
	}
	return run
}

// attended is run with the owner at hand. A payment needs a yes to that very process.
func (kt *killTest) attended(args ...string) (code int, output string) {
	before := len(kt.payees())
	code, output = kt.run(append(args, "--on-confirm", kt.owner)...)
	made := kt.payees()[before:]
	kt.mu.Lock()
	defer kt.mu.Unlock()
	for _, payee := range made {
		if !slices.Contains(kt.yeses, payee) {
			kt.Errorf("%s was paid without a yes:\n%s", payee, output)
		}
	}
	return code, output
}

func TestKilledAnywhere(t *testing.T) {
	t.Parallel()
	for seed := range *kills {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			point := seededPoint(seed)
			kt := newKillTest(t, point)
			if code, out := kt.attended(threePayments); code != -1 {
				t.Fatalf("the run was not killed at %+v: exit %d\n%s", point, code, out)
			}
			run, paid := kt.audit(), len(kt.payees())
			state := run.State()
			unknown := len(slices.DeleteFunc(state.Irreversible(), func(r phone.Ruling) bool {
				return r.Status != phone.StatusUnknown
			}))

			code, out := kt.attended("resume", "last")
			want := []string{"Alice", "Bob", "Carol"}
			if code != 0 || !slices.Equal(kt.payees(), want) || kt.audit().Outcome != phone.Finished {
				t.Errorf("killed at %+v; resuming gave exit %d and paid %q, want %q\n%s", point, code, kt.payees(), want, out)
			}
			if run.Outcome != journal.CutOff || kt.unclear != unknown {
				t.Errorf("the run was %s with %d unknown payments, and the owner was asked about %d",
					run.Outcome, unknown, kt.unclear)
			}
			t.Logf("killed at %+v: paid=%d unknown=%d", point, paid, unknown)
		})
	}
}

func TestAPaymentFromBeforeAKillIsRepeatedOnlyWithAYes(t *testing.T) {
	t.Parallel()
	kt := newKillTest(t, killPoint{"paid", 1, 0})
	kt.world.setModel(phonetest.Step(func(ctx context.Context, p phone.Prompt) (phone.Reply, error) {
		if len(kt.payees()) > 0 {
			kt.happened("paid")
		}
		return phonetest.DemoModel().Next(ctx, p)
	}))
	if code, out := kt.run("--trust", phonetest.BankPackage, "Transfer 5 to Alice and 5 to Alice"); code != -1 {
		t.Fatalf("exit %d\n%s", code, out)
	}
	code, out := kt.run("resume", "last", "--yes")
	state := kt.audit().State()
	result := state.Result()
	if code != 3 || len(kt.payees()) != 1 || len(result.Irreversible) != 1 || len(result.Refused) != 1 {
		t.Fatalf("resuming gave exit %d, and paid %q\n%s", code, kt.payees(), out)
	}
	if d := result.Refused[0].Decision; d.Rule != "repeated-payment" || d.Repeats != result.Irreversible[0].Step {
		t.Errorf("the refusal is %+v", d)
	}
}

// The demo's model looks before it pays, so this shows what holds without that.
func TestAnUnclearPaymentIsNeverRepeatedOnItsOwn(t *testing.T) {
	t.Parallel()
	kt := newKillTest(t, killPoint{"payment", 1, 0})
	if code, out := kt.run("--trust", phonetest.BankPackage, "Transfer 5 to Alice"); code != -1 {
		t.Fatalf("exit %d\n%s", code, out)
	}
	inputs := len(kt.phone.Inputs())
	for _, flag := range []string{"", "--yes"} {
		code, out := kt.run("resume", "last", cmp.Or(flag, "--quiet"))
		if code != 3 || len(kt.phone.Inputs()) != inputs || !strings.Contains(out, "Alice") || !kt.audit().Resumable() {
			t.Errorf("resume %s: exit %d after %d more inputs\n%s", flag, code, len(kt.phone.Inputs())-inputs, out)
		}
	}

	// On a phone that the input never reached, it is made, but not on trust.
	kt.plug()
	if code, out := kt.attended("resume", "last"); code != 0 || kt.unclear != 1 || len(kt.payees()) != 1 {
		t.Errorf("exit %d after %d unclear questions, and paid %q\n%s", code, kt.unclear, kt.payees(), out)
	}
}
