package suite

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/android"
	"github.com/phoneagent/phoneagent/phone/phonetest"
	"github.com/phoneagent/phoneagent/prompts"
)

const bankSuite = "../../../testdata/suites/bank.yaml"

// lab is a [Runner] with simulated phones, named A, B and so on.
type lab struct {
	Runner
	Plan
	model  phone.Model
	policy gate.Policy
	phones map[string]*phonetest.Phone
}

func newLab(t testing.TB, phones ...phonetest.Options) *lab {
	l := &lab{model: phonetest.DemoModel(), phones: map[string]*phonetest.Phone{}}
	h := newHost(t)
	h.Model = phonetest.Step(func(ctx context.Context, p phone.Prompt) (phone.Reply, error) {
		return l.model.Next(ctx, p)
	})
	l.Host, l.Secrets = labHost{h, l}, phonetest.DemoSecrets()
	devices := map[string]host.Device{}
	for i, o := range phones {
		o.Serial = fmt.Sprintf("%c%.0d", 'A'+i%26, i/26)
		o.Size = cmp.Or(o.Size, image.Pt(180, 400))
		l.phones[o.Serial] = phonetest.NewPhone(o)
		devices[o.Serial] = keptOpen{phonetest.Open(t, l.phones[o.Serial])}
		l.Phones = append(l.Phones, o.Serial)
	}
	l.Open = func(_ context.Context, id string) (host.Device, error) {
		if devices[id] == nil {
			return nil, fmt.Errorf("there is no phone %s", id)
		}
		return devices[id], nil
	}
	return l
}

// keptOpen lets a test use a phone for several runs.
type keptOpen struct{ *android.Device }

func (keptOpen) Close() error { return nil }

// labHost is a real host, with the model and the policy that its lab has now.
type labHost struct {
	*host.Host
	lab *lab
}

func newHost(t testing.TB) *host.Host {
	s := config.Defaults()
	s.Lang, s.Policy, s.Apps = prompts.English, os.DevNull, phonetest.Apps()
	s.NoRecord, s.Reconnect = true, 0
	h, err := host.New(s, host.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func (h labHost) Terms() host.Terms {
	terms := h.Host.Terms()
	terms.Policy = h.lab.policy
	return terms
}

// run runs those cases of a suite whose names have one of the prefixes, or all.
func (l *lab) run(t testing.TB, path string, prefixes ...string) Report {
	t.Helper()
	s, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	l.Cases = nil
	for _, c := range s.Cases {
		if len(prefixes) == 0 || slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(c.Name, p) }) {
			c.limits.Wait = new(50 * time.Millisecond) // These phones are never slow.
			l.Cases = append(l.Cases, c)
		}
	}
	return l.RunAll(t.Context(), l.Plan)
}

// copyOfBank returns a copy of the bank's suite, beside which flows can be saved.
func copyOfBank(t testing.TB) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Dir(bankSuite))); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, "bank.yaml")
}

// writeSuite returns the path of a suite that trusts the bank, and goes on with rest.
func writeSuite(t testing.TB, rest string) string {
	path := filepath.Join(t.TempDir(), "suite.yaml")
	text := "version: 1\napp: {package: " + phonetest.BankPackage +
		", credentials: true, irreversible: true, see: true}\nsecrets: [password]\n" + rest
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// expect takes each result as "status" or "status cause".
func expect(t testing.TB, r Report, want ...string) {
	t.Helper()
	var got []string
	var transcript strings.Builder
	for _, res := range r.Results {
		got = append(got, strings.TrimSpace(fmt.Sprint(res.Status, " ", res.Cause)))
		fmt.Fprintf(&transcript, "--- %s: %s\n%s", res.Name, res.Reason, res.transcript(r.Lang))
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q\n%s", got, want, &transcript)
	}
}

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}
