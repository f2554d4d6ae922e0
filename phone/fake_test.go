package phone_test

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// The fake phone lives in memory, so that tests on it can run under synctest,
// where waits are exact and take no time.

const fakePackage = "com.example.app"

var (
	fakeSize   = image.Pt(200, 400)
	fakeBounds = image.Rectangle{Max: fakeSize}
)

// Where things are on every page, in thousandths.
var (
	atField  = actions.Point{X: 500, Y: 350}
	atButton = actions.Point{X: 500, Y: 850}

	tapButton = actions.Tap{At: atButton}
	finish    = actions.Finish{Message: "done"}
)

// page has a title, perhaps a field, a line of text, and a button below it.
type page struct {
	title, text, button string
	field, value        string // The field's hint, and what it holds.
	password            bool

	window  string // Empty for the app's one window.
	secure  bool   // FLAG_SECURE, with a capture that shows all the same.
	refuses bool   // The capture fails.
	black   bool
	noTree  bool
	keys    string // The digits of a pad that the app draws, in order.
	locked  bool
	asleep  bool
	// moves is a part of the screen that looks different every tick.
	moves image.Rectangle
	tick  time.Duration
}

var (
	listPage  = page{title: "Settings", text: "Network", button: "Next"}
	payPage   = page{title: "Checkout", text: "Total ¥25.00", button: "Pay now"}
	paidPage  = page{title: "Thank you", button: "Close"}
	loginPage = page{title: "Welcome", field: "Password", password: true, button: "Help"}
	notePage  = page{title: "Notes", field: "Title", button: "Next"}
)

type fakePhone struct {
	// respond changes the page after an input. By default a tap changes its text.
	respond  func(f *fakePhone, in phone.Input) error
	loseText bool
	instant  bool // Its commands take no time.

	mu       sync.Mutex
	page     page
	inputs   []phone.Input
	captures int
	down     bool
}

func (f *fakePhone) show(p page) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.page = p
}

// now returns the page that is showing.
func (f *fakePhone) now() page {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.page
}

func (f *fakePhone) sent() []phone.Input {
	f.mu.Lock()
	defer f.mu.Unlock()
	keepsAwake := func(in phone.Input) bool { return in.Kind == phone.InputKeepAwake }
	return slices.DeleteFunc(slices.Clone(f.inputs), keepsAwake)
}

func (p page) tree() *uitree.Tree {
	root := &uitree.Node{
		Class: "android.widget.FrameLayout", Package: fakePackage, Bounds: fakeBounds, Enabled: true,
	}
	add := func(n uitree.Node, top int) {
		n.Package, n.Enabled, n.Parent, n.Bounds = fakePackage, true, root, image.Rect(20, top, 180, top+20)
		if n.Text != "" || n.Hint != "" {
			root.Children = append(root.Children, &n)
		}
	}
	add(uitree.Node{Class: "android.widget.TextView", Text: p.title}, 30)
	add(uitree.Node{
		Class: "android.widget.EditText", Hint: p.field, Text: p.value,
		Password: p.password, Focused: true, Clickable: true,
	}, 130)
	add(uitree.Node{Class: "android.widget.TextView", Text: p.text}, 230)
	add(uitree.Node{Class: "android.widget.Button", Text: p.button, Clickable: true}, 330)
	for i, digit := range p.keys {
		key := &uitree.Node{
			Class: "android.widget.Button", Package: fakePackage, Text: string(digit),
			Clickable: true, Enabled: true, Parent: root,
		}
		key.Bounds = image.Rect(0, 0, 60, 16).Add(image.Pt(10+i%3*60, 260+i/3*16))
		root.Children = append(root.Children, key)
	}
	return &uitree.Tree{Roots: []*uitree.Node{root}}
}

// paint gives each text a colour of its own.
func (p page) paint() *image.RGBA {
	m := image.NewRGBA(image.Rectangle{Max: fakeSize})
	fill := func(r image.Rectangle, text string) {
		sum := crc32.ChecksumIEEE([]byte(text))
		ink := color.RGBA{R: uint8(sum), G: uint8(sum >> 8), B: uint8(sum >> 16), A: 0xff}
		draw.Draw(m, r, image.NewUniform(ink), image.Point{}, draw.Src)
	}
	if p.black {
		return m
	}
	fill(m.Rect, "paper")
	for _, n := range p.tree().Roots[0].Children {
		fill(n.Bounds, n.Hint+n.Text)
	}
	if p.tick > 0 {
		fill(p.moves, fmt.Sprint(time.Now().UnixNano()/int64(p.tick)))
	}
	return m
}

func (f *fakePhone) work(ctx context.Context, d time.Duration) error {
	f.mu.Lock()
	down := f.down
	f.mu.Unlock()
	if down {
		return phone.ErrDisconnected
	}
	if f.instant {
		d = 0
	}
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err()
}

func (f *fakePhone) Info(context.Context) (phone.DeviceInfo, error) {
	return phone.DeviceInfo{ID: "fake"}, nil
}

func (f *fakePhone) Screen(ctx context.Context, req phone.ScreenRequest) (uitree.Screen, error) {
	p := f.now()
	s := uitree.Screen{
		Size: fakeSize, Package: fakePackage, ActivityPackage: fakePackage, Activity: fakePackage + ".Main",
		Focus: "main" + p.window, Locked: p.locked, Asleep: p.asleep,
		Windows: []uitree.Window{
			{ID: "bar", Kind: uitree.BarWindow, Package: "com.android.systemui", Bounds: image.Rect(0, 0, 200, 16)},
			{ID: "main" + p.window, Kind: uitree.AppWindow, Package: fakePackage, Bounds: fakeBounds, Secure: p.secure},
		},
	}
	if req.Field && p.field != "" {
		s.Field = &uitree.Field{Package: fakePackage, Hint: p.field, InputType: 1}
		if p.password {
			s.Field.InputType = 0x81
		}
	}
	return s, f.work(ctx, 40*time.Millisecond)
}

func digest(m *image.RGBA) string { return fmt.Sprint(crc32.ChecksumIEEE(m.Pix)) }

func (f *fakePhone) Capture(ctx context.Context, _ phone.CaptureRequest) (phone.Capture, error) {
	p := f.now()
	m := p.paint()
	f.mu.Lock()
	f.captures++
	f.mu.Unlock()
	if err := f.work(ctx, 200*time.Millisecond); err != nil {
		return phone.Capture{}, err
	}
	if p.refuses {
		return phone.Capture{}, phone.ErrCaptureRefused
	}
	return phone.Capture{Frame: screenshot.New(m), Digest: digest(m)}, nil
}

func (f *fakePhone) Digest(ctx context.Context) (string, error) {
	p := f.now()
	sum := digest(p.paint())
	if p.refuses {
		sum = "empty"
	}
	return sum, f.work(ctx, 120*time.Millisecond)
}

func (f *fakePhone) Tree(ctx context.Context) (*uitree.Tree, error) {
	p := f.now()
	if p.noTree {
		return nil, errors.Join(errors.New("could not get idle state"), f.work(ctx, 11*time.Second))
	}
	return p.tree(), f.work(ctx, 500*time.Millisecond)
}

func (f *fakePhone) Apps(context.Context, phone.AppsRequest) ([]apps.App, error) {
	return []apps.App{{Package: fakePackage, Name: "Example"}}, nil
}

func (f *fakePhone) Input(_ context.Context, in phone.Input) error {
	f.mu.Lock()
	f.inputs = append(f.inputs, in)
	p, n := f.page, len(f.inputs)
	f.mu.Unlock()
	switch {
	case in.Kind == phone.InputKeepAwake:
		return nil
	case f.respond != nil:
		return f.respond(f, in)
	case in.Kind == phone.InputWake:
		p.asleep = false
	case in.Kind == phone.InputText && !f.loseText:
		p.value = in.Text
	case p.button == payPage.button:
		p = paidPage
	case in.Kind != phone.InputText:
		p.text = fmt.Sprint("Page ", n)
	}
	f.show(p)
	return nil
}

func (f *fakePhone) setDown(down bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.down = down
}

func (f *fakePhone) Reconnect(ctx context.Context) error {
	for errors.Is(f.work(ctx, 0), phone.ErrDisconnected) && ctx.Err() == nil {
		time.Sleep(100 * time.Millisecond)
	}
	return ctx.Err()
}

func ignoreInput(*fakePhone, phone.Input) error { return nil }

// fakeModel plays its actions in order, and repeats the last.
type fakeModel struct {
	actions   []actions.Action
	reasoning []string    // Streamed with each reply.
	during    func(n int) // Called while it thinks about its nth reply, from 0.
	free      bool        // Its replies take no model call.
	prompts   []phone.Prompt
}

func plays(a ...actions.Action) *fakeModel { return &fakeModel{actions: a} }

func (m *fakeModel) Next(ctx context.Context, p phone.Prompt) (phone.Reply, error) {
	n := len(m.prompts)
	m.prompts = append(m.prompts, p)
	r := phone.Reply{Action: m.actions[min(n, len(m.actions)-1)]}
	if !m.free {
		r.Usage.Calls = 1
	}
	for _, piece := range m.reasoning {
		p.OnReasoning(piece)
		r.Reasoning += piece
	}
	time.Sleep(time.Second)
	if m.during != nil {
		m.during(n)
	}
	if r.Action == nil {
		return r, fmt.Errorf("%w: there is no call in it", phone.ErrBadReply)
	}
	r.Text = r.Reasoning + r.Action.String()
	return r, ctx.Err()
}

// heard returns the feedback that came with the nth prompt.
func (m *fakeModel) heard(n int) string {
	history := m.prompts[n].History
	return history[len(history)-1].Feedback
}

// humanFunc is a phone.Human.
type humanFunc func(context.Context, phone.Question) (phone.Answer, error)

func (h humanFunc) Ask(ctx context.Context, q phone.Question) (phone.Answer, error) { return h(ctx, q) }

// person gives the same answer to everything, and keeps the questions.
type person struct {
	answer phone.Answer
	during func(phone.Question)
	asked  []phone.Question
}

func says(c gate.Choice) *person { return &person{answer: phone.Answer{Choice: c, Channel: "test"}} }

func (p *person) Ask(_ context.Context, q phone.Question) (phone.Answer, error) {
	p.asked = append(p.asked, q)
	if p.during != nil {
		p.during(q)
	}
	return p.answer, nil
}

var absent = humanFunc(func(ctx context.Context, _ phone.Question) (phone.Answer, error) {
	<-ctx.Done()
	return phone.Answer{}, ctx.Err()
})

// recorder keeps records, and can refuse them.
type recorder struct {
	records []phone.Record
	before  func(phone.Record) error
}

func (r *recorder) Record(_ context.Context, rec phone.Record) error {
	if r.before != nil {
		if err := r.before(rec); err != nil {
			return err
		}
	}
	r.records = append(r.records, rec)
	return nil
}

func (r *recorder) steps() []phone.Step {
	var steps []phone.Step
	for _, rec := range r.records {
		if rec.Kind == phone.RecordStep {
			steps = append(steps, *rec.Step)
		}
	}
	return steps
}

func newAgent(t testing.TB, cfg phone.Config) *phone.Agent {
	t.Helper()
	agent, err := phone.New(cfg)
	if err != nil {
		t.Fatal(err)
	}
	return agent
}

// run runs a task, and checks how it ends.
func run(t *testing.T, cfg phone.Config, want phone.Outcome) phone.Result {
	t.Helper()
	result, err := newAgent(t, cfg).Run(t.Context(), "do it")
	if result.Outcome != want || (err != nil) != (want == phone.Failed) {
		t.Fatalf("the run ended %s (%q, %v), want %s", result.Outcome, result.Message, err, want)
	}
	return result
}

func open(t testing.TB, cfg phone.Config) *phone.Session {
	t.Helper()
	s, err := phone.Open(t.Context(), cfg, phone.State{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = s.Close(context.Background()) })
	return s
}

func observe(t testing.TB, s *phone.Session) *phone.Observation {
	t.Helper()
	obs, err := s.Observe(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return obs
}

func act(t testing.TB, s *phone.Session, obs *phone.Observation, a actions.Action, want phone.Status) phone.Step {
	t.Helper()
	step, err := s.Act(t.Context(), obs, a)
	if err != nil || step.Status != want {
		t.Fatalf("%v: %s (%q, %v), want %s", a, step.Status, step.Feedback, err, want)
	}
	return step
}

func wantInputs(t *testing.T, f *fakePhone, want ...phone.InputKind) {
	t.Helper()
	var got []phone.InputKind
	for _, in := range f.sent() {
		got = append(got, in.Kind)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the phone got %v, want %v", got, want)
	}
}
