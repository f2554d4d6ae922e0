// Package deed says what working a control or a field would do. It turns the
// plain facts of package page into findings, each of which names a rule. Start
// with [Read].
//
// The rules are data: rules.yaml has what is the same in every language, and
// each folder in languages has the words of one. README.md explains both.
//
// Detectors only add findings, and the gravest wins. An excuse hides only the
// words that it covers. So adding a sentence to a page never lowers a verdict.
package deed

import (
	"cmp"
	"embed"
	"path"
	"slices"
	"sync"

	"github.com/phoneagent/phoneagent/actions/gate/internal/phrase"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/yamlfile"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

//go:embed rules.yaml languages/*/*.yaml
var files embed.FS

// The kinds and risks that the detectors tell apart. Package gate has them all.
const (
	kindPayment  = "payment"
	kindTransfer = "transfer"
	kindDelete   = "delete"
	kindCard     = "card"

	riskCredential   = "credential"
	riskIrreversible = "irreversible"
	riskForbidden    = "forbidden"
)

// Rule is one built-in rule. README.md explains its keys.
type Rule struct {
	Name   string
	Kind   string
	Risk   string
	Reason say.Phrase

	Needs   form
	Screens []string
	Near    []string
	OnlyIn  []string `yaml:"only_in"`
	Buttons []string
	IDs     phrase.List `yaml:"ids"`

	order int
}

// form is what must be on the page before a label that might only open a form commits.
type form string

const (
	needsSum     form = "sum"
	needsDetails form = "details"
	needsText    form = "text"
	needsLogin   form = "login"
	needsMention form = "mention"
)

// MovesMoney reports whether r is about paying or transferring.
func (r *Rule) MovesMoney() bool { return r.Kind == kindPayment || r.Kind == kindTransfer }

func (r *Rule) forbidden() bool { return r.Risk == riskForbidden }

// catalog is rules.yaml.
type catalog struct {
	Rules []*Rule
	// Permissions has the groups that a language gives words for.
	Permissions []string
	// Implied has the rules that follow from a page's shape, whatever its words.
	Implied struct {
		Sum, Payee, Draft, Form, Login, Password, Code, Card, Foreign reference
	}
	// IDs has the words of resource ids that say yes, that say no, that show a
	// control to be about a thing and not to do it, and that mark a cart or a suggested reply.
	IDs struct{ Yes, No, Inert, Cart, Reply phrase.List } `yaml:"ids"`
}

// reference is a rule that a file gives by its name.
type reference struct {
	Name string `yaml:"name,short"`
}

func (ref reference) rule() *Rule {
	all := rules().Rules
	i := slices.IndexFunc(all, func(r *Rule) bool { return r.Name == ref.Name })
	if i < 0 {
		panic("rules.yaml has no rule named " + ref.Name) // The files are embedded, and a test loads every one.
	}
	return all[i]
}

// rules reads the catalog when it is first needed, so that no command starts slower for it.
var rules = sync.OnceValue(func() *catalog {
	c := load[*catalog]("rules.yaml")
	for i, r := range c.Rules {
		r.Risk = cmp.Or(r.Risk, riskIrreversible)
		r.order = i
	}
	return c
})

func load[T any](name string) (v T) {
	text, err := files.ReadFile(name)
	if err == nil {
		err = yamlfile.Decode(name, text, &v)
	}
	if err != nil {
		panic(err) // The file is embedded, and a test loads every one.
	}
	return v
}

// Rules returns every rule.
func Rules() []*Rule { return rules().Rules }

// Payment returns the rule for a payment of which nothing more is known.
func Payment() *Rule { return rules().Implied.Sum.rule() }

// SignIn returns the rule for handing over a credential.
func SignIn() *Rule { return rules().Implied.Login.rule() }

// Password returns the rule for typing a password.
func Password() *Rule { return rules().Implied.Password.rule() }

// InPayment reports whether the screen is one that is known to take payments.
func InPayment(s uitree.Screen) bool { return isScreen(Payment().Screens, s) }

// isScreen reports whether s matches one of the patterns, which are written as package/activity.
func isScreen(patterns []string, s uitree.Screen) bool {
	name := s.Package + "/" + s.Activity
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matches, _ := path.Match(pattern, name)
		return matches
	})
}

// Finding is one reason to hold an action. The zero Finding is none.
type Finding struct {
	Rule *Rule
	On   string // The words, the id or the activity that it rests on.

	basis basis
}

// basis is what a finding rests on, from the least to the most telling.
type basis int

const (
	byShape basis = iota
	byMention
	byScreen
	byTitle
	byLabel
	bySum
)

// findings collects what the detectors find.
type findings []Finding

func (fs *findings) add(r *Rule, b basis, on string) {
	*fs = append(*fs, Finding{Rule: r, On: on, basis: b})
}

// gravest returns the finding with the highest risk. Among equals it is the most
// telling, and then the one whose rule comes first in the catalog.
func (fs findings) gravest() Finding {
	if len(fs) == 0 {
		return Finding{}
	}
	risks := []string{riskCredential, riskIrreversible, riskForbidden}
	return slices.MaxFunc(fs, func(a, b Finding) int {
		return cmp.Or(
			slices.Index(risks, a.Rule.Risk)-slices.Index(risks, b.Rule.Risk),
			int(a.basis-b.basis),
			b.Rule.order-a.Rule.order,
		)
	})
}
