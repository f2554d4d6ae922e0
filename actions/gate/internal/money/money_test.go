package money

import (
	"fmt"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/actions/gate/internal/phrase"
)

var reader = NewReader(Notation{
	Currencies:  map[string]string{"元": "CNY", "块": "CNY", "美元": "USD", "港币": "HKD", "dollars": "USD"},
	Multipliers: map[string]float64{"万": 1e4, "千万": 1e7, "千": 1e3, "k": 1e3, "m": 1e6, "million": 1e6},
}, Notation{
	Currencies:  map[string]string{"rp": "IDR", "đ": "VND", "руб": "RUB", "원": "KRW", "ريال": "SAR"},
	Multipliers: map[string]float64{"jt": 1e6, "만": 1e4, "천": 1e3},
	Dotted:      []string{"IDR", "VND"},
}, Notation{
	Currencies: map[string]string{"ریال": "IRR"},
})

func TestFind(t *testing.T) {
	for text, want := range map[string]string{
		"¥1,234.50":        "1234.5 CNY",
		"1.234,50 €":       "1234.5 EUR",
		"1 234,50 €":       "1234.5 EUR",
		"chf 1'234.50":     "1234.5 CHF",
		"₹1,23,456":        "123456 INR",
		"50元":              "50 CNY",
		"50美元":             "50 USD",
		"1.2万":             "12000",
		"3千万元":             "3e+07 CNY",
		"nt$1,290":         "1290 TWD",
		"$5 cad":           "5 CAD",
		"$2k":              "2000 USD",
		"$5 more":          "5 USD",
		"2 hours 5":        "2; 5",
		"$16.00 $3.79":     "16 USD; 3.79 USD",
		"x2 ¥25":           "2; 25 CNY",
		"-$50.00, ¥-5":     "signed 50 USD; signed 5 CNY",
		"$1.234":           "ambiguous",
		"1,234 €":          "ambiguous",
		"1万5":              "ambiguous; 5",
		"12.01.2025":       "ambiguous",
		"$1,2345":          "ambiguous",
		"no number at all": "",
		"Rp147.700":        "147700 IDR",
		"Rp1,5 jt":         "1.5e+06 IDR",
		"Rp1.250 jt":       "ambiguous",
		"150.000 ₫":        "150000 VND",
		"1.150.000đ":       "1.15e+06 VND",
		"2 đêm":            "2",
		"1 290 руб.":       "1290 RUB",
		"2 рубашки":        "2",
		"12,000円":          "12000 JPY",
		"5,000원을":          "5000 KRW",
		"회원 5":             "5",
		"1만 5천원":           "ambiguous; 5000 KRW",
		"٥٠ ريال":          "50 XXX",
	} {
		var got []string
		for _, a := range reader.Find(phrase.Fold(text)) {
			s := strings.TrimSpace(fmt.Sprint(a.Value, " ", a.Currency))
			if a.Ambiguous {
				s = "ambiguous"
			} else if a.Signed {
				s = "signed " + s
			}
			got = append(got, s)
		}
		if got := strings.Join(got, "; "); got != want {
			t.Errorf("Find(%q) = %s, want %s", text, got, want)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add("-¥1,234.50 1.2万 5 usd")
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for _, a := range reader.Find(text) {
			if a.Start < end || a.End <= a.Start || a.End > len(text) || a.Value < 0 {
				t.Fatalf("%+v after byte %d", a, end)
			}
			end = a.End
		}
	})
}
