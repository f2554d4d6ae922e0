package gate

import (
	"slices"

	"github.com/phoneagent/phoneagent/actions/gate/internal/deed"
	"github.com/phoneagent/phoneagent/actions/gate/internal/phrase"
	"github.com/phoneagent/phoneagent/internal/say"
)

// Binding says where a secret may be typed. Anywhere else it needs a person's own yes.
type Binding struct {
	// Apps are exact packages. If there are none, the secret belongs to the first
	// app that it is typed in.
	Apps []string `json:"apps,omitempty"`
	// Fields are "password", "code", "card", or phrases in a field's name or
	// resource id. If there are none, it belongs in password and code fields.
	Fields []string `json:"fields,omitempty"`

	_ struct{}
}

// misplacedSecret returns why a secret does not belong where it would be typed,
// or nil. It makes the action at least a credential.
func (t *trial) misplacedSecret() (reason say.Sayer) {
	if !t.enters {
		return nil
	}
	public := t.field.Search() || t.field.Composer()
	if t.ev.Supplied && public {
		reason = sayMisplacedCode
	}
	for _, name := range t.ev.Secrets {
		if !t.ev.Supplied && !t.belongs(name) {
			reason = say.Textf(sayMisplacedSecret, name)
		}
	}
	if len(t.ev.Secrets) > 0 && Credential.above(t.Risk) {
		t.meaning = meaningOf(deed.Password())
		t.describe()
	}
	return reason
}

// heedCodeMessage takes a code that no person has seen for part of a payment, if
// its message speaks of money or a payment is under way. The screen may not say so.
func (t *trial) heedCodeMessage() {
	if t.ev.CodeMessage == "" || !t.enters || t.pays != "" {
		return
	}
	if len(t.mem.Paying) > 0 || deed.MentionsMoney(t.ev.CodeMessage) {
		t.meaning, t.pays = paymentPIN, Payment
		t.Kind = Code
	}
}

func (t *trial) belongs(name string) bool {
	b := t.Secrets[name]
	hidesField := t.blind && t.ev.Protected && (t.field == nil || t.field.Name == "")
	switch {
	case !t.inSecretsApp(name):
		return false
	case len(b.Apps) > 0 && hidesField:
		return true // The app that it is bound to shows nothing of its field.
	case len(b.Fields) == 0:
		return t.Kind == Password || t.Kind == Code
	case t.Kind.Secret() && slices.Contains(b.Fields, string(t.Kind)):
		return true
	}
	return t.fieldIsAmong(b.Fields)
}

// inSecretsApp reports whether the app is one that the secret is bound to, or
// failing a binding, the first that it is typed in.
func (t *trial) inSecretsApp(name string) bool {
	if bound := t.Secrets[name].Apps; len(bound) > 0 {
		return slices.Contains(bound, t.d.Package)
	}
	first, typed := t.mem.Secrets[name]
	return !typed || first == t.d.Package
}

// fieldIsAmong reports whether one of fields names the field, or its resource id.
func (t *trial) fieldIsAmong(fields []string) bool {
	isKind := func(field string) bool { return Kind(field).Secret() }
	names := phrase.New(slices.DeleteFunc(slices.Clone(fields), isKind)...)
	f := t.field
	if f == nil {
		return false
	}
	return names.Match(fold(f.Name)) || names.Match(phrase.Identifier(f.ID)) || slices.Contains(fields, f.ID)
}
