package phone

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/phone/internal/watch"
	"github.com/phoneagent/phoneagent/screenshot"
)

// This file is the one door: nothing else calls Device.Input.

// maxFaults is how many inputs in a row may have an unknown result.
const maxFaults = 3

// send records the intent, sends the attempt's input once, and concludes it.
func (at *attempt) send(ctx, hold context.Context) {
	s := at.session
	defer measure(&at.step.Timings.Act)()
	sent := at.memory.Sent(at.action, at.ev, at.step.Decision)
	s.codes.noteInput(at.step.Decision.Package)
	err := s.deliver(ctx, hold, &at.step, at.input, at.obs.Image, sent)
	if at.step.Sent {
		at.memory = sent
		at.afterInput()
	}
	if at.step.Status == StatusDone {
		s.observer.latestInput = at
	}
	if at.step.Status == StatusUnknown && at.step.Decision.Risk == gate.Irreversible {
		at.memory = at.memory.Doubt(at.step.Decision)
	}
	if errors.Is(err, ErrInputBlocked) || s.faults >= maxFaults {
		s.fail(ctx, err)
	}
}

// deliver puts the intent on record and then sends in. It sets the step's
// status, unless hold or the run ended first.
func (s *Session) deliver(
	ctx, hold context.Context, st *Step, in Input, image *screenshot.Image, memory gate.Memory,
) error {
	if err := cmp.Or(hold.Err(), s.over()); err != nil {
		return err
	}
	intent := *st
	intent.Sent = true
	s.tell(&intent, StatusUnknown, sayUnknown, sayCutOff)
	err := s.record(ctx, Record{Kind: RecordIntent, Step: new(s.masked(intent)), Image: image, Memory: memory})
	if err != nil {
		s.tell(st, StatusFailed, sayFailed, err)
		return err
	}
	if err := hold.Err(); err != nil { // Writing to a disk takes long enough for a stop to arrive.
		return err
	}
	s.observer.outdate()
	err = async.Catch(func() error { return s.cfg.Device.Input(ctx, in) })
	switch {
	case err == nil:
		st.Sent = true
		s.tell(st, StatusDone, sayDone)
		s.faults = 0
	case errors.Is(err, ErrNotSent), errors.Is(err, ErrInputBlocked):
		s.tell(st, StatusFailed, sayFailed, err)
		return err
	default:
		st.Sent = true
		s.tell(st, StatusUnknown, sayUnknown, err)
		s.faults++
	}
	cause := watch.Cause(in.Kind)
	if in.Kind == InputLink {
		cause = watch.Launch
	}
	s.observer.watcher.Expect(cause)
	return err
}

// prepare sends an input that no model chose: a set-up step, waking, unlocking or locking.
func (s *Session) prepare(ctx context.Context, setup Setup) error {
	if err := s.over(); err != nil {
		return err
	}
	st := s.newStep(nil, BySetup)
	st.Setup, st.Status = &setup, StatusDropped
	in := Input{Kind: setup.Kind, Package: setup.Package, Permission: setup.Permission}
	if setup.Kind == InputUnlock {
		in.Text = s.cfg.UnlockPIN
	}
	err := s.deliver(ctx, ctx, &st, in, nil, s.ledger.memory())
	st.Feedback = fmt.Sprintf("%s: %s", setup, st.Feedback)
	s.commit(ctx, st, nil, s.ledger.memory())
	if err != nil {
		return fmt.Errorf("%s: %w", setup, err)
	}
	return s.over()
}

// keepAwake restarts the screen's time-out. It does nothing else to the phone,
// so it is not recorded, and a failure costs only a wake-up later.
func (s *Session) keepAwake(ctx context.Context) {
	_ = async.Catch(func() error { return s.cfg.Device.Input(ctx, Input{Kind: InputKeepAwake}) })
}
