package mcp

import (
	"context"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/phone"
)

// maxActs is the step limit of a session. The user's is for one task, and only
// the caller knows where its tasks end.
const maxActs = 1_000_000

// session is a stretch of observe and act on one phone, recorded as one run. It
// has no task, so it can never be resumed with a model.
type session struct {
	*host.Session
	asked string // The id that it was opened by, which may be empty.
	seen  *view  // What the caller may act on; nil if nothing.
}

// job is the next session or task, which starts with the quota, the totals and
// the refusals that the last one left, and with none of its approvals.
func (s *server) job(id, task string) host.Job {
	terms := s.host.Terms()
	terms.Secrets = s.secrets()
	if task == "" {
		terms.MaxSteps = maxActs
	}
	return host.Job{
		Phone:   id,
		State:   phone.State{Task: task, Memory: s.memory.Resumed()},
		Humans:  []phone.Human{elicitor{s}},
		OnEvent: []func(phone.Event){s.show},
		Terms:   &terms,
		Layers:  []host.Layer{witness{server: s}},
	}
}

// inherit keeps what the next session or task must know of one that has ended.
func (s *server) inherit(ended phone.State) {
	s.memory = ended.Memory
	for _, r := range ended.Decisions {
		typing, _ := r.Action.Action.(actions.Type)
		if r.Sent && strings.Contains(typing.Text, placeholder) {
			s.secretFields = append(s.secretFields, r.Decision)
		}
	}
}

// hold makes the session one on the phone that the caller asked for.
func (s *server) hold(ctx context.Context, asked string) error {
	if s.session != nil && (asked == s.session.asked || asked == s.session.Run.Phone) {
		return nil
	}
	id, err := s.identify(ctx, asked)
	if err != nil {
		return err
	}
	if s.session == nil || id != s.session.Run.Phone {
		s.closeSession()
		opened, err := s.host.Open(ctx, s.job(id, ""))
		if err != nil {
			return err
		}
		s.session = &session{Session: opened}
	}
	s.session.asked = asked
	return nil
}

// closeSession ends the session's record, if there is one, and releases its phone.
func (s *server) closeSession() {
	if s.session == nil {
		return
	}
	result, err := s.session.Close(context.WithoutCancel(s.life))
	if err != nil {
		s.opts.Warn(err)
	}
	s.inherit(result.State)
	s.session = nil
}
