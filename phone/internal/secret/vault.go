// Package secret keeps passwords and codes out of whatever a run shows or stores.
//
// Start with [Vault], which learns the values and masks them in text for each
// [Audience]. [Vault.Stream] masks text that arrives in pieces, [Vault.Boxes]
// finds the parts of a screen to paint over, and [Vault.Fresh] knows the code
// that a person has just given.
package secret

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/phoneagent/phoneagent/prompts"
	"github.com/phoneagent/phoneagent/screenshot/uitree"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

// Audience is who a text is for. Each is kept from more than the one before.
type Audience int

const (
	// ForGate masks only long secrets. A short one, such as "Pay" or "25", must
	// not change what the gate reads. A long one could be cut in two, and so
	// escape masking, when the gate shortens a label.
	ForGate Audience = iota
	// ForModel masks every secret.
	ForModel
	// ForCaller also masks the codes and passwords that were supplied or typed.
	ForCaller
	// ForRecord also masks what merely looks like a code in the model's words.
	ForRecord
)

const (
	// Hidden stands in for a code or password that has no name.
	Hidden = "[hidden]"
	// MinHidden is the length of the shortest code that is masked wherever it
	// appears. A shorter one would blot out ordinary numbers.
	MinHidden = 4
	// longSecret is the length from which a secret is masked for the gate too.
	longSecret = 16
)

var (
	placeholder = regexp.MustCompile(`\{\{\s*secret\s*:\s*([^{}\s]*)\s*\}\}`)
	notInName   = text.Pattern(`[^\pL\pN_.-]+`)
)

// Placeholder returns what the model types to enter the named secret.
func Placeholder(name string) string { return "{{secret:" + name + "}}" }

// HasPlaceholder reports whether text names a secret.
func HasPlaceholder(text string) bool { return placeholder.MatchString(text) }

// ValidName reports whether a secret can go by name.
func ValidName(name string) bool { return name != "" && !notInName().MatchString(name) }

// Vault knows the values that must not get out, and masks them. It is safe for
// concurrent use.
type Vault struct {
	mu       sync.Mutex
	declared map[string]string // The secrets that the run began with, by name.
	secrets  map[string]string // Those and the ones supplied since, by name.
	covers   []cover
	earlier  earlierCodes
	takeover takeover
	exposure exposure
}

// NewVault returns a vault that holds the given secrets, by name.
func NewVault(secrets map[string]string) *Vault {
	v := &Vault{declared: secrets, secrets: map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(secrets)) {
		v.keep(name, secrets[name])
	}
	return v
}

func (v *Vault) keep(name, value string) {
	// A line ending comes from the file that the value was kept in. Typed, it
	// would press Enter.
	value = cmp.Or(strings.TrimRight(value, "\r\n"), value)
	v.secrets[name] = value
	v.exposure.lasting = true
	v.coverSecret(value, Placeholder(name))
}

func (v *Vault) coverSecret(value, standIn string) {
	if len(value) >= longSecret {
		v.add(value, standIn, ForGate)
	} else {
		v.add(value, standIn, ForModel)
	}
}

// Supply takes a secret from a person, and returns the name that it goes by.
func (v *Vault) Supply(name, value string) string {
	v.mu.Lock()
	defer v.mu.Unlock()
	name = cmp.Or(notInName().ReplaceAllString(name, "_"), "answer")
	for v.declared[name] != "" {
		name += "_new"
	}
	v.keep(name, value)
	return name
}

// Hide masks one-time codes for everyone but the model, which may know them.
func (v *Vault) Hide(codes ...string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.hideFrom(ForCaller, codes) {
		v.exposure.screensLeft = codeScreens
	}
}

// HidePasswords is [Vault.Hide] for values that stay valid, and so are looked
// for on every screen for the rest of the run.
func (v *Vault) HidePasswords(passwords ...string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.hideFrom(ForCaller, passwords) {
		v.exposure.lasting = true
	}
}

// HidePasswordsIn hides the passwords and codes in what a person wrote.
func (v *Vault) HidePasswordsIn(text string) { v.HidePasswords(PasswordsIn(text)...) }

// Suspect masks, in records and on display, what looks like a code in the
// model's words.
func (v *Vault) Suspect(text string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.hideFrom(ForRecord, codesIn(text))
}

// hideFrom reports whether any of values could be hidden. v.mu is held.
func (v *Vault) hideFrom(from Audience, values []string) (hid bool) {
	for _, value := range values {
		if len(strings.TrimSpace(value)) >= MinHidden && !HasPlaceholder(value) {
			v.add(value, Hidden, from)
			hid = true
		}
	}
	return hid
}

// add covers value, also as it looks inside a quoted string and in a URL.
func (v *Vault) add(value, standIn string, from Audience) {
	value = cmp.Or(strings.TrimSpace(value), value)
	quoted := strconv.Quote(value)
	for _, form := range []string{value, quoted[1 : len(quoted)-1], url.QueryEscape(value)} {
		c := newCover(form, standIn, from)
		i := slices.IndexFunc(v.covers, func(old cover) bool { return old.value == c.value })
		switch {
		case i < 0:
			v.covers = append(v.covers, c)
		case from < v.covers[i].from:
			v.covers[i] = c
		}
	}
}

// Mask returns text as it may be shown to an audience. Masking the result again
// changes nothing.
func (v *Vault) Mask(text string, to Audience) string {
	v.mu.Lock()
	defer v.mu.Unlock()
	var spans []span
	for _, c := range v.covers {
		if c.from <= to {
			spans = append(spans, c.find(text)...)
		}
	}
	if to >= ForCaller {
		spans = append(spans, v.earlier.find(text)...)
	}
	if len(spans) == 0 {
		return text
	}
	// A stand-in that is already there stays whole, even if a secret is part of it.
	standIns := newCover(Hidden, Hidden, to).find(text)
	for name := range v.secrets {
		standIns = append(standIns, newCover(Placeholder(name), Placeholder(name), to).find(text)...)
	}
	return replace(text, append(standIns, spans...))
}

// Holds reports whether text contains a secret, or a code that was entered.
func (v *Vault) Holds(text string) bool { return v.Mask(text, ForCaller) != text }

// Names returns the names of the secrets, sorted.
func (v *Vault) Names() []string {
	v.mu.Lock()
	defer v.mu.Unlock()
	return slices.Sorted(maps.Keys(v.secrets))
}

// Reveal puts the values of secrets into text, and returns their names.
func (v *Vault) Reveal(text string) (plain string, names []string, err error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	plain = placeholder.ReplaceAllStringFunc(text, func(p string) string {
		name := placeholder.FindStringSubmatch(p)[1]
		names = append(names, name)
		return v.secrets[name]
	})
	for _, name := range names {
		if _, known := v.secrets[name]; !known {
			return plain, names, v.unknown(name)
		}
	}
	if len(names) > 0 && !slices.Contains(slices.Collect(maps.Values(v.secrets)), plain) {
		// Run together with other text, a secret would be taken for a chance match.
		v.coverSecret(plain, text)
	}
	return plain, names, nil
}

func (v *Vault) unknown(name string) error {
	if len(v.secrets) == 0 {
		return say.Errorf("there is no secret named %q, nor any other: the user has to be asked for it", name)
	}
	return say.Errorf("there is no secret named %q; the names are %q", name, slices.Sorted(maps.Keys(v.secrets)))
}

// MaskTree returns t as it may be shown to the gate or the model.
func (v *Vault) MaskTree(t *uitree.Tree, to Audience) *uitree.Tree {
	if len(v.Names()) == 0 {
		return t
	}
	return t.MapText(func(text string) string { return v.Mask(text, to) })
}

// MaskError returns an error that wraps err, and whose text may be recorded.
func (v *Vault) MaskError(err error) error {
	if err == nil {
		return nil
	}
	if text := v.Mask(err.Error(), ForRecord); text != err.Error() {
		return &maskedError{text: text, chinese: v.Mask(say.Error(prompts.Chinese, err), ForRecord), cause: err}
	}
	return err
}

type maskedError struct {
	text, chinese string
	cause         error
}

func (e *maskedError) Error() string            { return e.text }
func (e *maskedError) In(l prompts.Lang) string { return l.Pick(e.text, e.chinese) }
func (e *maskedError) Unwrap() error            { return e.cause }
