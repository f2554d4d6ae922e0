package suite

import (
	"cmp"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/prompts"
)

// numberCheck compares a number on the screen with sums, such as "{{before}} - 12.50".
// The arithmetic is exact.
type numberCheck struct {
	ID      string `yaml:"id"`
	Pattern string `yaml:"pattern"`
	// Decimal is the mark before the fraction, on the screen and in variables. The default is a point.
	Decimal string `yaml:"decimal"`

	Equals  string `yaml:"equals"`
	Above   string `yaml:"above"`
	Below   string `yaml:"below"`
	AtLeast string `yaml:"at_least"`
	AtMost  string `yaml:"at_most"`

	// vars stay apart from the sums, so that a value is always one number.
	vars flow.Vars
}

// comparison holds if comparing the screen's number with sum gives one of orders.
type comparison struct {
	sign, sum string
	orders    []int
}

func (n numberCheck) comparisons() []comparison {
	return slices.DeleteFunc([]comparison{
		{"=", n.Equals, []int{0}}, {">", n.Above, []int{1}}, {"<", n.Below, []int{-1}},
		{"≥", n.AtLeast, []int{0, 1}}, {"≤", n.AtMost, []int{-1, 0}},
	}, func(c comparison) bool { return c.sum == "" })
}

func (n numberCheck) source() reading { return reading{n.ID, n.Pattern}.bind(n.vars) }

// texts returns the parts that may hold variables.
func (n numberCheck) texts() []string {
	return []string{n.ID, n.Pattern, n.Equals, n.Above, n.Below, n.AtLeast, n.AtMost}
}

func (n numberCheck) In(l prompts.Lang) string {
	var parts []string
	for _, c := range n.comparisons() {
		parts = append(parts, c.sign+" "+n.vars.Expand(c.sum))
	}
	return n.source().String() + " " + series("limits::%s and %s", parts).In(l)
}

func (n numberCheck) validate() error {
	if !slices.Contains([]string{"", ".", ","}, n.Decimal) {
		return say.Errorf(`"decimal" is "." or ","`)
	}
	if len(n.comparisons()) == 0 {
		return say.Errorf("the number is compared with nothing: add equals, above, below, at_least or at_most")
	}
	for _, c := range n.comparisons() {
		if _, err := n.add(c.sum); err != nil {
			return err
		}
	}
	return n.source().validate()
}

// holds returns why the screen fails n, or nil.
func (n numberCheck) holds(s screen) error {
	shown, err := s.read(n.source())
	if err != nil {
		return err
	}
	got, err := parseNumber(shown, n.Decimal)
	if err != nil {
		return err
	}
	for _, c := range n.comparisons() {
		want, err := n.add(c.sum)
		if err != nil {
			return err
		}
		if !slices.Contains(c.orders, got.Cmp(want)) {
			digits, _ := want.FloatPrec()
			return say.Errorf("it is %q, and should be %s %s", shown, c.sign, want.FloatString(digits))
		}
	}
	return nil
}

// term is a signed variable or plain number at the start of a sum.
var term = regexp.MustCompile(`^\s*([+-]?)\s*(?:(\{\{[^{}]*\}\})|(\d+(?:\.\d+)?))\s*`)

// add works out a sum.
func (n numberCheck) add(sum string) (*big.Rat, error) {
	total := new(big.Rat)
	for rest := sum; rest != ""; {
		match := term.FindStringSubmatch(rest)
		if match == nil || (match[1] == "" && rest != sum) {
			return nil, say.Errorf(
				`%q is not a sum: join variables and plain numbers by + and -, as in "{{a}} - 1200.50"`,
				sum)
		}
		sign, variable, literal := match[1], match[2], match[3]
		value, err := parseNumber(literal, ".")
		if variable != "" {
			value, err = parseNumber(n.vars.Expand(variable), n.Decimal)
		}
		if err != nil {
			return nil, err
		}
		if sign == "-" {
			value.Neg(value)
		}
		total.Add(total, value)
		rest = rest[len(match[0]):]
	}
	return total, nil
}

var (
	numeral = regexp.MustCompile(`(?:\B[.,])?\d+(?:[.,'’ ]\d+)*`)
	// wellGrouped takes groups of three digits, or India's of two and then three.
	wellGrouped = regexp.MustCompile(`^(\d*|[1-9]\d{0,2}(_\d{3})+|[1-9]\d?(_\d\d)+_\d{3})(\.\d+)?$`)
	// A minus may stand before the currency or after it. A dash between spaces is no minus.
	minusBefore = regexp.MustCompile(`(^[-−–] ?|[ :\p{Sc}\p{Han}A-Z][-−–])([A-Z]{0,3}\p{Sc}? ?)$`)
	minusAfter  = regexp.MustCompile(`^(-$| ?DR$)`)
	multiplier  = regexp.MustCompile(`^ ?([万萬亿億千]|([kKMB]|bn|million|billion|lakh|crore)\b)`)
)

// parseNumber reads the one number in a text such as "-¥12,800.00". A mark that
// could only be right under the other decimal mark is an error, not a guess.
func parseNumber(written, decimal string) (*big.Rat, error) {
	plain := strings.TrimSpace(norm.NFKC.String(written))
	written = text.Clip(written, 80)
	found := numeral.FindAllStringIndex(plain, -1)
	if len(found) != 1 {
		return nil, say.Errorf("%q holds %d numbers, and one is needed", written, len(found))
	}
	before, digits, after := plain[:found[0][0]], plain[found[0][0]:found[0][1]], plain[found[0][1]:]
	if multiplier.MatchString(after) {
		return nil, say.Errorf("%q is abbreviated: pick its digits with a pattern", written)
	}
	decimal = cmp.Or(decimal, ".")
	digits = strings.NewReplacer(decimal, ".", ".", "_", ",", "_", "'", "_", "’", "_", " ", "_").Replace(digits)
	value, ok := new(big.Rat).SetString(strings.ReplaceAll(digits, "_", ""))
	if !ok || !wellGrouped.MatchString(digits) {
		return nil, say.Errorf(`%q is not a number with %q before its fraction: set the check's "decimal"`,
			written, decimal)
	}
	inBrackets := strings.HasPrefix(before, "(") && strings.HasSuffix(after, ")")
	if inBrackets || minusBefore.MatchString(before) || minusAfter.MatchString(after) {
		value.Neg(value)
	}
	return value, nil
}
