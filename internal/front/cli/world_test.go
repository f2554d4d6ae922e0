package cli

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
	"github.com/phoneagent/phoneagent/prompts"
)

// world is a test's own adb server and model endpoint. Both start empty.
type world struct {
	adb      *phonetest.Server
	endpoint *httptest.Server

	mu       sync.Mutex
	phones   []*phonetest.Phone
	model    phone.Model
	requests [][]byte
}

type worldKey struct{}

func newWorld(cleanup func(func())) *world {
	w := &world{adb: phonetest.NewServer()}
	w.endpoint = httptest.NewUnstartedServer(w)
	w.endpoint.Config.SetKeepAlivesEnabled(false) // An idle connection would stop a fake clock.
	w.endpoint.Start()
	cleanup(w.adb.Close)
	cleanup(w.endpoint.Close)
	return w
}

func (w *world) env() [][2]string {
	return [][2]string{{"ADB_SERVER_SOCKET", "tcp:" + w.adb.Addr()}, {"PHONE_AGENT_BASE_URL", w.endpoint.URL + "/v1"}}
}

func (w *world) plug(opts phonetest.Options) *phonetest.Phone {
	w.mu.Lock()
	defer w.mu.Unlock()
	p := phonetest.NewPhone(opts)
	w.phones = append(w.phones, p)
	w.adb.Add(p)
	return p
}

func (w *world) setModel(m phone.Model) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.model, w.requests = m, nil
}

// sent returns the bodies of the requests since the model was set, one a line.
func (w *world) sent() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return string(bytes.Join(w.requests, []byte("\n")))
}

// ServeHTTP is the model, which sees the first phone's screen.
func (w *world) ServeHTTP(rw http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(body))
	w.mu.Lock()
	w.requests = append(w.requests, body)
	model, phones := w.model, append([]*phonetest.Phone{}, w.phones...)
	w.mu.Unlock()
	if model == nil {
		http.Error(rw, `{"error": {"message": "this key is not valid"}}`, http.StatusUnauthorized)
		return
	}
	phonetest.Handler(model, append(phones, nil)[0]).ServeHTTP(rw, r)
}

func worldOf(ts *testscript.TestScript) *world { return ts.Value(worldKey{}).(*world) }

// plugPhone plugs a phone in: phone [-serial ID] [-page PAGE] [-lang cn] [-plain-bank] [QUIRK...]
func plugPhone(ts *testscript.TestScript, _ bool, args []string) {
	fs := flag.NewFlagSet("phone", flag.ContinueOnError)
	serial, page, lang := fs.String("serial", "", ""), fs.String("page", "", ""), fs.String("lang", "", "")
	plain := fs.Bool("plain-bank", false, "")
	ts.Check(fs.Parse(args))
	opts := phonetest.Options{
		Serial: *serial, Page: phonetest.Page(*page), Lang: prompts.Lang(*lang), Bank: phonetest.Bank{Plain: *plain},
	}
	for _, quirk := range fs.Args() {
		opts.Quirks = append(opts.Quirks, phonetest.Quirk(quirk))
	}
	worldOf(ts).plug(opts)
}

// scriptModel gives the model its replies, after which it finishes: model [REPLY...]
// A reply is 'tap LABEL', or text as a model writes it. `model demo` is the demo's model.
func scriptModel(ts *testscript.TestScript, _ bool, replies []string) {
	if len(replies) == 1 && replies[0] == "demo" {
		worldOf(ts).setModel(phonetest.DemoModel())
		return
	}
	steps := make([]phonetest.Step, len(replies))
	for i, reply := range replies {
		steps[i] = phonetest.Say(reply)
		if strings.HasPrefix(reply, "tap ") {
			steps[i] = phonetest.Tap(strings.TrimPrefix(reply, "tap "))
		}
	}
	worldOf(ts).setModel(phonetest.NewScript(steps...))
}

// printEffects prints all that the phones have received and done, as lines of
// "SERIAL input KIND LABEL" and "SERIAL KIND TO CENTS TEXT".
func printEffects(ts *testscript.TestScript, _ bool, _ []string) {
	out := ts.Stdout()
	for _, p := range worldOf(ts).phones {
		for _, in := range p.Inputs() {
			fmt.Fprintln(out, p.Serial(), "input", in.Kind, in.Label)
		}
		for _, e := range p.Effects() {
			fmt.Fprintln(out, p.Serial(), e.Kind, e.To, e.Cents, e.Text)
		}
	}
}

// printRequests prints what the model has been sent since it was set.
func printRequests(ts *testscript.TestScript, _ bool, _ []string) {
	fmt.Fprintln(ts.Stdout(), worldOf(ts).sent())
}
