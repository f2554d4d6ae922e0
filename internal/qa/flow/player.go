package flow

import (
	"errors"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

const (
	// DefaultPatience is how long any step waits for its screen.
	DefaultPatience = 3 * time.Second
	maxWait         = time.Minute
)

// Mismatch is a step that could not be played.
type Mismatch struct {
	Step   int    `json:"step"` // Its place in the flow, from 1.
	Action string `json:"action"`
	Reason string `json:"reason"`
}

// In puts m on one line. Its action and reason stay in the language of the [Tape].
func (m Mismatch) In(l prompts.Lang) string {
	return say.In(l, "step %d (%s): %s", m.Step, m.Action, m.Reason)
}

// player keeps the place in a flow, also while the model leads.
type player struct {
	steps    []Step
	vars     Vars
	patience time.Duration
	lang     prompts.Lang

	next   int        // len(steps) once the rest is left to the model.
	waited waits      // For the next step.
	read   [][]string // For each step, what it has read of the answer.
	// blocked is why the next step must not be proposed, though it may match.
	blocked error
	// astray means that the model has acted since a step was last played, and
	// standIn that one of its actions may have been the next step in a new form.
	astray, standIn bool
}

// propose returns the action that plays the next step on v, or a Wait for that
// step's screen, or why there is neither.
func (p *player) propose(v view) (actions.Action, error) {
	if p.blocked != nil {
		return nil, p.blocked
	}
	a, err := p.bind(p.next, v)
	if err == nil {
		return a, nil
	}
	for _, i := range p.rejoins() {
		if a, err := p.bind(i, v); err == nil {
			p.moveTo(i)
			return a, nil
		}
	}
	waited := p.waited.total()
	if left := p.patience + p.steps[p.next].Wait - waited; left > 0 && !p.astray {
		// Few waits, each longer than the last: every one spends a step.
		wait := min(max(p.patience/6, 4*waited, time.Millisecond), left, maxWait)
		p.waited.add(wait)
		return actions.Wait{Duration: wait}, nil
	}
	return nil, err
}

// rejoins returns the later steps that may be due instead: those after optional
// ones, and those at which the model may have arrived, which are the one after a
// step that it stood in for and those that open a page. It never passes an
// irreversible step, and once the model leads, only it can tell that all is done.
func (p *player) rejoins() []int {
	var found []int
	for i := p.next; p.steps[i].Optional && (!p.astray || !p.steps[i+1].Done); i++ {
		found = append(found, i+1)
	}
	for i := p.next + 1; p.astray && i < len(p.steps) && !p.steps[i-1].Irreversible; i++ {
		s := p.steps[i]
		opensPage := s.Screen.App != "" && !s.Screen.equal(p.steps[i-1].Screen)
		followsStandIn := p.standIn && i == p.next+1
		if !s.Done && (opensPage || followsStandIn) {
			found = append(found, i)
		}
	}
	return found
}

// bind turns step i into an action for the screen v.
func (p *player) bind(i int, v view) (actions.Action, error) {
	s := p.steps[i].mapText(p.vars.Expand)
	if err := v.meets(s.Screen); err != nil {
		return nil, err
	}
	message, err := p.answerOn(i, v)
	if err != nil {
		return nil, err
	}
	var at actions.Point
	if t := s.target(); t != nil && s.Type == nil {
		at, err = v.reach(*t)
	}
	switch {
	case err != nil:
		return nil, err
	case s.Launch != "":
		return actions.Launch{App: s.Launch, Message: s.Warning}, nil
	case s.OpenLink != "":
		return actions.OpenLink{URL: s.OpenLink, Message: s.Warning}, nil
	case s.Tap != nil:
		return actions.Tap{At: at, Message: s.Warning}, nil
	case s.DoubleTap != nil:
		return actions.DoubleTap{At: at, Message: s.Warning}, nil
	case s.LongPress != nil:
		return actions.LongPress{At: at, Duration: s.Lasts, Message: s.Warning}, nil
	case s.Swipe != nil:
		a := actions.Swipe{From: s.Swipe.From.point(), To: s.Swipe.To.point(), Duration: s.Lasts, Message: s.Warning}
		if s.On != nil {
			a.From.Y, a.To.Y = at.Y, at.Y
		}
		return a, nil
	case s.Drag != nil:
		a := actions.Drag{From: s.Drag.From.point(), To: s.Drag.To.point(), Duration: s.Lasts, Message: s.Warning}
		if s.On != nil && !v.covers(*s.On, a.From) { // Otherwise the recorded point may be the item's handle.
			a.From = at
		}
		return a, nil
	case s.Type != nil:
		return actions.Type{Text: *s.Type, Submit: s.Submit, Message: s.Warning}, v.hasFocus(s.On)
	case s.Key == "back":
		return actions.Back{Message: s.Warning}, nil
	case s.Key == "home":
		return actions.Home{Message: s.Warning}, nil
	case s.Key != "":
		return actions.Key{Name: s.Key, Message: s.Warning}, nil
	case s.Ask != "" && s.On != nil:
		return actions.Interact{At: at, HasPoint: true, Message: s.request(p.lang)}, nil
	case s.Ask != "":
		return actions.TakeOver{Message: s.request(p.lang)}, nil
	}
	return actions.Finish{Message: message}, nil
}

// covers reports whether a point lies on the target.
func (v view) covers(t Target, p actions.Point) bool {
	e, err := v.find(t)
	return err == nil && p.Pixel(v.screen.Size).In(e.Bounds)
}

func (v view) hasFocus(t *Target) error {
	if t == nil {
		return nil
	}
	e, err := v.find(*t)
	if err == nil && !e.Focused {
		return say.Errorf("%v does not have the focus", t)
	}
	return err
}

// Why a step is blocked.
var (
	errRefused   = say.Errorf("it was refused")
	errPreviewed = say.Errorf("a dry run does not send it")
	errOverruled = say.Errorf("a person said something that only a model can read")
)

// played takes what became of the step that was proposed. A step that may have
// been sent is never proposed again.
func (p *player) played(st phone.Step) {
	switch {
	case st.Status == phone.StatusDropped:
	case st.Status == phone.StatusFailed:
		p.blocked = errors.New(st.Remark)
	case st.Status == phone.StatusPreviewed:
		p.blocked = errPreviewed
	case st.Status == phone.StatusRefused && !p.steps[p.next].Refused:
		p.blocked = errRefused
	default:
		p.moveTo(p.next + 1)
	}
}

// led takes a step that the model made, and returns the step of the flow that
// it turned out to be, if any.
func (p *player) led(made Step) *Step {
	if p.over() {
		return nil
	}
	ahead := p.steps[p.next:]
	if i := slices.IndexFunc(ahead, func(s Step) bool { return s.Irreversible }); i >= 0 {
		ahead = ahead[:i+1]
	}
	same := slices.IndexFunc(ahead, func(s Step) bool {
		return s.String() == made.String() && s.Screen.samePage(made.Screen)
	})
	due := ahead[0]
	p.astray, p.blocked = true, nil
	switch {
	case same >= 0 && (ahead[same].Irreversible || !made.Irreversible):
		p.moveTo(p.next + same + 1)
		return &ahead[same]
	case made.Irreversible && due.Irreversible:
		p.moveTo(p.next + 1)
		p.astray = true
	case made.Irreversible:
		// Which of the flow's own it was is unknown, so none may follow.
		p.abandon()
	case made.verb() == due.verb() && (due.Type == nil || *due.Type == *made.Type):
		p.standIn = true
	}
	return nil
}

func (p *player) moveTo(i int) {
	p.next, p.waited, p.blocked, p.astray, p.standIn = i, waits{}, nil, false, false
}

func (p *player) abandon() { p.moveTo(len(p.steps)) }

func (p *player) over() bool { return p.next >= len(p.steps) }

func (p *player) mismatch(reason error) Mismatch {
	return Mismatch{Step: p.next + 1, Action: p.steps[p.next].In(p.lang), Reason: say.Error(p.lang, reason)}
}
