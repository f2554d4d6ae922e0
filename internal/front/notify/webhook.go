package notify

import (
	"encoding/json"
	"strconv"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

// The body of a Standard Webhooks request.
type (
	webhookEvent struct {
		Type      event       `json:"type"`
		Timestamp time.Time   `json:"timestamp"`
		Data      webhookData `json:"data"`
	}
	webhookData struct {
		Question *phone.Question `json:"question,omitempty"`
		Link     string          `json:"link,omitempty"`
		Answer   *phone.Answer   `json:"answer,omitempty"`
		Result   *result         `json:"result,omitempty"`
		Missed   *Missed         `json:"missed,omitempty"`
		Text     string          `json:"text"` // What a chat would get.
		Image    *picture        `json:"image,omitempty"`
	}
	picture struct {
		MIME string `json:"mime"`
		Data []byte `json:"data"`
	}
)

func webhookSecret(secret string) error {
	if _, err := standardwebhooks.NewWebhook(secret); err != nil {
		return say.Errorf(
			`secret must be "whsec_" and then base64; make one with: echo whsec_$(openssl rand -base64 32)`,
		)
	}
	return nil
}

func webhook(t *target, m message) (payload, error) {
	data := webhookData{Link: m.link, Result: m.result, Missed: m.missed, Text: m.text(weComText)}
	if m.event.concernsQuestion() {
		data.Question = &m.question
	}
	if a := m.answer; a != nil {
		data.Answer = &phone.Answer{Choice: a.Choice, Channel: a.Channel, By: a.By, Time: a.Time}
	}
	if img := m.question.Image; img != nil && t.screenshots && m.event != eventClosed {
		data.Image = &picture{img.MIME, img.Data}
	}
	body, err := json.Marshal(webhookEvent{m.event, m.time.UTC(), data})
	if err != nil {
		return payload{}, err
	}
	signer, err := standardwebhooks.NewWebhook(t.secret)
	if err != nil {
		return payload{}, err
	}
	now := time.Now()
	signature, err := signer.Sign(m.id, now, body)
	return payload{body: body, header: map[string]string{
		standardwebhooks.HeaderWebhookID:        m.id,
		standardwebhooks.HeaderWebhookTimestamp: strconv.FormatInt(now.Unix(), 10),
		standardwebhooks.HeaderWebhookSignature: signature,
	}}, err
}
