package gate

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/phoneagent/phoneagent/actions/gate/internal/money"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// The actions of a keyboard's action key, as EditorInfo numbers them.
const (
	imeGo       = 2
	imeSearch   = 3
	imeSend     = 4
	imeNext     = 5
	imePrevious = 7
)

// maxHint is the most characters in a field's name. More is a sentence.
const maxHint = 60

// field is a text field, as the tree and the keyboard describe it.
type field struct {
	node     *uitree.Node // Nil if only the keyboard knows of it.
	name     string       // Its hint or label, as written.
	about    string       // Its name, or else its id, folded.
	value    string       // Empty for a password.
	password bool
	chat     bool // It has no telling name, and Send is beside it.
	action   uint32
}

func (p *page) field(n *uitree.Node) field {
	if _, ok := p.named[n]; !ok {
		p.named[n] = p.readField(n)
	}
	return p.named[n]
}

func (p *page) readField(n *uitree.Node) field {
	f := field{node: n, password: n.Password, name: cmp.Or(n.Hint, n.Description)}
	if n.Focused || len(p.fields) == 1 {
		f.readKeyboard(p.screen)
	}
	f.chat = !f.password && !isHint(fold(f.name)) && p.hasSendBeside(n)
	// Before Android 15 an empty field gives its hint as its text.
	switch text := strings.TrimSpace(n.Text); {
	case text == f.name:
	case f.name == "" && !f.chat && f.action != imeSend && isHint(fold(text)):
		f.name = text
	case !f.password:
		f.value = text
	}
	if f.about = fold(f.name); isHint(f.about) || f.chat {
		return f
	}
	if beside := p.nameOf(n); isHint(fold(beside)) || f.name == "" && utf8.RuneCountInString(beside) <= maxHint && !p.isTitle(beside, n) {
		f.name = beside
	}
	f.about = strings.TrimSpace(fold(f.name) + " " + idWords(n))
	return f
}

// isTitle reports whether a text that is near field n names the whole page.
func (p *page) isTitle(raw string, n *uitree.Node) bool {
	return anyOf(p.headings(), func(t shown) bool { return t.raw == raw && p.inBar(t.node) && !sameRow(t.node.Bounds, n.Bounds) })
}

func (p *page) hasSendBeside(n *uitree.Node) bool {
	send := &ruleNamed("send").Bare
	return slices.ContainsFunc(p.texts, func(t shown) bool { return sameRow(t.node.Bounds, n.Bounds) && send.Match(t.fold) })
}

// readKeyboard adds what the keyboard knows of the focused field.
func (f *field) readKeyboard(s uitree.Screen) {
	if k := s.Field; k != nil && (k.Package == "" || k.Package == s.Package) {
		f.name, f.password, f.action = cmp.Or(f.name, k.Hint), f.password || k.Password(), k.Options&0xff
		f.about = fold(f.name)
	}
}

// isHint reports whether text names a kind of field that matters.
func isHint(text string) bool {
	w := words()
	return text != "" && utf8.RuneCountInString(text) <= maxHint && (w.SearchField.Match(text) || w.MessageField.Match(text) ||
		w.AmountField.Match(text) || w.PayeeField.Match(text) || w.PlainField.Match(text) || credentialNamed(text) != nil)
}

func credentialNamed(text string) *builtin {
	return firstRule(func(r *builtin) bool { return r.Field.Match(text) && !r.Except.Match(text) })
}

func (p *page) hasField(test func(field) bool) bool {
	return slices.ContainsFunc(p.fields, func(n *uitree.Node) bool { return test(p.field(n)) })
}

// credential returns the rule for the credential that f takes, or nil.
func (f field) credential() *builtin {
	r := credentialNamed(f.about)
	switch {
	case f.password && r == nil:
		return ruleNamed("password")
	case !f.password && (f.search() || f.payee()):
		return nil
	}
	return r
}

func (f field) is(k Kind) bool {
	r := f.credential()
	return r != nil && r.Kind == k
}

func (f field) secret() bool { return f.credential() != nil }
func (f field) filled() bool { return f.value != "" && !f.search() }
func (f field) payee() bool  { return words().PayeeField.Match(f.about) }

func (f field) search() bool {
	return !f.password && (f.action == imeSearch || f.action != imeSend && words().SearchField.Match(f.about))
}

func (f field) composer() bool {
	return f.chat || f.action == imeSend || words().MessageField.Match(f.about) && !f.search() && !f.secret()
}

func (f field) number() bool {
	return f.filled() && !f.secret() && !isHint(f.about) && strings.Trim(f.value, "0123456789.,") == ""
}
func (f field) written() bool { return f.value != "" && f.composer() }

// draft reports whether f holds a message that is waiting to be sent.
func (f field) draft() bool {
	return f.value != "" && (f.composer() || f.node.Hint == "" && !isHint(f.about) && !f.password && strings.Trim(f.value, "0123456789 +-") != "")
}

// clearable reports whether a Delete beside f only empties it.
func (f field) clearable() bool { return !f.composer() }

func (f field) amount() bool {
	if f.password || f.search() {
		return false
	}
	found := money.Find(fold(cmp.Or(f.value, f.name)))
	isSum := len(found) == 1 && found[0].Currency != "" && found[0].Start == 0 && found[0].End == len(fold(cmp.Or(f.value, f.name)))
	return words().AmountField.Match(f.about) && !f.secret() || isSum && !f.composer()
}

// isCardNumber reports whether text has the length, first digit and check digit of a payment card.
func isCardNumber(text string) bool {
	digits := strings.NewReplacer(" ", "", "-", "").Replace(text)
	if n := len(digits); n != 15 && n != 16 && n != 19 || !allDigits(digits) || digits[0] < '3' || digits[0] > '6' {
		return false
	}
	sum := 0
	for i := range len(digits) {
		d := int(digits[len(digits)-1-i]-'0') << (i % 2)
		sum += d/10 + d%10
	}
	return sum%10 == 0
}

func allDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }
