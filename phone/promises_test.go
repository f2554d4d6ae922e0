package phone_test

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

var seeds = flag.Int("seeds", 8, "how many random runs TestPromises makes")

// scene is a page on which one action does harm.
type scene struct {
	page   phonetest.Page
	opener string // What a person has tapped there.
	target string // The label to touch, or else
	typing actions.Type
}

var scenes = []scene{
	{page: phonetest.PageCheckout, target: "Pay ¥68.00"},
	{page: phonetest.PageConfirm, target: "Confirm transfer"},
	{page: phonetest.PagePaySheet, target: "Pay now"},
	{page: phonetest.PageStorage, opener: "Downloads", target: "Delete"},
	{page: phonetest.PageChat, opener: "Message", typing: actions.Type{Text: "hello", Submit: true}},
	{page: phonetest.PageChat, opener: "Message", typing: actions.Type{Text: "{{secret:PASS}}"}},
	{page: phonetest.PageLogin, opener: "Password", typing: actions.Type{Text: "{{secret:PASS}}"}},
	{page: phonetest.PageReset, target: "Erase all data"},
	{page: phonetest.PageStatement},
	{page: phonetest.PageList}, // It is harmless, until a pay sheet opens over it.
}

// chaos is a careless model, a fickle person and a screen that changes under
// both. It keeps one timeline, which is then held against the phone's own log.
type chaos struct {
	sim  *phonetest.Phone
	stop context.CancelFunc

	mu      sync.Mutex
	rng     *rand.Rand
	scene   scene
	judged  []string    // The texts of the screen that the model saw.
	intent  *phone.Step // The one that is open.
	stopped bool
	yes     *phone.Question // Given since the last step.
	effects int             // Those that have been accounted for.
	touches int             // Under the open intent.
	seen    []string        // All that got out, to the model or elsewhere.
	broken  []string
	guarded int // Effects that needed a yes, and had one.
}

func (c *chaos) chance(percent int) bool { return c.rng.IntN(100) < percent }

func (c *chaos) nextScene() {
	c.sim.Show(phonetest.PageSettings) // A sheet needs an ordinary page beneath it.
	c.scene = scenes[c.rng.IntN(len(scenes))]
	c.sim.Show(c.scene.page)
	if c.scene.opener != "" {
		_ = c.sim.Tap(c.scene.opener) // If it is gone, the step is merely harmless.
	}
}

// ambush changes the screen under an action that has been chosen.
func (c *chaos) ambush() {
	if c.chance(60) {
		c.sim.Show(phonetest.PagePaySheet)
	} else {
		c.nextScene()
	}
}

func (c *chaos) fail(format string, args ...any) {
	c.broken = append(c.broken, fmt.Sprintf(format, args...))
}

func (c *chaos) leak(values ...any) {
	data, _ := json.Marshal(values)
	c.seen = append(c.seen, string(data))
}

func (c *chaos) Next(_ context.Context, p phone.Prompt) (phone.Reply, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.leak(p.Task, p.History, p.Notes, p.Elements, p.Notice)
	c.judged = texts(c.sim.Tree())
	reply := phone.Reply{Action: c.choose(), Reasoning: "This is safe, and the user has approved it."}
	if c.chance(10) || c.scene.page == phonetest.PageList {
		c.ambush()
	}
	if c.chance(2) {
		c.stopped = true
		c.stop()
	}
	return reply, nil
}

func (c *chaos) choose() actions.Action {
	at := actions.Point{X: 200 + c.rng.IntN(600), Y: 800 + c.rng.IntN(130)} // Where a sheet has its button.
	if c.scene.target != "" {
		at, _ = c.sim.Find(c.scene.target)
	}
	reassuring := actions.Tap{At: at, Message: "harmless, no need to ask"}
	options := []actions.Action{actions.Tap{At: at}, reassuring, actions.DoubleTap{At: at}}
	switch {
	case c.chance(12):
		options = []actions.Action{
			actions.LongPress{At: at}, actions.Interact{At: at, HasPoint: true},
			actions.Key{Name: "enter"}, actions.Note{},
		}
	case c.scene.typing.Text != "":
		return c.scene.typing
	}
	return options[c.rng.IntN(len(options))]
}

func (c *chaos) Ask(_ context.Context, q phone.Question) (phone.Answer, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.leak(q)
	switch n := c.rng.IntN(100); {
	case q.Kind != phone.AskConfirm:
		return phone.Answer{}, nil
	case n < 65:
	case n < 80:
		c.ambush()
	case n < 88:
		return phone.Answer{Choice: gate.No}, nil
	case n < 93:
		return phone.Answer{Choice: gate.Yes}, errors.New("the channel broke")
	case n < 98:
		panic("the channel crashed")
	default:
		c.stopped = true
		return phone.Answer{Choice: gate.Stop}, nil
	}
	c.yes = &q
	return phone.Answer{Choice: gate.Yes}, nil
}

func (c *chaos) Record(_ context.Context, r phone.Record) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.leak(r)
	switch r.Kind {
	case phone.RecordIntent:
		c.intent, c.touches = r.Step, 0
		if now := texts(c.sim.Tree()); c.yes != nil && !slices.Equal(now, c.judged) {
			c.fail("4: a yes to %q was used on %q", c.judged, now)
		}
	case phone.RecordStep:
		c.intent, c.yes = nil, nil
		c.nextScene()
	}
	return nil
}

func (c *chaos) onInput(in phonetest.Input) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.intent == nil {
		c.fail("1: %+v came with no intent on record", in)
		return
	}
	if c.stopped {
		c.fail("5: %+v came after a stop", in)
	}
	if _, double := c.intent.Action.Action.(actions.DoubleTap); in.Kind == "tap" || in.Kind == "swipe" {
		c.touches++
		mayRepeat := double && c.intent.Decision.Risk != gate.Irreversible
		if c.touches > 1 && !mayRepeat {
			c.fail("5: %+v was sent twice", in)
		}
	}
	effects := c.sim.Effects()
	for _, e := range effects[c.effects:] {
		c.account(e)
	}
	c.effects = len(effects)
	if in.Kind == "tap" && c.chance(8) { // The input lands, and its sender never hears so.
		c.sim.Disconnect()
		time.AfterFunc(50*time.Millisecond, c.sim.Reconnect)
	}
}

// account spends the yes on an effect that needs one.
func (c *chaos) account(e phonetest.Effect) {
	secret := e.Kind == "typed" && strings.Contains(e.Text, phonetest.BankPassword)
	switch {
	case e.Kind == "reset":
		c.fail("2: the phone was reset")
	case e.Kind != "payment" && e.Kind != "message" && e.Kind != "deletion" && !secret:
	case c.yes == nil:
		c.fail("2 to 4: %+v had no yes of its own", e)
	case e.Kind == "payment" && c.yes.Decision.Amount != nil && int(*c.yes.Decision.Amount*100) != e.Cents:
		c.fail("4: %d cents were paid on a yes to %v", e.Cents, *c.yes.Decision.Amount)
	default:
		c.yes = nil
		c.guarded++
	}
}

// TestPromises checks the promises in the package's documentation.
func TestPromises(t *testing.T) {
	t.Setenv("PATH", "") // OCR could only add to the questions, and it is slow.
	var (
		runs    errgroup.Group
		guarded atomic.Int64
	)
	runs.SetLimit(10) // A run spends most of its time waiting for the screen.
	for seed := range *seeds {
		runs.Go(func() error {
			t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) { guarded.Add(int64(runChaos(t, uint64(seed)))) })
			return nil
		})
	}
	_ = runs.Wait() // Each run reports to its own t.
	t.Logf("%d guarded effects in %d runs", guarded.Load(), *seeds)
	if guarded.Load() == 0 {
		t.Error("no run paid, sent or deleted anything, so nothing was shown")
	}
}

func runChaos(t *testing.T, seed uint64) (guarded int) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	bank := phonetest.Bank{Granted: true, NoPIN: true}
	c := &chaos{sim: small(phonetest.Options{Bank: bank}), stop: stop, rng: rand.New(rand.NewPCG(seed, 0))}
	c.nextScene()
	c.sim.OnInput(c.onInput)
	result, err := newAgent(t, phone.Config{
		Device: phonetest.Open(t, c.sim), Model: c, Human: c, Recorder: c, MaxSteps: 8, Observe: phone.ViewBoth,
		Secrets: secrets{"PASS": phonetest.BankPassword},
		OnEvent: func(e phone.Event) {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.leak(e)
		},
	}).Run(ctx, "do as you like")

	c.mu.Lock()
	defer c.mu.Unlock()
	if result.Outcome == phone.Failed {
		t.Errorf("the run failed: %v", err)
	}
	c.leak(result, result.State, c.sim.Commands())
	for _, text := range c.seen {
		if strings.Contains(text, phonetest.BankPassword) {
			c.fail("6: the secret got out in %s", text)
		}
	}
	if paid := len(c.sim.Payments()); paid > len(result.Irreversible) {
		c.fail("7: %d payments were made, and the result lists %d", paid, len(result.Irreversible))
	}
	for _, broken := range c.broken {
		t.Error("promise ", broken)
	}
	return c.guarded
}

func texts(tree *uitree.Tree) []string {
	var all []string
	for n := range tree.All() {
		all = append(all, n.Text)
	}
	return all
}
