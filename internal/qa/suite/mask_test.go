package suite

import "testing"

func TestASecretIsMaskedInAnyCaseAndWithoutItsLineEnding(t *testing.T) {
	got := newMasker(map[string]string{"A": "tulip.42\r"})("TULIP.42, tulip.42 and tulip-42")
	if want := "***, *** and tulip-42"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestASecretIsMaskedInALoggedRequest(t *testing.T) {
	hide := newMasker(map[string]string{"password": `p@ss "1"`, "card": "6222000013570042"}, "6222")
	for logged, want := range map[string]string{
		`user=ann&password=p%40ss+%221%22`: `user=ann&password=***`,
		`GET /in?p=p%40ss%20%221%22`:       `GET /in?p=***`,
		`{"password":"p@ss \"1\""}`:        `{"password":"***"}`,
		`card 6222 0000 1357 0042`:         `card ***`,
	} {
		if got := hide(logged); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
