package suite

import "testing"

func TestANumberIsReadExactlyOrNotAtAll(t *testing.T) {
	for _, tt := range []struct{ written, decimal, want string }{
		{"¥12,800.00", "", "12800.00"},
		{"-¥86.40", "", "-86.40"},
		{"Balance: −$5", "", "-5.00"},
		{"$-5", "", "-5.00"},
		{"余额-5元", "", "-5.00"},
		{"(1,200.50)", "", "-1200.50"},
		{"12.50 DR", "", "-12.50"},
		{"Savings - $5", "", "5.00"},
		{"Inbox (3)", "", "3.00"},
		{"$.50", "", "0.50"},
		{"Rs.500", "", "500.00"},
		{"₹1,23,456.70", "", "123456.70"},
		{"CHF 1’234.50", "", "1234.50"},
		{"１２．５", "", "12.50"},
		{"010", "", "10.00"},
		{"1\u202f234,56 €", ",", "1234.56"},
		{"1.234,56", ",", "1234.56"},
		{"1.234,56", "", ""},
		{"12,50", "", ""},
		{"0,125", "", ""},
		{"12.50", ",", ""},
		{"1.2万", "", ""},
		{"$3K", "", ""},
		{"3 of 5", "", ""},
		{"none", "", ""},
	} {
		var got string
		if value, err := parseNumber(tt.written, tt.decimal); err == nil {
			got = value.FloatString(2)
		}
		if got != tt.want {
			t.Errorf("%q with the mark %q is %q, want %q", tt.written, tt.decimal, got, tt.want)
		}
	}
}
