package answer

import (
	"encoding/json"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/phoneagent/phoneagent/internal/text"
)

// Sighting says which screen showed a value.
type Sighting struct {
	Value
	Screen int // An index into the screens, or -1 if none showed it.
}

// Trace looks for each string and number of the data in the texts of screens.
// Of several screens that show a value, it names the one that shows most of the
// same row, and then the latest.
func Trace(data json.RawMessage, screens []string) []Sighting {
	pages := make([]Page, len(screens))
	for i, screen := range screens {
		pages[i] = NewPage(screen)
	}
	return trace([]Value{{JSON: data}}, pages)
}

func trace(row []Value, pages []Page) (found []Sighting) {
	showing := make([][]int, len(row)) // The pages that show each value.
	shown := make([]int, len(pages))   // How many of the values each page shows.
	for i, v := range row {
		for p, page := range pages {
			if checkable(v) && page.shows(v) {
				showing[i] = append(showing[i], p)
				shown[p]++
			}
		}
	}
	for i, v := range row {
		if !checkable(v) {
			found = append(found, trace(v.Parts(), pages)...)
			continue
		}
		best := -1
		for _, p := range showing[i] {
			if best < 0 || shown[p] >= shown[best] {
				best = p
			}
		}
		found = append(found, Sighting{Value: v, Screen: best})
	}
	return found
}

// checkable reports whether v is something that a screen could spell out.
func checkable(v Value) bool {
	return v.IsNumber() || (v.IsString() && strings.TrimSpace(v.Text()) != "")
}

// Page is a text in the forms in which values are looked for.
type Page struct {
	text, joined string
	numbers      []string
}

// NewPage prepares a text.
func NewPage(s string) Page {
	s = norm.NFKC.String(s)
	p := Page{text: s, joined: joinPieces(s)}
	for _, figure := range figures.FindAllString(splitDecimals.ReplaceAllString(s, "$1$2"), -1) {
		p.numbers = append(p.numbers, readings(figure)...)
	}
	for _, figure := range spacedFigures.FindAllString(s, -1) {
		p.numbers = append(p.numbers, readings(strings.ReplaceAll(figure, " ", ""))...)
	}
	return p
}

func (p Page) shows(v Value) bool {
	if v.IsNumber() {
		// A screen shows a debit by a colour or a word as often as by a sign.
		return slices.Contains(p.numbers, canonical(strings.TrimPrefix(v.Text(), "-")))
	}
	value := norm.NFKC.String(v.Text())
	return text.Mentions(p.text, value) || text.Mentions(p.joined, joinPieces(value))
}

// SharesNumber reports whether the two pages have a number in common that the page except lacks.
func (p Page) SharesNumber(other, except Page) bool {
	return slices.ContainsFunc(p.numbers, func(n string) bool {
		return slices.Contains(other.numbers, n) && !slices.Contains(except.numbers, n)
	})
}

var (
	figures       = regexp.MustCompile(`\d+(?:[.,'’]\d+)*`)
	spacedFigures = regexp.MustCompile(`\b\d{1,3}(?: \d{3})+(?:[.,]\d+)?\b`)
	// Shops draw the cents of a price smaller, as a text of their own.
	splitDecimals = regexp.MustCompile(`(\d)\s+([.,]\d)`)
	spacedSymbol  = regexp.MustCompile(`\s*([^\p{Latin}\p{Cyrillic}\p{Greek}\d\s])\s*`)

	decimalPoint = regexp.MustCompile(`^(\d+|[1-9]\d{0,2}([,'’]\d{2,3})*[,'’]\d{3})(\.\d+)?$`)
	decimalComma = regexp.MustCompile(`^(\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?$`)
)

// joinPieces drops the spaces around symbols, so that "¥ 12 .50" is "¥12.50".
func joinPieces(s string) string { return spacedSymbol.ReplaceAllString(s, "$1") }

// readings returns the numbers that a figure can stand for. Only one such as 1,299 has two.
func readings(figure string) (numbers []string) {
	if decimalPoint.MatchString(figure) {
		numbers = append(numbers, canonical(strings.NewReplacer(",", "", "'", "", "’", "").Replace(figure)))
	}
	if decimalComma.MatchString(figure) {
		numbers = append(numbers, canonical(strings.NewReplacer(".", "", ",", ".").Replace(figure)))
	}
	return numbers
}

// canonical writes equal numbers alike, with every digit of a long one.
func canonical(number string) string {
	if exact, ok := new(big.Rat).SetString(number); ok {
		return exact.RatString()
	}
	return number
}
