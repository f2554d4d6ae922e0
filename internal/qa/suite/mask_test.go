package suite

import "testing"

func TestASecretIsMaskedInAnyCaseAndWithoutItsLineEnding(t *testing.T) {
	got := newMasker(map[string]string{"A": "tulip.42\r"})("TULIP.42, tulip.42 and tulip-42")
	if want := "***, *** and tulip-42"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
