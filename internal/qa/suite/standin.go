package suite

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

// channel is the name under which a suite's answers are recorded.
const channel = "suite"

// standIn stands where a person would. It never says yes, and all that it can
// supply is a verification code, inside the suite's own app.
type standIn struct {
	c       Case // With its variables put in.
	secrets map[string]string

	mu    sync.Mutex
	step  caseStep // The one under way.
	codes []string
	// wanted is the request of a takeover that could not be met, and err the
	// failure of the code's command.
	wanted say.Sayer
	err    error
}

// Ask implements [phone.Human].
func (n *standIn) Ask(ctx context.Context, q phone.Question) (phone.Answer, error) {
	switch q.Kind {
	case phone.AskNotify, phone.AskCountdown:
		return phone.Answer{}, phone.ErrNobody
	case phone.AskConfirm:
		// After a refusal that no check expects, the case has failed: end it there.
		if n.expects(q.Decision) {
			return phone.Answer{Choice: gate.No, Channel: channel}, nil
		}
		return phone.Answer{Choice: gate.Stop, Channel: channel}, nil
	}
	if why := n.cannotHelp(q); why != nil {
		n.mu.Lock()
		defer n.mu.Unlock()
		n.wanted = say.Textf("%s (%s)", cmp.Or(q.Message, q.Decision.Reason), why)
		return phone.Answer{}, phone.ErrNobody
	}
	code, err := n.c.fetchCode(ctx, n.secrets)
	n.mu.Lock()
	defer n.mu.Unlock()
	if err != nil {
		n.err = err
		return phone.Answer{}, phone.ErrNobody
	}
	n.codes = append(n.codes, code)
	return phone.Answer{Secrets: map[string]string{flow.CodeSecret: code}, Channel: channel}, nil
}

func (n *standIn) begin(s caseStep) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.step = s
}

func (n *standIn) expects(d gate.Decision) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.step.expects(phone.Ruling{Decision: d})
}

// supplied returns the codes that were given out.
func (n *standIn) supplied() []string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Clone(n.codes)
}

// unmet returns why a takeover got no answer, if one did not.
func (n *standIn) unmet() (wanted say.Sayer, err error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.wanted, n.err
}

// cannotHelp says why a code is no answer to q, or returns nil.
func (n *standIn) cannotHelp(q phone.Question) say.Sayer {
	_, takeOver := q.Action.Action.(actions.TakeOver)
	_, interact := q.Action.Action.(actions.Interact)
	switch app := n.c.Suite.App; {
	case q.Decision.Package != app.Package:
		return say.Textf("outside %s", app.Package)
	case !takeOver && !interact && q.Protected && !app.See:
		return say.Phrase(`the screen is protected: give the app "see: true"`)
	case !takeOver && !interact:
		return say.Phrase("the gate leaves this to a person")
	case n.c.code.Value == "" && n.c.code.Command == nil:
		return say.Phrase(`if it is a verification code, add "code:" to the suite`)
	}
	return nil
}
