package batch

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/run/output"
	"github.com/phoneagent/phoneagent/internal/sim/stock"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// lab is a list of transfers, and a simulated phone that outlives each run of it.
type lab struct {
	testing.TB
	host *host.Host
	opts Options
	paid []string // The payee of each payment.
	// cut, if set, is called once the second payment has been sent.
	cut func(cancel context.CancelFunc)
}

func newLab(t testing.TB, rows string) *lab {
	s := config.Defaults()
	s.Demo, s.Lang, s.Runs.Dir = true, prompts.English, t.TempDir()
	s.Policy = filepath.Join(s.Runs.Dir, "policy.yaml")
	l := &lab{TB: t, opts: Options{Task: "transfer {{amount}} to {{name}}"}}
	l.opts.File, l.opts.Output = filepath.Join(s.Runs.Dir, "rows.csv"), output.File(filepath.Join(s.Runs.Dir, "out.csv"))
	l.write(l.opts.File, rows)
	l.write(s.Policy, "version: 1\nmax_irreversible: 1\ntrusted: ["+stock.BankPackage+"]\nrules:\n"+
		"  - {kind: transfer, max_total: 30, verdict: allow}\n  - {kind: transfer, verdict: block}\n")
	var err error
	l.host, err = host.New(s, host.Options{DemoSize: image.Pt(180, 400), DemoBank: stock.BankOptions{Plain: true}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(l.host.Close)
	return l
}

func (l *lab) write(path, content string) {
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		l.Fatal(err)
	}
}

// run gives the command once.
func (l *lab) run() (Summary, error) {
	b, err := Open(l.host, l.opts)
	if err != nil {
		return Summary{}, err
	}
	defer b.Close()
	ctx, cancel := context.WithCancel(l.Context())
	defer cancel()
	err = b.Run(ctx, func(_ Row, job host.Job) (host.Result, error) {
		job.Layers = append(job.Layers, &spy{lab: l, cancel: cancel})
		return l.host.Run(ctx, job)
	})
	s, summaryErr := b.Summary()
	return s, errors.Join(err, summaryErr)
}

// spy notes each payment once it has been sent.
type spy struct {
	*lab
	cancel context.CancelFunc
	next   phone.Recorder
}

func (s *spy) Wrap(seams host.Seams) host.Seams {
	s.next, seams.Recorder = seams.Recorder, s
	return seams
}

func (s *spy) Record(ctx context.Context, r phone.Record) error {
	if r.Kind == phone.RecordStep && r.Step.Sent && r.Step.Decision.Risk == gate.Irreversible {
		s.paid = append(s.paid, r.Step.Decision.Recipient)
		if len(s.paid) == 2 && s.cut != nil {
			s.cut(s.cancel)
		}
	}
	return s.next.Record(ctx, r)
}

func (l *lab) ledger() string {
	paths, _ := filepath.Glob(filepath.Join(l.host.Settings.Runs.Dir, "rows", "*.jsonl"))
	return paths[0]
}

const fourRows = "name,amount\nAlice,10\nBob,11\nCarol,12\nAlice,3\n"

func TestAListGoesOnWithoutRepeatingARowOrPassingItsTotal(t *testing.T) {
	for _, tt := range []struct {
		name            string
		crash, noRecord bool
		second          string // The outcome of the row that is cut short.
	}{
		{"Ctrl-C", false, false, "finished"},
		{"crash", true, false, "finished"},
		{"crash with no record", true, true, "cut_off"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			synctest.Test(t, func(t *testing.T) {
				l := newLab(t, fourRows)
				l.host.Settings.NoRecord = tt.noRecord
				var atCrash []byte
				l.cut = func(cancel context.CancelFunc) {
					atCrash, _ = os.ReadFile(l.ledger())
					cancel()
				}
				if s, err := l.run(); !errors.Is(err, exit.Interrupted) || s.Left != 3 {
					t.Fatalf("the first run ended with %+v, %v", s, err)
				}
				if tt.crash {
					l.write(l.ledger(), string(atCrash)+`{"key":"half a li`)
				}
				// The rows may be sorted meanwhile.
				l.write(l.opts.File, "name,amount\nCarol,12\nBob,11\nAlice,10\nAlice,3\n")
				for range 2 {
					s, err := l.run()
					if err != nil || s.Left != 0 || s.ExitCode != exit.Refused || s.Totals["CNY"] != 24 {
						t.Fatalf("a later run ended with %+v, %v", s, err)
					}
				}
				if want := []string{"Alice", "Bob", "Alice"}; !slices.Equal(l.paid, want) {
					t.Errorf("it paid %q, want %q", l.paid, want)
				}
				written, _ := os.ReadFile(string(l.opts.Output))
				for _, want := range []string{"12,Carol,2,refused", "11,Bob,3," + tt.second, "3,Alice,5,finished"} {
					if !strings.Contains(string(written), want) {
						t.Errorf("the output lacks %q:\n%s", want, written)
					}
				}
			})
		})
	}
}

func TestYesDoesNotSendARowsMessageAgainAfterACrash(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, "name\nAlice\nBob\n")
		l.opts.Task = "tell {{name}} hello"
		l.host.Policy = gate.Policy{Yes: true}
		var atCrash []byte
		l.cut = func(cancel context.CancelFunc) {
			atCrash, _ = os.ReadFile(l.ledger())
			cancel()
		}
		_, _ = l.run()
		l.write(l.ledger(), string(atCrash))

		fresh := newLab(t, "").host // Its phone does not show the message.
		fresh.Settings.Runs, fresh.Policy = l.host.Settings.Runs, l.host.Policy
		l.host = fresh
		if s, err := l.run(); s.ExitCode != exit.Refused || !slices.Equal(l.paid, []string{"Alice", "Bob"}) {
			t.Errorf("it sent to %q, and ended with %+v, %v", l.paid, s, err)
		}
	})
}

func TestARowThatIsDoneCannotSlipThroughAsANewOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, fourRows)
		l.cut = func(cancel context.CancelFunc) { cancel() }
		_, _ = l.run()
		refused := func(want string) {
			t.Helper()
			if _, err := l.run(); err == nil || !strings.Contains(err.Error(), want) || len(l.paid) != 2 {
				t.Errorf("got %v after paying %q, want %q", err, l.paid, want)
			}
		}
		l.write(l.opts.File, strings.Replace(fourRows, "10", "10.00", 1))
		refused("line 2")
		l.opts.Task = "please " + l.opts.Task
		refused("another task")

		l.write(l.opts.File, "name,amount\nCarol,29\n")
		l.opts.StartOver = true
		if s, err := l.run(); err != nil || s.Outcomes[phone.Finished] != 1 {
			t.Errorf("starting over ended with %+v, %v", s, err)
		}
	})
}

// BenchmarkRows reports the live heap along a list of 5,000 rows. Each row opens the simulated
// phone and is recorded, but takes no step, since waiting for screens would take half an hour.
func BenchmarkRows(b *testing.B) {
	const rows = 5000
	list := "name,amount\n"
	for i := range rows {
		list += fmt.Sprintf("Payee %d,%d.50\n", i, i)
	}
	for b.Loop() {
		l := newLab(b, list)
		reportHeap(b, "MB-before")
		batch, err := Open(l.host, l.opts)
		if err != nil {
			b.Fatal(err)
		}
		err = batch.Run(b.Context(), func(row Row, job host.Job) (host.Result, error) {
			if n := row.Line - 1; n == 50 || n == rows {
				reportHeap(b, fmt.Sprint("MB-at-row-", n))
			}
			session, err := l.host.Open(b.Context(), job)
			if err != nil {
				return host.Result{}, err
			}
			return session.Close(b.Context())
		})
		if s, _ := batch.Summary(); errors.Join(err, batch.Close()) != nil || s.Outcomes[phone.Finished] != rows {
			b.Fatalf("it ended with %+v, %v", s, err)
		}
	}
}

func reportHeap(b *testing.B, unit string) {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // The second empties the pools.
	runtime.ReadMemStats(&stats)
	b.ReportMetric(float64(stats.HeapAlloc)/1e6, unit)
}
