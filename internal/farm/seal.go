package farm

import (
	"bytes"
	"crypto/ecdh"
	"crypto/hpke"
	"encoding/json"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

// Channel is the name under which the farm's answers are recorded.
const Channel = "farm"

// sealBlock hides an answer's length.
const sealBlock = 256

func kem() hpke.KEM { return hpke.DHKEM(ecdh.X25519()) }

// NewQuestion returns q as it may be stored, and the only means to read its reply.
func NewQuestion(q phone.Question) (Question, func(Reply) (phone.Answer, error), error) {
	key, err := kem().GenerateKey()
	if err != nil {
		return Question{}, nil, err
	}
	q.Image, q.Hands, q.Decision.CanAlways = nil, nil, false
	stored := Question{Question: q, Key: key.PublicKey().Bytes()}
	open := func(r Reply) (a phone.Answer, err error) {
		plain, err := hpke.Open(key, hpke.HKDFSHA256(), hpke.AES256GCM(), []byte(q.ID), r.Sealed)
		if err != nil || json.Unmarshal(plain, &a) != nil {
			return phone.Answer{}, say.Errorf("the answer was not sealed for question %s", q.ID)
		}
		a.Choice, a.Channel, a.By = r.Choice, Channel, r.By
		return a, stored.accepts(r)
	}
	return stored, open, nil
}

// Seal returns the reply that gives a to q. Only who chose what stays readable.
func (q Question) Seal(a phone.Answer) (Reply, error) {
	key, err := kem().NewPublicKey(q.Key)
	if err != nil {
		return Reply{}, say.Errorf("the key of question %s: %w", q.ID, err)
	}
	plain, err := json.Marshal(phone.Answer{Values: a.Values, Secrets: a.Secrets, Note: a.Note})
	if err != nil {
		return Reply{}, err
	}
	plain = append(plain, bytes.Repeat([]byte{' '}, sealBlock-len(plain)%sealBlock)...)
	sealed, err := hpke.Seal(key, hpke.HKDFSHA256(), hpke.AES256GCM(), []byte(q.ID), plain)
	return Reply{Question: q.ID, Choice: a.Choice, By: a.By, Sealed: sealed}, err
}

// accepts reports why r is no answer to q, which may be nil. "Always" is never
// one, since it would loosen the worker's gate beyond this question.
func (q *Question) accepts(r Reply) error {
	switch {
	case q == nil || q.ID != r.Question:
		return say.Errorf(sayNotOpen, r.Question)
	case r.Choice == gate.Yes, r.Choice == gate.No, r.Choice == gate.Stop:
		return nil
	case r.Choice == "" && q.Kind == phone.AskTakeOver:
		return nil
	}
	return say.Errorf("%q is no answer to question %s: say yes, no or stop", r.Choice, q.ID)
}
