package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/android"
	"github.com/phoneagent/phoneagent/phone/phonetest"
	"github.com/phoneagent/phoneagent/prompts"
)

// args is a call's arguments, as a model would write them.
type args = map[string]any

// person fills in a form. The context ends if the form is withdrawn.
type person func(context.Context) *sdk.ElicitResult

func fills(fields args) person {
	return func(context.Context) *sdk.ElicitResult { return &sdk.ElicitResult{Action: "accept", Content: fields} }
}

func approves() person { return fills(args{"approve": true}) }

func declines(context.Context) *sdk.ElicitResult { return &sdk.ElicitResult{Action: "decline"} }

func isAway(ctx context.Context) *sdk.ElicitResult {
	<-ctx.Done()
	return approves()(ctx)
}

// setup is how a lab differs from the plain one.
type setup struct {
	name       string // The client's.
	opensLinks bool   // The client has elicitation by URL too.
	person     person // If nil, the client has no elicitation.
	settings   func(*config.Settings)
	host       func(*host.Host)
	idle       time.Duration
}

// lab is the SDK's client, a server, and an adb server that starts empty.
type lab struct {
	*testing.T
	adb    *phonetest.Server
	host   *host.Host
	client *sdk.ClientSession
	stop   context.CancelFunc // As a signal does.
	served chan struct{}
	hangUp func() // As a client that dies does.

	mu       sync.Mutex
	forms    []*sdk.ElicitParams
	progress []string
	told     strings.Builder // All results, as JSON.
}

func newLab(t *testing.T, o setup) *lab {
	t.Helper()
	l := &lab{T: t, adb: phonetest.NewServer(), served: make(chan struct{})}
	t.Cleanup(l.adb.Close)
	s := config.Defaults()
	s.Lang, s.Policy, s.Runs.Dir, s.Reconnect = prompts.English, os.DevNull, t.TempDir(), 0
	if o.settings != nil {
		o.settings(&s)
	}
	var err error
	l.host, err = host.New(s, host.Options{Link: android.Options{Dialer: l.adb, Dir: t.TempDir()}})
	if err != nil {
		t.Fatal(err)
	}
	l.host.Model = phonetest.Step(func(context.Context, phone.Prompt) (phone.Reply, error) {
		return phone.Reply{}, io.ErrUnexpectedEOF
	})
	if o.host != nil {
		o.host(l.host)
	}
	l.connect(o)
	return l
}

func (l *lab) connect(o setup) {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	ctx, stop := context.WithCancel(context.Background())
	l.stop, l.hangUp = stop, func() { clientOut.Close() }
	go func() {
		defer close(l.served)
		defer serverOut.Close()
		defer serverIn.Close()
		err := Serve(ctx, l.host, serverIn, serverOut, Options{Idle: o.idle, Warn: func(err error) { l.Log(err) }})
		if err != nil {
			l.Errorf("Serve: %v", err)
		}
	}()
	l.Cleanup(func() { stop(); <-l.served })

	opts := &sdk.ClientOptions{ProgressNotificationHandler: func(_ context.Context,
		r *sdk.ProgressNotificationClientRequest) {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.progress = append(l.progress, r.Params.Message)
	}}
	if o.opensLinks {
		opts.Capabilities = &sdk.ClientCapabilities{Elicitation: &sdk.ElicitationCapabilities{
			Form: &sdk.FormElicitationCapabilities{}, URL: &sdk.URLElicitationCapabilities{},
		}}
	}
	if o.person != nil {
		opts.ElicitationHandler = func(ctx context.Context, r *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
			l.mu.Lock()
			l.forms = append(l.forms, r.Params)
			l.mu.Unlock()
			return o.person(ctx), nil
		}
	}
	var err error
	client := sdk.NewClient(&sdk.Implementation{Name: cmp.Or(o.name, "lab")}, opts)
	l.client, err = client.Connect(l.Context(), &sdk.IOTransport{Reader: clientIn, Writer: clientOut}, nil)
	if err != nil {
		l.Fatal(err)
	}
}

func (l *lab) plug(serial string, page phonetest.Page) *phonetest.Phone {
	p := phonetest.NewPhone(phonetest.Options{Serial: serial, Page: page, Size: image.Pt(180, 400)})
	l.adb.Add(p)
	return p
}

// toolResult is a result as a model reads it.
type toolResult struct {
	*sdk.CallToolResult
	text  string
	image []byte
}

func (l *lab) try(ctx context.Context, tool string, in args) (toolResult, error) {
	params := &sdk.CallToolParams{Name: tool, Arguments: in}
	params.SetProgressToken(tool)
	r, err := l.client.CallTool(ctx, params)
	if err != nil {
		return toolResult{}, err
	}
	a := toolResult{CallToolResult: r}
	for _, c := range r.Content {
		switch c := c.(type) {
		case *sdk.TextContent:
			a.text += c.Text + "\n"
		case *sdk.ImageContent:
			a.image = c.Data
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return a, json.NewEncoder(&l.told).Encode(r)
}

// use calls a tool, and decodes the fields of its result.
func use[T any](l *lab, tool string, in args) (out T, a toolResult) {
	l.Helper()
	a, err := l.try(l.Context(), tool, in)
	if err != nil {
		l.Fatalf("%s %v: %v", tool, in, err)
	}
	fields, _ := json.Marshal(a.StructuredContent)
	if err := json.Unmarshal(fields, &out); err != nil || a.StructuredContent == nil {
		l.Fatalf("%s %v has no fields (%v): %s", tool, in, err, a.text)
	}
	return out, a
}

func (l *lab) observe(device string) screen {
	l.Helper()
	s, _ := use[screen](l, "observe", args{"device": device})
	return s
}

// act expects an action on s to end with the status want.
func (l *lab) act(s screen, in args, want phone.Status) actResult {
	l.Helper()
	in["observation_id"] = s.Observation
	r, a := use[actResult](l, "act", in)
	if r.Status != want || a.IsError != (want != phone.StatusDone && want != phone.StatusHandedOver) {
		l.Fatalf("act %v: want %s, got (error: %v) %s", in, want, a.IsError, a.text)
	}
	return r
}

// tap returns the arguments that tap the last element of s that has label.
func (l *lab) tap(s screen, label string) args {
	l.Helper()
	var n int
	for _, e := range s.Elements {
		if strings.Contains(e, label) {
			_, _ = fmt.Sscan(strings.Replace(e, ".", " ", 1), &n)
		}
	}
	if n == 0 {
		l.Fatalf("no %q in %q", label, s.Elements)
	}
	return args{"observation_id": s.Observation, "action": "tap", "element": n}
}

// pay shows a checkout on p, and taps its button.
func (l *lab) pay(p *phonetest.Phone, want phone.Status) actResult {
	l.Helper()
	p.Show(phonetest.PageCheckout)
	s := l.observe(p.Serial())
	return l.act(s, l.tap(s, `button "Pay`), want)
}

func (l *lab) fails(tool string, in args, want string) {
	l.Helper()
	if a, err := l.try(l.Context(), tool, in); err != nil || !a.IsError || !strings.Contains(a.text, want) {
		l.Errorf("%s %v: want an error with %q, got %q, %v", tool, in, want, a.text, err)
	}
}

func (l *lab) asked() []*sdk.ElicitParams {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.forms
}

// heard is all that has reached the calling model.
func (l *lab) heard() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.told.String() + strings.Join(l.progress, "\n")
}

func (l *lab) await(what string, happened func() bool) {
	l.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			l.Fatalf("still waiting for %s", what)
		}
	}
}

// free reports whether another program could have the only phone.
func (l *lab) free() bool {
	d, err := l.host.OpenPhone(l.Context(), "", false)
	return err == nil && d.Close() == nil
}

func contains(t testing.TB, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}
