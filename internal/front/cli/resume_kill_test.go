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
	killBinary = flag.String("kill-binary", "phoneagent", "the program that the kill tests run; by default the test's own copy")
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

// trial is one phone, and the processes that work on one task there. Its owner
// approves whatever is asked, and tells the truth about an unclear payment.
type trial struct {
	*testing.T
	world *world
	phone *phonetest.Phone
	env   []string
	runs  string
	owner string // The command by which the owner is asked.

	mu      sync.Mutex
	point   killPoint
	kill    context.CancelFunc
	yeses   []string // Those given to the present process, as payees.
	unclear int      // The questions about an unclear payment.
}

func newTrial(t *testing.T, point killPoint) *trial {
	testenv.Program(t, "curl")
	home, w := t.TempDir(), newWorld(t.Cleanup)
	tr := &trial{T: t, world: w, point: point, runs: filepath.Join(home, "state", "phoneagent", "runs"), env: w.environ(home)}
	tr.plug()
	tr.phone.OnInput(func(in phonetest.Input) {
		if tr.happened("input"); in.Page == string(phonetest.PageConfirm) {
			tr.happened("payment")
		}
	})
	w.setModel(phonetest.Step(func(ctx context.Context, p phone.Prompt) (phone.Reply, error) {
		tr.happened("model")
		return phonetest.DemoModel().Next(ctx, p)
	}))
	owner := httptest.NewServer(tr)
	t.Cleanup(owner.Close)
	tr.owner = "curl -fsS --data-binary @- " + owner.URL
	return tr
}

// plug puts a new phone in the place of any that was there.
func (tr *trial) plug() {
	if tr.phone != nil {
		tr.world.adb.Remove(tr.phone)
		tr.world.mu.Lock()
		tr.world.phones = nil
		tr.world.mu.Unlock()
	}
	tr.phone = tr.world.plug(phonetest.Options{
		Size: image.Pt(180, 400), Bank: phonetest.Bank{Plain: true}, Latency: phonetest.Latency{Input: 10 * time.Millisecond},
	})
}

func (tr *trial) happened(event string) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	if event != tr.point.event {
		return
	}
	if tr.point.nth--; tr.point.nth == 0 {
		time.AfterFunc(tr.point.delay, tr.kill)
		if event == "payment" { // The phone has paid, and is slow to say so.
			time.Sleep(tr.point.delay + 50*time.Millisecond)
		}
	}
}

func (tr *trial) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var q phone.Question
	if err := json.NewDecoder(r.Body).Decode(&q); err != nil {
		return // The process was killed while it asked.
	}
	defer tr.happened("yes")
	paid := slices.Contains(tr.payees(), q.Decision.Recipient)
	tr.mu.Lock()
	defer tr.mu.Unlock()
	if q.Kind == phone.AskUnclear {
		tr.unclear++
		fmt.Fprintf(w, `{"took_effect": %t}`, paid)
		return
	}
	tr.yeses = append(tr.yeses, q.Decision.Recipient)
	fmt.Fprint(w, `{"choice": "yes"}`)
}

// payees reads the phone's own log.
func (tr *trial) payees() (all []string) {
	for _, p := range tr.phone.Payments() {
		all = append(all, p.To)
	}
	return all
}

// run runs one process until it ends or gets SIGKILL, which is exit code -1.
func (tr *trial) run(args ...string) (code int, output string) {
	ctx, kill := context.WithCancel(tr.Context())
	defer kill()
	tr.mu.Lock()
	tr.kill, tr.yeses = kill, nil
	tr.mu.Unlock()
	cmd := exec.CommandContext(ctx, *killBinary, args...)
	cmd.Env = tr.env
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		tr.Fatal(err)
	}
	if code = cmd.ProcessState.ExitCode(); code < 0 {
		time.Sleep(300 * time.Millisecond) // For an input that was on its way.
	}
	return code, string(out)
}

// audit checks that the journal opens, verifies, and knows of every payment.
func (tr *trial) audit() *journal.Run {
	dir, err := journal.Find(tr.runs, "last")
	if err != nil {
		tr.Fatal(err)
	}
	run, err := journal.Read(dir)
	if err != nil {
		tr.Fatal(err)
	}
	if err := run.Verify(""); err != nil {
		tr.Fatal(err)
	}
	state := run.State()
	for _, payee := range tr.payees() {
		if !slices.ContainsFunc(state.Irreversible(), func(r phone.Ruling) bool { return r.Decision.Recipient == payee }) {
			tr.Errorf("%s was paid, and the journal does not know", payee)
		}
	}
	return run
}

// attended is run with the owner at hand. A payment needs a yes to that very process.
func (tr *trial) attended(args ...string) (code int, output string) {
	before := len(tr.payees())
	code, output = tr.run(append(args, "--on-confirm", tr.owner)...)
	made := tr.payees()[before:]
	tr.mu.Lock()
	defer tr.mu.Unlock()
	for _, payee := range made {
		if !slices.Contains(tr.yeses, payee) {
			tr.Errorf("%s was paid without a yes:\n%s", payee, output)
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
			tr := newTrial(t, point)
			if code, out := tr.attended(threePayments); code != -1 {
				t.Fatalf("the run was not killed at %+v: exit %d\n%s", point, code, out)
			}
			run, paid := tr.audit(), len(tr.payees())
			state := run.State()
			unknown := len(slices.DeleteFunc(state.Irreversible(), func(r phone.Ruling) bool { return r.Status != phone.StatusUnknown }))

			code, out := tr.attended("resume", "last")
			if want := []string{"Alice", "Bob", "Carol"}; code != 0 || !slices.Equal(tr.payees(), want) || tr.audit().Outcome != phone.Finished {
				t.Errorf("killed at %+v; resuming gave exit %d and paid %q, want %q\n%s", point, code, tr.payees(), want, out)
			}
			if run.Outcome != journal.CutOff || tr.unclear != unknown {
				t.Errorf("the run was %s with %d unknown payments, and the owner was asked about %d", run.Outcome, unknown, tr.unclear)
			}
			t.Logf("killed at %+v: paid=%d unknown=%d", point, paid, unknown)
		})
	}
}

// The demo's model looks before it pays, so this shows what holds without that.
func TestAnUnclearPaymentIsNeverRepeatedOnItsOwn(t *testing.T) {
	t.Parallel()
	tr := newTrial(t, killPoint{"payment", 1, 0})
	if code, out := tr.run("--trust", phonetest.BankPackage, "Transfer 5 to Alice"); code != -1 {
		t.Fatalf("exit %d\n%s", code, out)
	}
	inputs := len(tr.phone.Inputs())
	for _, flag := range []string{"", "--yes"} {
		code, out := tr.run("resume", "last", cmp.Or(flag, "--quiet"))
		if code != 3 || len(tr.phone.Inputs()) != inputs || !strings.Contains(out, "Alice") || !tr.audit().Resumable() {
			t.Errorf("resume %s: exit %d after %d more inputs\n%s", flag, code, len(tr.phone.Inputs())-inputs, out)
		}
	}

	// On a phone that the input never reached, it is made, but not on trust.
	tr.plug()
	if code, out := tr.attended("resume", "last"); code != 0 || tr.unclear != 1 || len(tr.payees()) != 1 {
		t.Errorf("exit %d after %d unclear questions, and paid %q\n%s", code, tr.unclear, tr.payees(), out)
	}
}
