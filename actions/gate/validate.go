package gate

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/actions/gate/internal/money"
	"github.com/phoneagent/phoneagent/actions/gate/internal/phrase"
	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/text"
)

// fault is a mistake in a policy, at a path such as "rules[2].verdict".
type fault struct{ path, problem string }

// Validate reports the first thing in p that cannot be meant.
func (p Policy) Validate() error {
	if f := p.fault(); f != nil {
		return fmt.Errorf("policy: %s: %s", f.path, f.problem)
	}
	return nil
}

func (p Policy) fault() *fault {
	if p.quota() < 0 {
		return one("max_irreversible", "the quota cannot be negative: write 0 to allow none")
	}
	noCommand := func(argv []string) string {
		return unless(len(argv) > 0 && argv[0] != "", "a hook has no command: write it as a list, such as [./check, --strict]")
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
		b := p.Secrets[name]
		f = cmp.Or(f, each("secrets."+name+".apps", b.Apps, badPackage), each("secrets."+name+".fields", b.Fields, badPhrase))
	}
	return f
}

func (r Rule) fault(at string) *fault {
	limit := func(key string, x *float64) *fault {
		return one(at+"."+key, unless(x == nil || *x >= 0 && !math.IsInf(*x, 0), key+" must be a number that is not negative"))
	}
	label := phrase.New(r.Label...)
	conditions := len(r.App) + len(r.Activity) + len(r.Kind) + len(r.Risk) + len(r.Builtin) + len(r.Label) + len(r.Message)
	limited := cmp.Or(r.MinAmount, r.MaxAmount, r.MaxTotal) != nil
	lenient := Ask.Stricter(r.Verdict)
	return cmp.Or(
		one(at, unless(r.Verdict != "", "this rule has no verdict: add one, such as verdict: ask")),
		one(at+".verdict", oneOf("verdict", verdicts)(r.Verdict)),
		each(at+".kind", r.Kind, oneOf("kind", kinds)),
		each(at+".risk", r.Risk, oneOf("risk", risks)),
		each(at+".rule", r.Builtin, func(name string) string { return oneOf("built-in rule", ruleNames())(name) }),
		each(at+".app", r.App, func(app string) string {
			return cmp.Or(badGlob(app), unless(strings.Contains(app, "*"), badPackage(app)))
		}),
		each(at+".activity", r.Activity, badGlob),
		each(at+".label", r.Label, badPhrase),
		each(at+".message", r.Message, badPhrase),
		limit("min_amount", r.MinAmount), limit("max_amount", r.MaxAmount), limit("max_total", r.MaxTotal),
		one(at+".min_amount", unless(r.MinAmount == nil || r.MaxAmount == nil || *r.MinAmount <= *r.MaxAmount, "min_amount is above max_amount, so nothing can match")),
		one(at+".currency", unless(r.Currency == "" || money.Code(fold(r.Currency)) != "", "this currency is not known: write a code such as CNY, USD or EUR")),
		one(at+".countdown", unless(r.Countdown == 0 || r.Countdown > 0 && r.Verdict == Countdown, "countdown takes a time such as 5s, and goes with verdict: countdown")),
		one(at, unless(conditions > 0 || limited || !lenient, "this rule would let everything through: give it a condition, such as app or kind")),
		one(at+".verdict", unless(!lenient || !slices.Contains(r.Risk, Forbidden) && !slices.Contains(r.Kind, System), "no rule can allow what is forbidden: remove it")),
		each(at+".match", r.Match, func(s string) string { return unless(label.Match(fold(s)), fmt.Sprintf("label does not match %q", s)) }),
		each(at+".no_match", r.NoMatch, func(s string) string { return unless(!label.Match(fold(s)), fmt.Sprintf("label matches %q", s)) }),
	)
}

func trustFault(at string, t apps.Trust) *fault {
	pin, err := hex.DecodeString(plainHex(t.SHA256))
	return cmp.Or(
		one(at+".package", badPackage(t.Package)),
		one(at+".sha256", unless(t.SHA256 == "" || err == nil && len(pin) == 32, "sha256 takes 64 hex digits: `phoneagent apps trust` writes them")),
		each(at+".permissions", t.Permissions, func(name string) string {
			if permissionGroup(name) != "" || strings.Contains(name, ".permission.") {
				return ""
			}
			return oneOf("permission", slices.Sorted(maps.Keys(words().Permissions)))(name)
		}),
	)
}

// The checks below return the problem, or "" if there is none.

func unless(ok bool, problem string) string {
	if ok {
		return ""
	}
	return problem
}

func oneOf[T ~string](what string, known []T) func(T) string {
	return func(value T) string {
		if slices.Contains(known, value) {
			return ""
		}
		names := make([]string, len(known))
		for i, k := range known {
			names[i] = string(k)
		}
		return fmt.Sprintf("unknown %s %q: %s", what, value, text.Suggest(string(value), names))
	}
}

func badPackage(name string) string {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."
	ok := strings.Trim(name, allowed) == "" && (strings.Contains(strings.Trim(name, "."), ".") || name == "android")
	return unless(ok, fmt.Sprintf("%q is not a package: write one whole name, such as com.example.bank, as `phoneagent apps list` shows it", name))
}

func badGlob(pattern string) string {
	_, err := path.Match(pattern, "")
	return unless(err == nil && pattern != "", fmt.Sprintf("%q is not a name or a pattern such as com.example.*", pattern))
}

func badPhrase(p string) string {
	if err := phrase.New(p).Err(); err != nil {
		return err.Error()
	}
	return ""
}

func one(path, problem string) *fault {
	if problem == "" {
		return nil
	}
	return &fault{path, problem}
}

func each[T any](path string, items []T, check func(T) string) *fault {
	for i, item := range items {
		if problem := check(item); problem != "" {
			return &fault{fmt.Sprintf("%s[%d]", path, i), problem}
		}
	}
	return nil
}
