package phone

import (
	"context"
	"errors"
	"slices"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone/internal/admission"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
)

// maxBadReplies is how many replies in a row may fail to parse.
const maxBadReplies = 3

// loop is an agent's run: observe, think, act, until the session ends.
type loop struct {
	*Session
	controls *controls

	// What the person wrote, which reaches the model even if it holds a password.
	task        string
	earlier     []Exchange
	instruction string

	paused     bool
	badReplies int
	waiting    waiting
	followUp   *followUp
	previewed  []string // The actions of a dry run.
}

// followUp is a [Reply.Then], and the app that it was meant for.
type followUp struct {
	action actions.Action
	app    string
}

func (l *loop) run(ctx context.Context) {
	l.turn.Lock()
	defer l.turn.Unlock()
	for l.ended == nil {
		if err := l.step(ctx); err != nil || ctx.Err() != nil {
			l.fail(ctx, err)
		}
	}
}

func (l *loop) step(ctx context.Context) error {
	hold, asked := l.controls.next(ctx)
	if asked.instruction != "" {
		l.steer(ctx, asked.instruction)
	}
	l.setPaused(asked.paused)
	if l.paused {
		<-hold.Done()
		return nil
	}
	l.checkLimits()
	if l.ended != nil {
		return nil
	}
	l.watchForChange(hold)
	obs, err := l.observe(ctx)
	if err != nil {
		return err
	}
	state := l.State()
	switch unclear := state.unclear(); {
	case l.cfg.Mode == DryRun:
		return l.think(ctx, hold, obs)
	case asked.takeOver:
		l.stepIn(ctx, hold, l.newAttempt(obs, ByHuman, nil), l.say(sayYourTurn))
	case obs.Screen.Locked:
		l.stepIn(ctx, hold, l.newAttempt(obs, BySetup, nil), l.unlockRequest())
	case len(unclear) > 0:
		l.settleUnclear(ctx, hold, obs, unclear[0])
	default:
		return l.think(ctx, hold, obs)
	}
	return nil
}

func (l *loop) steer(ctx context.Context, instruction string) {
	l.instruction, l.progress.stale = instruction, nil
	l.waiting, l.followUp = waiting{}, nil
	st := l.newStep(nil, ByHuman)
	st.Traces = l.vault.Steered(instruction, st.Number)
	st.Instruction, st.Status, st.Feedback = instruction, StatusDone, l.forModel(sayPersonSaid, instruction)
	l.commit(ctx, st, nil, l.ledger.memory())
}

func (l *loop) setPaused(paused bool) {
	switch {
	case paused && !l.paused:
		l.events.send(Event{Kind: EventPaused})
	case !paused && l.paused:
		l.events.send(Event{Kind: EventContinued})
	}
	l.paused = paused
}

// stepIn opens a takeover that the model did not ask for.
func (l *loop) stepIn(ctx, hold context.Context, at *attempt, request string) {
	l.waiting, l.followUp = waiting{}, nil
	l.handOver(ctx, hold, at, request)
	if !at.calledOff() {
		l.finishAttempt(ctx, at)
	}
}

// think asks the model for one action on obs, and takes it through the door.
func (l *loop) think(ctx, hold context.Context, obs *Observation) error {
	reply, err := l.choose(hold, obs)
	if hold.Err() != nil && (err != nil || reply.Action == nil) {
		return nil
	}
	if err == nil && actions.Verb(reply.Action) == "" {
		err = say.Errorf("%w: it names none", ErrBadReply)
	}
	if err != nil && !errors.Is(err, ErrBadReply) {
		return err
	}
	at := l.newAttempt(obs, ByModel, reply.Action)
	at.step.Reasoning, at.step.Reply, at.step.Usage = reply.Reasoning, reply.Text, reply.Usage
	at.step.Plan = Plan(text.Clip(string(reply.Plan), maxPlan))
	l.keepScreenText(hold, at)
	if err != nil {
		return l.badReply(ctx, hold, at, err)
	}
	l.badReplies = 0

	switch {
	case l.cfg.Mode == DryRun && slices.Contains(l.previewed, reply.Action.String()):
		l.end(ending{outcome: Previewed, message: l.say(sayDryRunEnd)})
	case l.cfg.Mode == DryRun:
		l.previewed = append(l.previewed, reply.Action.String())
		l.act(ctx, hold, at)
	case l.overdue(hold, at):
		l.conclude(at, StatusDropped, sayNeverCame, l.waiting.elapsed())
		l.end(ending{outcome: Stuck, message: at.step.Remark})
		l.finishAttempt(ctx, at)
	case spendsStep(at) && l.progress.step(hold, obs):
		l.conclude(at, StatusDropped, sayStuck)
		l.end(ending{outcome: Stuck, message: at.step.Remark + l.inputAdvice()})
		l.finishAttempt(ctx, at)
	default:
		step := l.act(ctx, hold, at)
		if reply.Then != nil && step.Status == StatusDone {
			l.followUp = &followUp{action: reply.Then, app: obs.Screen.Package}
		}
	}
	return nil
}

// choose returns the action that the model has asked for already, or else asks it.
func (l *loop) choose(ctx context.Context, obs *Observation) (Reply, error) {
	next := l.followUp
	l.followUp = nil
	if next != nil && next.app == obs.Screen.Package && !obs.blind() {
		return Reply{Action: next.action}, nil
	}
	reply, err := l.askModel(ctx, obs)
	if finish, ok := reply.Action.(actions.Finish); ok && admission.OfFailure(finish.Message) {
		finish.Failed = true
		reply.Action = finish
	}
	return reply, err
}

// inputAdvice names the vendor's switch, if a stuck run's inputs may all have
// vanished, as they do without an error on some phones.
func (l *loop) inputAdvice() string {
	if d, ok := l.cfg.Device.(interface{ InputSwitch() string }); ok && d.InputSwitch() != "" {
		return " " + l.say(sayInputSwitch, say.Phrase(d.InputSwitch()))
	}
	return ""
}

// spendsStep reports whether the attempt counts toward being stuck. Takeovers
// and waits have limits of their own, and a finish is always let through.
func spendsStep(at *attempt) bool {
	switch at.action.(type) {
	case actions.TakeOver, actions.Interact, actions.Wait, actions.Finish:
		return false
	}
	return !at.obs.Protected || at.obs.see || !needsTree(at.action, at.obs.Screen.Size)
}

func (l *loop) badReply(ctx, hold context.Context, at *attempt, err error) error {
	l.vault.Suspect(at.step.Reply)
	if texts := secret.TextArguments(at.step.Reply); len(texts) > 0 && at.obs.wantsPassword(hold) {
		l.vault.HidePasswords(texts...)
	}
	at.step.Spent, at.step.Action = false, actions.Value{}
	l.conclude(at, StatusFailed, sayBadReply, err)
	l.finishAttempt(ctx, at)
	l.badReplies++
	if l.badReplies >= maxBadReplies {
		return say.Errorf("the model gave %d replies in a row with no valid action: check its name and dialect: %w",
			l.badReplies, err)
	}
	return nil
}
