package phone

import "testing"

func TestSameEntry(t *testing.T) {
	for _, tt := range []struct {
		typed, shown string
		same         bool
	}{
		{"8", "108", false}, {"8", "0.08", false}, {"8", "-8", false}, {"8", "", false},
		{"1250", "12.50", false}, {"1.5", "15", false}, {"0012", "12", false},
		{"tea", "old wordtea", false}, {"green tea", "green te", false}, {"😀", "", false},
		{"5550123", "+1 999 555 0123", false},

		{"8", "¥8.00", true}, {"8", "8元", true}, {"1000", "USD 1,000.00", true}, {".5", "0.50", true},
		{"1234.5", "1.234,50\u00a0€", true}, {"25121990", "25.12.1990", true}, {"1225", "12/25", true},
		{"4111111111111111", "4111 1111 1111 1111", true}, {"4111111111111111", "•••• 1111", true},
		{"2025550123", "(202) 555-0123", true}, {"07700900123", "+44 7700 900123", true},
		{"sw1a1aa", "SW1A 1AA", true}, {"😀", "😀", true},
	} {
		if got := sameEntry(tt.typed, tt.shown); got != tt.same {
			t.Errorf("sameEntry(%q, %q) = %t", tt.typed, tt.shown, got)
		}
	}
}
