//go:build unix

package farm_test

import (
	"context"
	"fmt"
	"image"
	"log/slog"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"go.temporal.io/sdk/client"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/farm/cli"
	"github.com/phoneagent/phoneagent/internal/farm/station"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/sim/ui"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
	"github.com/phoneagent/phoneagent/prompts"
)

// workerRole makes the test binary a worker process.
const workerRole = "be-worker"

// runWorker is the command itself, or with "payer NAME TRUSTED..." a worker whose model is [payer].
func runWorker(args []string) int {
	if args[0] != "payer" {
		os.Args = append([]string{"phonefarm"}, args...)
		return cli.Main()
	}
	s := config.Defaults()
	s.Lang, s.Apps, s.Trust, s.Reconnect = prompts.English, phonetest.Apps(), args[2:], 0
	h, err := host.New(s, host.Options{})
	var c client.Client
	if err == nil {
		h.Model = phonetest.Step(payer)
		if args[1] == "broken" {
			h.Model = phonetest.Tap("what is not there")
		}
		c, err = (&server{addr: os.Getenv("TEMPORAL_ADDRESS")}).dial(os.Getenv("TEMPORAL_NAMESPACE"))
	}
	if err == nil {
		ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
		defer stop()
		err = station.Run(ctx, c, h, station.Options{Name: args[1], Log: slog.New(slog.NewTextHandler(os.Stderr, nil))})
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return 0
}

// payer does "pay N". It never looks at what the bank has sent, so it pays
// again whenever its history is lost. Any other task it finishes at once.
func payer(ctx context.Context, p phone.Prompt) (phone.Reply, error) {
	amount, pay := strings.CutPrefix(p.Task, "pay ")
	paid := func(t phone.Turn) bool {
		return t.Keep && (strings.HasPrefix(t.Feedback, "Done.") || strings.Contains(t.Feedback, "confirms that"))
	}
	if !pay || slices.ContainsFunc(p.History, paid) {
		return phone.Reply{Action: actions.Finish{Message: "done"}}, nil
	}
	if slices.ContainsFunc(p.History, func(t phone.Turn) bool {
		return t.Keep && strings.Contains(t.Feedback, "too dear")
	}) {
		return phone.Reply{Action: actions.Finish{Message: "left it"}}, nil
	}
	tree, err := p.Observation.Tree(ctx)
	if err != nil {
		return phone.Reply{Action: actions.Back{}}, nil
	}
	has := func(id, text string) bool { n := ui.Find(tree, id); return n != nil && n.Text == text }
	fill := func(id, text string) (phone.Reply, error) {
		if ui.Find(tree, id).Focused {
			return phone.Reply{Action: actions.Type{Text: text}}, nil
		}
		return phonetest.Tap(id)(ctx, p)
	}
	switch page := p.Observation.Screen.Activity; {
	case strings.HasSuffix(page, "MainActivity"):
		return phonetest.Tap("Transfer")(ctx, p)
	case strings.HasSuffix(page, "ReceiptActivity"):
		return phonetest.Tap("done")(ctx, p)
	case strings.HasSuffix(page, "ConfirmActivity") && has("amount", "¥"+amount+".00"):
		return phonetest.Tap("confirm")(ctx, p)
	case !strings.HasSuffix(page, "TransferActivity"):
		return phone.Reply{Action: actions.Back{}}, nil
	case !has("payee", "Alice"):
		return fill("payee", "Alice")
	case !has("amount", amount):
		return fill("amount", amount)
	}
	return phonetest.Tap("next")(ctx, p)
}

// machine is a worker process, with a home and phones that outlive it.
type machine struct {
	lab    *lab
	home   string
	args   []string
	adb    *phonetest.Server
	phones []*phonetest.Phone

	mu  sync.Mutex
	cmd *exec.Cmd
}

// payers returns a machine that has not started, with n phones named NAME-1 and so on.
func (l *lab) payers(name string, n int, trusted ...string) *machine {
	m := l.machine(append([]string{"payer", name}, trusted...)...)
	for i := range n {
		m.plug(fmt.Sprint(name, "-", i+1))
	}
	return m
}

func (l *lab) machine(args ...string) *machine {
	m := &machine{lab: l, home: l.TempDir(), args: args, adb: phonetest.NewServer()}
	l.Cleanup(func() {
		m.kill()
		m.adb.Close()
		if l.Failed() {
			l.Logf("the log of %q:\n%s", args, m.log())
		}
		if strings.Contains(m.log(), "DATA RACE") {
			l.Errorf("the worker has a data race:\n%s", m.log())
		}
	})
	return m
}

func (m *machine) plug(id string) *phonetest.Phone {
	p := phonetest.NewPhone(phonetest.Options{
		Serial: id, Size: image.Pt(180, 400), Page: phonetest.PageTransfer, Bank: phonetest.Bank{Plain: true},
	})
	m.phones = append(m.phones, p)
	m.adb.Add(p)
	return p
}

func (m *machine) start() *machine {
	m.mu.Lock()
	defer m.mu.Unlock()
	log, err := os.OpenFile(filepath.Join(m.home, "log"), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	check(m.lab, err)
	defer log.Close()
	ready := strings.Count(m.log(), "worker is ready")
	m.cmd = exec.Command(os.Args[0], append([]string{workerRole}, m.args...)...)
	m.cmd.Stderr, m.cmd.Env = log, []string{
		"HOME=" + m.home, "TMPDIR=" + m.home, "ADB_SERVER_SOCKET=tcp:" + m.adb.Addr(),
		"TEMPORAL_ADDRESS=" + m.lab.server.addr, "TEMPORAL_NAMESPACE=" + m.lab.namespace,
		"PHONE_AGENT_SECRET_UNSHARED=kept-to-itself",
	}
	check(m.lab, m.cmd.Start())
	m.lab.until("the worker to be ready", func() bool { return strings.Count(m.log(), "worker is ready") > ready })
	return m
}

func (m *machine) signal(s syscall.Signal) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.cmd != nil {
		_ = m.cmd.Process.Signal(s)
	}
}

func (m *machine) kill() { _ = m.end(syscall.SIGKILL) }

func (m *machine) end(s syscall.Signal) (err error) {
	m.signal(s)
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.cmd != nil {
		err, m.cmd = m.cmd.Wait(), nil
	}
	return err
}

func (m *machine) log() string {
	data, _ := os.ReadFile(filepath.Join(m.home, "log"))
	return string(data)
}

// atFirstInput has f called once, before the worker hears that the input arrived.
func (m *machine) atFirstInput(f func()) <-chan struct{} {
	done := make(chan struct{})
	once := sync.OnceFunc(func() { f(); close(done) })
	m.phones[0].OnInput(func(phonetest.Input) { once() })
	return done
}

// paid returns, for each amount in yuan, the phones whose own logs show it.
func paid(machines ...*machine) map[int][]string {
	payments := map[int][]string{}
	for _, m := range machines {
		for _, p := range m.phones {
			for _, payment := range p.Payments() {
				payments[payment.Cents/100] = append(payments[payment.Cents/100], p.Serial())
			}
		}
	}
	return payments
}
