// Package money reads amounts as screens write them: ¥1,234.50, 1.234,50 €,
// 50元, 1.2万.
package money

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Amount is a number in a text.
type Amount struct {
	Value      float64
	Currency   string // An ISO 4217 code, or empty if the text gives none.
	Start, End int    // Its bytes in the text, with its currency.

	Ambiguous bool // It can be read in two ways, as 1.234 can.
	Signed    bool // It has a + or a -, as in a statement.
	Precise   bool // It has cents or a multiplier, so it is hardly a count.
}

// Notation is one language's way of writing money. Its keys are in lower case.
type Notation struct {
	// Currencies gives the ISO code for each of the language's own words and marks.
	Currencies map[string]string
	// Multipliers gives the factor for each word that may follow a number.
	Multipliers map[string]float64
}

// signs are the ways to write a currency that belong to no language.
var signs = Notation{Currencies: map[string]string{
	"hk$": "HKD", "nt$": "TWD", "us$": "USD", "ca$": "CAD", "au$": "AUD", "a$": "AUD", "c$": "CAD", "s$": "SGD",
	"r$": "BRL", "jp¥": "JPY", "cn¥": "CNY", "$": "USD", "¥": "CNY", "€": "EUR", "£": "GBP", "₹": "INR",
	"₩": "KRW", "₽": "RUB", "₱": "PHP", "฿": "THB", "円": "JPY", "rs.": "INR", "rs": "INR", "rm": "MYR",
	"rmb": "CNY", "cny": "CNY", "usd": "USD", "eur": "EUR", "gbp": "GBP", "hkd": "HKD", "twd": "TWD", "jpy": "JPY",
	"sgd": "SGD", "aud": "AUD", "cad": "CAD", "chf": "CHF", "inr": "INR",
}}

// Reader finds amounts in the notations that it was made with.
type Reader struct {
	marks       []mark // The longest come first.
	multipliers []mark
}

type mark struct {
	text, code string
	times      float64
}

// NewReader returns a reader of the given notations, and of the signs that all languages share.
func NewReader(notations ...Notation) *Reader {
	r := &Reader{}
	for _, n := range append(notations, signs) {
		for text, code := range n.Currencies {
			r.marks = append(r.marks, mark{text: text, code: code})
		}
		for text, times := range n.Multipliers {
			r.multipliers = append(r.multipliers, mark{text: text, times: times})
		}
	}
	longestFirst := func(a, b mark) int { return cmp.Or(len(b.text)-len(a.text), cmp.Compare(a.code, b.code)) }
	slices.SortFunc(r.marks, longestFirst)
	slices.SortFunc(r.multipliers, longestFirst)
	return r
}

var digits = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\d{1,3}(?: \d{3})+(?:[.,]\d+)?\b|\d+(?:[.,']\d+)*)`)
})

// Code returns the ISO code for a currency's sign, name or code in lower case,
// or "" if [Reader.Find] never gives that currency.
func (r *Reader) Code(mark string) string {
	for _, m := range r.marks {
		if m.text == mark || m.code == strings.ToUpper(mark) {
			return m.code
		}
	}
	return ""
}

// Find returns each number in text, which must be in lower case and half width.
func (r *Reader) Find(text string) []Amount {
	var found []Amount
	for at := 0; ; {
		i := strings.IndexAny(text[at:], "0123456789")
		if i < 0 {
			return found
		}
		a := r.read(text, at, at+i)
		found, at = append(found, a), a.End
	}
}

// read reads the number that begins at start, looking back as far as floor.
func (r *Reader) read(text string, floor, start int) Amount {
	number := digits().FindString(text[start:])
	a := Amount{Start: start, End: start + len(number)}
	times := 1.0
	for _, m := range r.multipliers {
		if end, ok := follows(text, a.End, m.text); ok {
			a.End, times = end, m.times
			break
		}
	}
	before := strings.TrimRight(text[floor:start], " \t")
	a.Signed = strings.HasSuffix(before, "-") || strings.HasSuffix(before, "+")
	before = strings.TrimRight(before, "+-")
	for _, m := range r.marks {
		if rest, ok := strings.CutSuffix(before, m.text); ok && (!isLetter(m.text, 0) || !isLetter(rest, len(rest)-1)) {
			a.Currency, a.Start = m.code, floor+len(rest)
			a.Signed = a.Signed || strings.HasSuffix(rest, "-") || strings.HasSuffix(rest, "+")
			break
		}
	}
	a.readSuffix(text, r.marks)
	value, decimals, ok := parse(number, a.Currency)
	a.Value, a.Precise = math.Round(value*times*1e4)/1e4, decimals == 2 || times > 1
	// In 1万5 the last digit has a multiplier of its own.
	next, _ := utf8.DecodeRuneInString(text[a.End:])
	a.Ambiguous = !ok || unicode.IsDigit(next)
	return a
}

// readSuffix takes a currency after the number, unless it opens the next one.
func (a *Amount) readSuffix(text string, marks []mark) {
	for _, m := range marks {
		end, ok := follows(text, a.End, m.text)
		if !ok {
			continue
		}
		rest := strings.TrimLeft(text[end:], " ")
		opensNext := rest != "" && rest[0] >= '0' && rest[0] <= '9' && !unicode.Is(unicode.Han, []rune(m.text)[0])
		if !opensNext {
			a.End = end
			if a.Currency == "" || isLetter(m.text, 0) { // As in "$5 CAD".
				a.Currency = m.code
			}
		}
		return
	}
}

// follows reports whether word comes next in text, and where it ends.
func follows(text string, at int, word string) (end int, ok bool) {
	rest := text[at:]
	if len(word) > 1 || !isLetter(word, 0) {
		rest = strings.TrimLeft(rest, " \t")
	}
	end = len(text) - len(rest) + len(word)
	return end, strings.HasPrefix(rest, word) && (!isLetter(word, 0) || !isLetter(text, end))
}

func isLetter(s string, i int) bool { return i >= 0 && i < len(s) && s[i] >= 'a' && s[i] <= 'z' }

// parse tells the decimal mark from the marks between thousands.
func parse(number, currency string) (value float64, decimals int, ok bool) {
	whole, fraction := number, ""
	if i := strings.LastIndexAny(number, ".,"); i >= 0 && strings.Count(number, number[i:i+1]) == 1 {
		whole, fraction = number[:i], number[i+1:]
		if len(fraction) == 3 && len(whole) <= 3 && whole != "0" {
			if number[i] == '.' || currency == "EUR" {
				return 0, 0, false
			}
			whole, fraction = number, ""
		}
	}
	groups := strings.FieldsFunc(whole, func(r rune) bool { return r < '0' || r > '9' })
	if len(groups) > 1 && len(groups[len(groups)-1]) != 3 || len(fraction) > 2 && whole != "0" {
		return 0, 0, false
	}
	value, err := strconv.ParseFloat(strings.Join(groups, "")+"."+fraction, 64)
	if err != nil || value > 1e15 {
		return 0, 0, false
	}
	return value, len(fraction), true
}
