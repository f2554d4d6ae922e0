package phrase

import "testing"

func TestMatch(t *testing.T) {
	for _, tt := range []struct {
		phrase, text string
		want         bool
	}{
		{"pay", "PAY now", true},
		{"pay", "Payload, then pay", true},
		{"pay", "Repay", false},
		{"pay now", "Ｐａｙ\u00a0\u200b now", true},
		{"确认转账", "確 認 轉 帳", true},
		{"刪除", "删除照片", true},
		{"don't", "Don’t", true},
		{"Pay ($5)", "pay ($5)", true},
		{"/Pay|轉帳/", "转账", true},
		{"/pay|send/", "pay now", false},
	} {
		if got := New(tt.phrase).Match(Fold(tt.text)); got != tt.want {
			t.Errorf("%q in %q: got %v", tt.phrase, tt.text, got)
		}
	}
}

func TestBadPhrases(t *testing.T) {
	for _, phrase := range []string{"", " ", "/(/"} {
		if s := New(phrase); s.Err() == nil || s.Match("a") {
			t.Errorf("%q is accepted", phrase)
		}
	}
}

func TestABadPatternIsQuotedAsWritten(t *testing.T) {
	const want = "error parsing regexp: missing closing ): `(`"
	if err := New("/(/").Err(); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestIdentifier(t *testing.T) {
	if got := Identifier("btn_payNow2"); got != "btn pay now" {
		t.Errorf("got %q", got)
	}
}
