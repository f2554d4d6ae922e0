package notify

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/command"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

// ConfirmCommand returns a [phone.Human] that runs argv for each confirmation,
// countdown and unclear input. The command reads the question as JSON, and
// prints {"choice": "yes"} or another choice; about an unclear input it prints
// {"took_effect": true} or false. If it prints nothing, the question is left to
// others. If it fails, whatever it printed is no answer, and a countdown is refused.
func ConfirmCommand(argv []string) phone.Human {
	return script{argv, []phone.QuestionKind{phone.AskConfirm, phone.AskCountdown, phone.AskUnclear}, readChoice}
}

// TakeOverCommand is like [ConfirmCommand], for takeovers. The command prints
// what [phone.ParseAnswer] reads.
func TakeOverCommand(argv []string) phone.Human {
	return script{
		argv,
		[]phone.QuestionKind{phone.AskTakeOver},
		func(_ phone.QuestionKind, out []byte) (phone.Answer, error) {
			return phone.ParseAnswer(string(out))
		},
	}
}

type script struct {
	argv  []string
	kinds []phone.QuestionKind
	read  func(kind phone.QuestionKind, out []byte) (phone.Answer, error)
}

func (s script) Ask(ctx context.Context, q phone.Question) (phone.Answer, error) {
	if len(s.argv) == 0 || !slices.Contains(s.kinds, q.Kind) {
		return phone.Answer{}, phone.ErrNobody
	}
	a, err := s.run(ctx, q)
	if q.Kind == phone.AskCountdown && err != nil && !errors.Is(err, phone.ErrNobody) && ctx.Err() == nil {
		// With another channel open, to give no answer would let the action through.
		a, err = phone.Answer{Choice: gate.No, Note: say.In(q.Lang, "the command that was to judge this failed")}, nil
	}
	if err != nil {
		return phone.Answer{}, err
	}
	a.Channel, a.By = "command", cmp.Or(a.By, filepath.Base(s.argv[0]))
	return a, nil
}

func (s script) run(ctx context.Context, q phone.Question) (phone.Answer, error) {
	request, err := json.Marshal(q)
	if err != nil {
		return phone.Answer{}, err
	}
	out, err := command.Run(ctx, s.argv, append(request, '\n'))
	if err != nil {
		return phone.Answer{}, err
	}
	out = bytes.TrimSpace(bytes.TrimPrefix(out, []byte("\ufeff")))
	if len(out) == 0 {
		return phone.Answer{}, phone.ErrNobody
	}
	a, err := s.read(q.Kind, out)
	if err != nil {
		return phone.Answer{}, say.Errorf("%s gave no answer: %w", s.argv[0], err)
	}
	return a, nil
}

// readChoice takes an unclear input's answer from a field of its own. Otherwise
// a script that says no to whatever it does not know would declare a payment
// unmade, and have it made again.
func readChoice(kind phone.QuestionKind, out []byte) (phone.Answer, error) {
	var r struct {
		Choice     gate.Choice `json:"choice"`
		TookEffect *bool       `json:"took_effect"`
		By         string      `json:"by"`
		Note       string      `json:"note"`
	}
	err := json.Unmarshal(out, &r)
	if kind == phone.AskUnclear && (err != nil || r.Choice != gate.Stop) {
		if err != nil || r.TookEffect == nil {
			return phone.Answer{}, say.Errorf(`about an unclear input it must print {"took_effect": true} or false`)
		}
		r.Choice = gate.No
		if *r.TookEffect {
			r.Choice = gate.Yes
		}
	}
	if err != nil || !slices.Contains([]gate.Choice{gate.Yes, gate.No, gate.Always, gate.Stop}, r.Choice) {
		return phone.Answer{}, say.Errorf(
			`it must print one JSON object such as {"choice": "yes"}, with yes, no, always or stop`,
		)
	}
	return phone.Answer{Choice: r.Choice, By: r.By, Note: r.Note}, nil
}
