package gate

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/actions/gate/internal/deed"
	"github.com/phoneagent/phoneagent/actions/gate/internal/phrase"
	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

// fault is a mistake in a policy, at a path such as "rules[2].verdict".
type fault struct {
	path    string
	problem error
}

// Validate reports the first thing in p that cannot be meant.
func (p Policy) Validate() error {
	if f := p.fault(); f != nil {
		return say.Errorf("policy: %s: %w", f.path, f.problem)
	}
	return nil
}

func (p Policy) fault() *fault {
	if p.quota() < 0 {
		return one("max_irreversible", say.Errorf("the quota cannot be negative: write 0 to allow none"))
	}
	noCommand := func(argv []string) error {
		named := len(argv) > 0 && argv[0] != ""
		return unless(named, "a hook has no command: write it as a list, such as [./check, --strict]")
	}
	f := cmp.Or(
		each("only_apps", p.OnlyApps, badPackage),
		each("hooks.before", p.Hooks.Before, noCommand),
		each("hooks.after", p.Hooks.After, noCommand),
	)
	for i, r := range p.Rules {
		f = cmp.Or(f, r.fault(fmt.Sprintf("rules[%d]", i)))
	}
	for i, t := range p.Trusted {
		f = cmp.Or(f, trustFault(fmt.Sprintf("trusted[%d]", i), t))
	}
	for _, name := range slices.Sorted(maps.Keys(p.Secrets)) {
		b, at := p.Secrets[name], "secrets."+name
		f = cmp.Or(f, each(at+".apps", b.Apps, badPackage), each(at+".fields", b.Fields, badPhrase))
	}
	blank := func(sender string) error {
		return unless(strings.TrimSpace(sender) != "", "a sender is blank: write it as the phone shows it")
	}
	for _, pkg := range slices.Sorted(maps.Keys(p.CodeSenders)) {
		at := "code_senders." + pkg
		f = cmp.Or(f, one(at, badPackage(pkg)), each(at, p.CodeSenders[pkg], blank))
	}
	return f
}

func (r Rule) fault(at string) *fault {
	return cmp.Or(r.verdictFault(at), r.conditionFault(at), r.limitFault(at), r.reachFault(at), r.exampleFault(at))
}

func (r Rule) verdictFault(at string) *fault {
	goodCountdown := r.Countdown == 0 || (r.Countdown > 0 && r.Verdict == Countdown)
	return cmp.Or(
		one(at, unless(r.Verdict != "", "this rule has no verdict: add one, such as verdict: ask")),
		one(at+".verdict", oneOf("policy::verdict", verdicts)(r.Verdict)),
		one(at+".countdown", unless(goodCountdown,
			"countdown takes a time such as 5s, and goes with verdict: countdown")),
	)
}

func (r Rule) conditionFault(at string) *fault {
	return cmp.Or(
		each(at+".kind", r.Kind, oneOf("policy::kind", kinds)),
		each(at+".risk", r.Risk, oneOf("policy::risk", risks)),
		each(at+".rule", r.Builtin, badRuleName),
		each(at+".app", r.App, badApp),
		each(at+".activity", r.Activity, badGlob),
		each(at+".label", r.Label, badPhrase),
		each(at+".message", r.Message, badPhrase),
	)
}

func (r Rule) limitFault(at string) *fault {
	limit := func(key string, x *float64) *fault {
		ok := x == nil || (*x >= 0 && !math.IsInf(*x, 0))
		return one(at+"."+key, unless(ok, "%s must be a number that is not negative", key))
	}
	ordered := r.MinAmount == nil || r.MaxAmount == nil || *r.MinAmount <= *r.MaxAmount
	knownCurrency := r.Currency == "" || deed.Money().Code(fold(r.Currency)) != ""
	return cmp.Or(
		limit("min_amount", r.MinAmount),
		limit("max_amount", r.MaxAmount),
		limit("max_total", r.MaxTotal),
		one(at+".min_amount", unless(ordered, "min_amount is above max_amount, so nothing can match")),
		one(at+".currency", unless(knownCurrency, "this currency is not known: write a code such as CNY, USD or EUR")),
	)
}

// reachFault finds a lenient rule that reaches further than any may.
func (r Rule) reachFault(at string) *fault {
	conditions := len(r.App) + len(r.Activity) + len(r.Kind) + len(r.Risk) +
		len(r.Builtin) + len(r.Label) + len(r.Message)
	switch {
	case !r.Verdict.lenient():
		return nil
	case conditions == 0 && !r.limited():
		return &fault{at, say.Errorf("this rule would let everything through: " +
			"give it a condition, such as app or kind")}
	case slices.Contains(r.Risk, Forbidden) || slices.Contains(r.Kind, System):
		return &fault{at + ".verdict", say.Errorf("no rule can allow what is forbidden: remove it")}
	}
	return nil
}

func (r Rule) exampleFault(at string) *fault {
	label := phrase.New(r.Label...)
	mustMatch := func(example string) error {
		return unless(label.Match(fold(example)), "label does not match %q", example)
	}
	mustNotMatch := func(example string) error {
		return unless(!label.Match(fold(example)), "label matches %q", example)
	}
	return cmp.Or(each(at+".match", r.Match, mustMatch), each(at+".no_match", r.NoMatch, mustNotMatch))
}

func trustFault(at string, t apps.Trust) *fault {
	pin, err := hex.DecodeString(plainHex(t.SHA256))
	goodPin := t.SHA256 == "" || (err == nil && len(pin) == sha256.Size)
	return cmp.Or(
		one(at+".package", badPackage(t.Package)),
		one(at+".sha256", unless(goodPin, "sha256 takes 64 hex digits: `phoneagent apps trust` writes them")),
		each(at+".permissions", t.Permissions, badPermission),
	)
}

// The checks below return the problem, or nil if there is none.

func unless(ok bool, problem say.Phrase, args ...any) error {
	if ok {
		return nil
	}
	return say.Errorf(problem, args...)
}

func oneOf[T ~string](what say.Phrase, known []T) func(T) error {
	return func(value T) error {
		if slices.Contains(known, value) {
			return nil
		}
		names := make([]string, len(known))
		for i, k := range known {
			names[i] = string(k)
		}
		return say.Errorf("unknown %s %q: %s", what, value, text.Suggest(string(value), names))
	}
}

func badPackage(name string) error {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."
	ok := strings.Trim(name, allowed) == "" && (strings.Contains(strings.Trim(name, "."), ".") || name == "android")
	return unless(ok,
		"%q is not a package: write one whole name, such as com.example.bank, as `phoneagent apps list` shows it", name)
}

func badApp(pattern string) error {
	if strings.Contains(pattern, "*") {
		return badGlob(pattern)
	}
	return cmp.Or(badGlob(pattern), badPackage(pattern))
}

func badRuleName(name string) error {
	names := append(ruleNames(), repeatedPayment, guardRule, guardFailed.Name)
	return oneOf("built-in rule", names)(name)
}

func badPermission(name string) error {
	if permissionGroup(name) != "" || strings.Contains(name, ".permission.") {
		return nil
	}
	return oneOf("policy::permission", deed.PermissionGroups())(name)
}

func badGlob(pattern string) error {
	_, err := path.Match(pattern, "")
	ok := err == nil && pattern != ""
	return unless(ok, "%q is not a name or a pattern such as com.example.*", pattern)
}

func badPhrase(p string) error { return phrase.New(p).Err() }

func one(path string, problem error) *fault {
	if problem == nil {
		return nil
	}
	return &fault{path, problem}
}

func each[T any](path string, items []T, check func(T) error) *fault {
	for i, item := range items {
		if problem := check(item); problem != nil {
			return &fault{fmt.Sprintf("%s[%d]", path, i), problem}
		}
	}
	return nil
}
