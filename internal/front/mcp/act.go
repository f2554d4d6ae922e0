package mcp

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

type actResult struct {
	Status  phone.Status `json:"status" jsonschema:"Such as done, refused, dropped, or unknown (perhaps sent)."`
	Message string       `json:"message"`
	Screen  *screen      `json:"screen,omitempty" jsonschema:"The screen afterwards. Without it, call observe."`
}

func (s *server) act(c *call, in actArgs) (actResult, error) {
	if in.Observation < 1 || in.Observation > s.observations {
		return actResult{}, say.Errorf("there is no observation %d: call observe, and give its observation_id",
			in.Observation)
	}
	if s.session == nil || s.session.seen == nil || s.session.seen.number != in.Observation {
		message := fmt.Sprintf("Nothing was done: observation %d is out of date. "+
			"Choose again, on the screen of %s as it is now.", in.Observation, s.observed)
		return s.withScreen(c, actResult{Status: phone.StatusDropped, Message: message}), nil
	}
	seen := s.session.seen
	a, err := in.action(seen)
	if err == nil {
		err = actions.Validate(a)
	}
	if err != nil {
		return actResult{}, err
	}

	s.session.seen = nil
	step, err := s.session.Act(c.ctx, seen.obs, a)
	out := actResult{Status: step.Status, Message: c.advise(withCodes(step, c.answer.Load()))}
	if err == nil {
		return s.withScreen(c, out), nil
	}
	if !errors.Is(err, phone.ErrEnded) {
		return actResult{}, err
	}
	s.closeSession()
	if step.Status == "" {
		return actResult{}, err
	}
	if !strings.Contains(err.Error(), step.Feedback) {
		out.Message += " (" + err.Error() + ")"
	}
	out.Message += " Stop here and tell the user. If they want you to go on, start with observe."
	return out, nil
}

// withScreen adds the screen to a result. Failing to is no error, since that
// would invite the caller to repeat an action that was done.
func (s *server) withScreen(c *call, out actResult) actResult {
	now, err := s.look(c.ctx, s.observed)
	if err != nil {
		out.Message += " The screen could not be read afterwards: " + err.Error()
		return out
	}
	out.Screen = &now
	return out
}

// withCodes returns a step's feedback as a run's own model would get it. The
// step is masked for the record, which hides a code that a person gave for the
// model to type. Secrets are not among an answer's values, and stay masked.
func withCodes(step phone.Step, given *phone.Answer) string {
	text := step.Feedback
	if step.Answer == nil || given == nil {
		return text
	}
	for name, shown := range step.Answer.Values {
		if !strings.Contains(shown, placeholder) {
			text = strings.Replace(text, name+": "+shown, name+": "+given.Values[name], 1)
		}
	}
	shown := step.Answer.Note
	if shown != "" && !strings.Contains(shown, placeholder) && strings.HasSuffix(text, shown) {
		text = strings.TrimSuffix(text, shown) + given.Note
	}
	return text
}

func (r actResult) result() *sdk.CallToolResult {
	content := []sdk.Content{textOf(fmt.Sprintf("[%s] %s", r.Status, r.Message))}
	if r.Screen != nil {
		content = append(content, r.Screen.content()...)
	}
	fine := []phone.Status{phone.StatusDone, phone.StatusHandedOver, phone.StatusPreviewed}
	return &sdk.CallToolResult{Content: content, IsError: !slices.Contains(fine, r.Status)}
}
