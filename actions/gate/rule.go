package gate

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate/internal/deed"
	"github.com/phoneagent/phoneagent/actions/gate/internal/phrase"
	"github.com/phoneagent/phoneagent/internal/say"
)

// DefaultCountdown is how long a countdown lasts if its rule does not say.
const DefaultCountdown = 5 * time.Second

// Rule is a user's verdict for the actions that meet all of its conditions. A
// condition that is a list is met by any one item, and an empty one by anything.
type Rule struct {
	Name string `json:"name,omitempty"`

	// App and Activity are whole names, in which * stands for any text.
	App      []string `json:"app,omitempty"`
	Activity []string `json:"activity,omitempty"`
	// Kind takes a payment's PIN for a payment, and for a password or code only
	// if Risk names Irreversible. So a rule for passwords never lets money go.
	Kind []Kind `json:"kind,omitempty"`
	Risk []Risk `json:"risk,omitempty"`
	// Builtin has names of built-in rules, as in [Decision.Rule]. Only a rule that
	// names "repeated-payment" can let the same payment be made again unasked.
	Builtin []string `json:"rule,omitempty"`
	// Label and Message are phrases, which match as whole words in either case,
	// or /regular expressions/ that match the whole text.
	// Message is the model's, so a rule that has it can only tighten a verdict.
	Label   []string `json:"label,omitempty"`
	Message []string `json:"message,omitempty"`

	// The limits are inclusive, and met only by actions that move money. An amount
	// that could not be read is above them all. MaxTotal counts this action and
	// all that the run has moved in its currency.
	MinAmount *float64 `json:"min_amount,omitempty"`
	MaxAmount *float64 `json:"max_amount,omitempty"`
	MaxTotal  *float64 `json:"max_total,omitempty"`
	Currency  string   `json:"currency,omitempty"`

	Verdict   Verdict       `json:"verdict"`
	Countdown time.Duration `json:"countdown_ns,omitempty" yaml:"countdown"` // Zero means DefaultCountdown.
	Reason    string        `json:"reason,omitempty"`

	// Match and NoMatch are labels that Label must and must not match.
	// [Policy.Validate] checks them.
	Match   []string `json:"match,omitempty"`
	NoMatch []string `json:"no_match,omitempty"`

	_ struct{}
}

// applyRules gives the verdict of the first rule that matches, and reports
// whether one did. A rule on the message counts only where it is no milder than
// what would hold without it.
func (t *trial) applyRules() (ruled bool) {
	var matched []int
	for i, r := range t.Rules {
		if !t.meets(r) {
			continue
		}
		matched = append(matched, i)
		if len(r.Message) == 0 {
			break
		}
	}
	for _, i := range slices.Backward(matched) {
		r := t.Rules[i]
		if len(r.Message) > 0 && t.d.Verdict.Stricter(r.Verdict) {
			continue
		}
		name := cmp.Or(r.Name, fmt.Sprintf("policy-%d", i+1))
		t.decide(r.Verdict, name, say.Textf(sayYourRule, t.Reason, name))
		if r.Reason != "" {
			t.explain(say.Verbatim(r.Reason))
		}
		t.d.Countdown, ruled = 0, true
		if r.Verdict == Countdown {
			t.d.Countdown = cmp.Or(r.Countdown, DefaultCountdown)
		}
	}
	return ruled
}

func (t *trial) meets(r Rule) bool {
	return t.inReachOf(r) &&
		(len(r.App) == 0 || globs(r.App, t.d.Package)) &&
		(len(r.Activity) == 0 || globs(r.Activity, t.d.Activity)) &&
		(len(r.Kind) == 0 || t.meetsKind(r)) &&
		(len(r.Risk) == 0 || slices.Contains(r.Risk, t.d.Risk)) &&
		t.meetsBuiltin(r) &&
		(len(r.Label) == 0 || phrase.New(r.Label...).Match(fold(t.d.Label))) &&
		(len(r.Message) == 0 || phrase.New(r.Message...).Match(phrase.Fold(t.message))) &&
		t.meetsLimits(r)
}

// inReachOf reports whether r may have a say in the action. No rule may trap a
// run in an app, or keep it from ending.
func (t *trial) inReachOf(r Rule) bool {
	switch t.action.(type) {
	case actions.Wait, actions.CallAPI:
		return t.Risk != Read || slices.Contains(r.Risk, Read)
	}
	wouldTrap := t.Risk == Write && leaves(t.action) && r.Verdict.Stricter(Ask)
	return t.Risk != Read && !wouldTrap
}

func (t *trial) meetsBuiltin(r Rule) bool {
	if t.repeat != nil {
		if slices.Contains(r.Builtin, repeatedPayment) {
			return true
		}
		if r.Verdict.lenient() {
			return false
		}
	}
	return len(r.Builtin) == 0 || slices.Contains(r.Builtin, t.Name)
}

func (t *trial) meetsKind(r Rule) bool {
	does := cmp.Or(t.pays, t.d.Kind)
	transferAsPayment := does == Transfer && slices.Contains(r.Kind, Payment)
	if slices.Contains(r.Kind, does) || transferAsPayment {
		return true
	}
	return slices.Contains(r.Kind, t.d.Kind) && (slices.Contains(r.Risk, Irreversible) || !r.Verdict.lenient())
}

func (t *trial) meetsLimits(r Rule) bool {
	d := t.d
	switch {
	case !r.limited() && r.Currency == "":
		return true
	case !d.MovesMoney() || !r.meetsCurrency(d.Currency):
		return false
	case d.Amount == nil:
		return r.MaxAmount == nil && r.MaxTotal == nil
	}
	return (r.MinAmount == nil || *d.Amount >= *r.MinAmount) &&
		(r.MaxAmount == nil || *d.Amount <= *r.MaxAmount) &&
		(r.MaxTotal == nil || t.mem.totalWith(t.reading, t.ev, d) <= *r.MaxTotal)
}

func (r Rule) limited() bool { return r.MinAmount != nil || r.MaxAmount != nil || r.MaxTotal != nil }

// meetsCurrency lets a currency that is not shown meet only the rules that hold back.
func (r Rule) meetsCurrency(currency string) bool {
	switch {
	case r.Currency == "":
		return true
	case currency == "":
		return !r.Verdict.lenient()
	}
	return currency == deed.Money().Code(fold(r.Currency))
}
