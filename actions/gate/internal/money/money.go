// Package money reads amounts as screens write them: ¥1,234.50, 1.234,50 €,
// 50元, 1.2万, Rp147.700.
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

	"github.com/phoneagent/phoneagent/actions/gate/internal/phrase"
)

// Unknown is the code for money whose worth is not known: an app's own coins, or
// a name that two languages give to different currencies.
const Unknown = "XXX"

// Amount is a number in a text.
type Amount struct {
	Value      float64
	Currency   string // An ISO 4217 code, or empty if the text gives none.
	Start, End int    // Its bytes in the text, with its currency.

	Ambiguous bool // It can be read in two ways, as 1.234 can.
	Signed    bool // It has a + or a -, as in a statement.
	Precise   bool // It has cents or a multiplier, so it is hardly a count.
}

// Notation is one language's way of writing money.
type Notation struct {
	// Currencies gives the ISO code for each of the language's own words and marks.
	Currencies map[string]string
	// Multipliers gives the factor for each word that may follow a number.
	Multipliers map[string]float64
	// Dotted has the codes of the currencies in which a dot before three digits marks thousands.
	Dotted []string
}

// signs are the ways to write a currency that belong to no language.
var signs = Notation{Currencies: map[string]string{
	"hk$": "HKD", "nt$": "TWD", "us$": "USD", "ca$": "CAD", "au$": "AUD", "a$": "AUD", "c$": "CAD", "s$": "SGD",
	"r$": "BRL", "jp¥": "JPY", "cn¥": "CNY", "$": "USD", "¥": "CNY", "€": "EUR", "£": "GBP", "₹": "INR",
	"₩": "KRW", "₽": "RUB", "₱": "PHP", "฿": "THB", "円": "JPY", "rs.": "INR", "rs": "INR", "rm": "MYR",
	"rmb": "CNY", "cny": "CNY", "usd": "USD", "eur": "EUR", "gbp": "GBP", "hkd": "HKD", "twd": "TWD", "jpy": "JPY",
	"sgd": "SGD", "aud": "AUD", "cad": "CAD", "chf": "CHF", "inr": "INR",
	"₫": "VND", "₪": "ILS", "₺": "TRY", "₴": "UAH", "₸": "KZT", "₦": "NGN", "aed": "AED", "brl": "BRL",
	"czk": "CZK", "dkk": "DKK", "egp": "EGP", "idr": "IDR", "ils": "ILS", "irr": "IRR", "krw": "KRW", "mxn": "MXN",
	"nok": "NOK", "pln": "PLN", "rub": "RUB", "sar": "SAR", "sek": "SEK", "thb": "THB", "uah": "UAH", "vnd": "VND",
}}

// Reader finds amounts in the notations that it was made with.
type Reader struct {
	marks       []mark // The longest come first.
	multipliers []mark
	dotted      []string
}

type mark struct {
	text, code string
	times      float64
}

// NewReader returns a reader of the given notations, and of the signs that all languages share.
func NewReader(notations ...Notation) *Reader {
	r := &Reader{}
	codes := map[string]string{}
	for _, n := range append(notations, signs) {
		for text, code := range n.Currencies {
			text = phrase.Fold(text)
			if earlier, taken := codes[text]; taken && earlier != code {
				code = Unknown
			}
			codes[text] = code
		}
		for text, times := range n.Multipliers {
			r.multipliers = append(r.multipliers, mark{text: phrase.Fold(text), times: times})
		}
		r.dotted = append(r.dotted, n.Dotted...)
	}
	for text, code := range codes {
		r.marks = append(r.marks, mark{text: text, code: code})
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

// Find returns each number in text, which must have been through [phrase.Fold].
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
	a.readPrefix(text[floor:start], r.marks)
	a.readSuffix(text, r.marks)
	if times == 1 && slices.Contains(r.dotted, a.Currency) {
		number = withoutLoneDot(number)
	}
	value, decimals, ok := parse(number, a.Currency)
	a.Value, a.Precise = math.Round(value*times*1e4)/1e4, decimals == 2 || times > 1
	// In 1万5 and 1만 5천 the number goes on, with a multiplier of its own.
	rest := text[a.End:]
	if times > 1 && a.Currency == "" {
		rest = strings.TrimPrefix(rest, " ")
	}
	a.Ambiguous = !ok || unicode.IsDigit(firstRune(rest))
	return a
}

// readPrefix takes a currency and a sign from the end of what comes before the number.
func (a *Amount) readPrefix(before string, marks []mark) {
	floor := a.Start - len(before)
	before = strings.TrimRight(before, " \t")
	a.Signed = endsInSign(before)
	before = strings.TrimRight(before, "+-")
	for _, m := range marks {
		rest, ok := strings.CutSuffix(before, m.text)
		if !ok {
			continue
		}
		// Korean joins endings to a word but nothing to its start: 회원 is no 원.
		last, _ := utf8.DecodeLastRuneInString(rest)
		first := firstRune(m.text)
		korean := unicode.Is(unicode.Hangul, last) && unicode.Is(unicode.Hangul, first)
		if !korean && !oneWord(last, first) {
			a.Currency, a.Start = m.code, floor+len(rest)
			a.Signed = a.Signed || endsInSign(rest)
			return
		}
	}
}

func endsInSign(s string) bool { return strings.HasSuffix(s, "-") || strings.HasSuffix(s, "+") }

// readSuffix takes a currency after the number, unless it opens the next one.
func (a *Amount) readSuffix(text string, marks []mark) {
	for _, m := range marks {
		end, ok := follows(text, a.End, m.text)
		if !ok {
			continue
		}
		rest := strings.TrimLeft(text[end:], " ")
		opensNext := unicode.IsDigit(firstRune(rest)) && !unicode.In(firstRune(m.text), unicode.Han, unicode.Hangul)
		if !opensNext {
			a.End = end
			if a.Currency == "" || isSpaced(firstRune(m.text)) { // As in "$5 CAD".
				a.Currency = m.code
			}
		}
		return
	}
}

// follows reports whether word comes next in text, and where it ends.
func follows(text string, at int, word string) (end int, ok bool) {
	rest := text[at:]
	if len(word) > 1 || !isSpaced(firstRune(word)) {
		rest = strings.TrimLeft(rest, " \t")
	}
	after, ok := strings.CutPrefix(rest, word)
	return len(text) - len(after), ok && !oneWord(firstRune(word), firstRune(after))
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

// oneWord reports whether two characters belong to one word if nothing is between them.
func oneWord(a, b rune) bool { return isSpaced(a) && isSpaced(b) }

// isSpaced reports whether r is a letter of a script in which a space or a stop ends each word.
func isSpaced(r rune) bool {
	const firstThai = 0xe00
	inWord := unicode.IsLetter(r) || unicode.IsMark(r)
	return inWord && (r < firstThai || unicode.Is(unicode.Latin, r))
}

// withoutLoneDot turns 147.700 into 147700, and leaves any other number as it is.
func withoutLoneDot(number string) string {
	whole, rest, _ := strings.Cut(number, ".")
	if len(whole) <= 3 && whole != "0" && len(rest) == 3 && !strings.ContainsAny(rest, ".,'") {
		return whole + rest
	}
	return number
}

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
	badGroup := len(groups) > 1 && len(groups[len(groups)-1]) != 3
	badFraction := len(fraction) > 2 && whole != "0"
	if badGroup || badFraction {
		return 0, 0, false
	}
	value, err := strconv.ParseFloat(strings.Join(groups, "")+"."+fraction, 64)
	if err != nil || value > 1e15 {
		return 0, 0, false
	}
	return value, len(fraction), true
}
