package mcp

import (
	"regexp"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

// The fields of the forms.
const (
	fieldApprove    = "approve"
	fieldAlways     = "always"
	fieldDone       = "done"
	fieldReply      = "reply"
	fieldTookEffect = "took_effect"
)

const maxReply = 1000 // Characters.

// credential matches the names of the secrets that stay valid, unlike a one-time code.
var credential = regexp.MustCompile(`(?i)\b(pass ?(word|code|phrase)s?|passwd|pwd|pins?|cv[vc]2?|` +
	`card (number|details)|(api|private|secret) key|(seed|recovery) phrase)\b|` +
	`密[码碼钥鑰]|口令|卡[号號]|私[钥鑰]|助[记記][词詞]`)

func wantsPassword(q phone.Question) bool {
	kind := q.Decision.Kind
	return q.Secret || kind == gate.Password || kind == gate.Card || credential.MatchString(q.Message)
}

// wantsCode reports whether q asks for a code or a password that can be typed for the person.
func wantsCode(q phone.Question) bool {
	return q.Kind == phone.AskTakeOver && !q.OnPhone && (q.WantsCode || wantsPassword(q))
}

// takesReply reports whether q's form may have a field for text. The protocol
// forbids one wherever the text could be a password or a code.
func takesReply(q phone.Question) bool {
	return q.Kind == phone.AskTakeOver && !q.Protected && !q.OnPhone && !wantsCode(q)
}

// form returns the fields that answer q. Sent as it comes, it says no.
func form(q phone.Question) *jsonschema.Schema {
	fields := map[string]*jsonschema.Schema{}
	box := func(name, title string) {
		fields[name] = &jsonschema.Schema{Type: "boolean", Title: title, Default: []byte("false")}
	}
	switch q.Kind {
	case phone.AskTakeOver:
		box(fieldDone, say.In(q.Lang, "I am done: carry on"))
	case phone.AskUnclear:
		box(fieldTookEffect, say.In(q.Lang, "It took effect"))
	default:
		box(fieldApprove, say.In(q.Lang, "Approve this action"))
		if q.Decision.CanAlways {
			box(fieldAlways, say.In(q.Lang, "Also similar actions in this app, for the rest of the run"))
		}
	}
	if takesReply(q) {
		fields[fieldReply] = &jsonschema.Schema{
			Type: "string", MaxLength: new(maxReply), Title: say.In(q.Lang, "Reply (optional)"),
			Description: say.In(q.Lang, "The model reads this. Never put a password or a code here."),
		}
	}
	order := []string{fieldApprove, fieldAlways, fieldDone, fieldReply}
	return &jsonschema.Schema{Type: "object", Properties: fields, PropertyOrder: order}
}

// readForm reads only the fields that q's form has.
func readForm(q phone.Question, filled *sdk.ElicitResult) phone.Answer {
	accepted := filled.Action == "accept"
	ticked := func(name string) bool { return accepted && filled.Content[name] == true }
	var reply string
	if given, ok := filled.Content[fieldReply].(string); ok && accepted && takesReply(q) {
		reply = strings.TrimSpace(given)
	}

	switch q.Kind {
	case phone.AskTakeOver:
		switch {
		case credential.MatchString(reply):
			note := say.In(q.Lang, "(The reply spoke of a password, so it was not taken.)")
			return phone.Answer{Note: note}
		case reply != "":
			return phone.Answer{Values: map[string]string{fieldReply: reply}}
		case ticked(fieldDone):
			return phone.Answer{}
		}
		return phone.Answer{Choice: gate.Stop}
	case phone.AskUnclear:
		switch {
		case !accepted: // A no would say that it is safe to do again.
			return phone.Answer{Choice: gate.Stop}
		case ticked(fieldTookEffect):
			return phone.Answer{Choice: gate.Yes}
		}
	default:
		switch {
		case ticked(fieldApprove) && ticked(fieldAlways) && q.Decision.CanAlways:
			return phone.Answer{Choice: gate.Always}
		case ticked(fieldApprove):
			return phone.Answer{Choice: gate.Yes}
		}
	}
	return phone.Answer{Choice: gate.No}
}
