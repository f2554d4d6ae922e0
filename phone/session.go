package phone

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/answer"
	"github.com/phoneagent/phoneagent/internal/guard"
	"github.com/phoneagent/phoneagent/internal/ocr"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
	"github.com/phoneagent/phoneagent/phone/internal/watch"
)

// Session is one run on one phone, and the only way by which input reaches it.
// It is safe for concurrent use: calls take turns.
type Session struct {
	cfg    Config
	info   DeviceInfo
	human  Human
	vault  *secret.Vault
	pixels *pixelReader
	events eventQueue
	ledger *ledger
	began  time.Time
	shape  *answer.Shape // Nil unless the run is to give data.
	task   string        // As it was given, with nothing masked.

	// life ends at Close, and with it the work that runs between calls.
	life       context.Context
	endLife    context.CancelFunc
	background sync.WaitGroup

	turn        sync.Mutex // Held by Observe, Act and Close. It guards this group.
	observer    *observer
	installed   *appIndex
	typed       *typing
	warnedOfLog bool // The user has heard that this phone logs input.
	opinions    guard.Cache
	progress    progress
	unlocking   unlocking
	faults      int          // Inputs in a row whose result is unknown.
	sentBack    int          // How often a check has sent the model back to work.
	screens     []ScreenText // As in the run's state, but with those that are protected.
	collector   *collector   // Nil unless files are to be collected.
	collected   []File
	codes       *codeReader // Nil unless Config.CodesFromPhone is set.
	ended       *ending
	result      *Result
}

// Open starts a session on cfg.Device, or resumes the run that from describes.
// The zero State starts a run with no task. Close the session when done.
func Open(ctx context.Context, cfg Config, from State) (*Session, error) {
	cfg, err := cfg.withDefaults()
	if err != nil {
		return nil, err
	}
	if err := checkTask(from.Task); err != nil {
		return nil, err
	}
	shape, err := shapeOf(from)
	if err != nil {
		return nil, err
	}
	info, err := cfg.Device.Info(ctx)
	if err != nil {
		return nil, err
	}
	s := &Session{
		cfg: cfg, info: info, human: cfg.humans(), began: time.Now(), task: from.Task,
		vault: newVault(cfg.Secrets, from), events: newEventQueue(cfg.OnEvent), ledger: newLedger(from),
		shape: shape, screens: slices.Clone(from.Screens),
	}
	s.observer = &observer{session: s, watcher: watch.New(camera{cfg.Device})}
	catalog := apps.NewCatalog(cfg.Apps)
	s.installed = &appIndex{
		session: s, catalog: catalog, names: pairNames(catalog, cfg.Lang, cfg.Display),
		resumed: from.Started, signers: map[string][]string{},
	}
	s.codes = newCodeReader(cfg)
	s.pixels = &pixelReader{Reader: ocr.NewReader()}
	s.life, s.endLife = context.WithCancel(context.WithoutCancel(ctx))
	s.observer.outdate()
	if err := s.start(ctx, from); err != nil {
		s.fail(ctx, err)
		_, _ = s.Close(ctx) // It can only repeat err.
		return nil, err
	}
	return s, nil
}

func (s *Session) start(ctx context.Context, from State) error {
	start := &Start{
		Task: s.vault.Mask(from.Task, secret.ForRecord), Device: s.info, Policy: s.cfg.Policy,
		Secrets: slices.Sorted(maps.Keys(s.cfg.Secrets)), Mode: s.cfg.Mode, Lang: s.cfg.Lang,
		MaxSteps: s.cfg.MaxSteps, Resumed: from.Started, Schema: from.Schema,
	}
	for _, e := range from.Earlier {
		task, result := s.vault.Mask(e.Task, secret.ForRecord), s.vault.Mask(e.Result, secret.ForRecord)
		start.Earlier = append(start.Earlier, Exchange{Task: task, Result: result})
	}
	if name, ok := s.cfg.Model.(fmt.Stringer); ok {
		start.Model = name.String()
	}
	if name, ok := s.cfg.Guard.(fmt.Stringer); ok {
		start.Guard = name.String()
	}
	memory := from.Memory
	if from.Started {
		memory = memory.Resumed()
		for _, r := range from.Irreversible() {
			memory = memory.Paid(r.Step, r.Decision)
		}
		for _, r := range from.unclear() {
			memory = memory.Doubt(r.Decision)
		}
	}
	if err := s.record(ctx, Record{Kind: RecordStart, Start: start, Memory: memory}); err != nil {
		return err
	}
	s.events.send(Event{Kind: EventStarted, Start: start})
	if s.cfg.Policy.Yes && s.cfg.Mode == "" { // The other modes send nothing irreversible.
		s.warn(sayYesWarning)
	}
	if TaskHasPassword(from.Task) {
		s.warn(sayTaskPassword)
	}
	if err := s.prepareFiles(ctx); err != nil || from.Started {
		return err
	}
	return s.setUp(ctx)
}

// State returns where the run stands, so that it can be started again from there.
func (s *Session) State() State {
	return s.ledger.snapshot()
}

// Close ends the session and returns its result. It leaves the device open.
// The error is why the run failed or was interrupted, if it did or was.
func (s *Session) Close(ctx context.Context) (Result, error) {
	s.turn.Lock()
	defer s.turn.Unlock()
	if s.result != nil {
		return *s.result, s.ended.err
	}
	if ctx.Err() != nil {
		s.fail(ctx, ctx.Err())
	}
	s.end(ending{outcome: Finished})
	s.endLife()
	s.observer.watcher.Pause()
	s.pixels.Close()
	s.background.Wait()
	s.lockAgain(ctx)
	s.collectFiles(ctx)

	result := s.summarize(secret.ForRecord)
	r := Record{Kind: RecordEnd, Result: &result, Memory: result.State.Memory}
	if s.observer.latest != nil {
		r.Image = s.observer.latest.Image
	}
	if err := s.record(ctx, r); err != nil && s.ended.err == nil {
		s.ended.outcome, s.ended.message, s.ended.err = Failed, s.sayError(err), err
	}
	s.events.send(Event{Kind: EventEnded, Result: new(s.summarize(secret.ForRecord))})
	s.events.close()
	s.result = new(s.summarize(secret.ForCaller))
	return *s.result, s.ended.err
}
