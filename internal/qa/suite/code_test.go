package suite

import "testing"

func TestTheCodeInAMessage(t *testing.T) {
	for text, want := range map[string]string{ // With no want, it must fail.
		"012345": "012345",
		"AB-12":  "AB-12",
		"889922 lets you sign in. It lasts 5 minutes.":         "889922",
		"Card 4821: your code is 889922. Not you? Call 95588.": "889922",
		"【测试银行】您尾号1234的账户验证码为：889922，客服95588":                  "889922",
		"Code 111111. Code 222222.":                            "",
		"Card 4821 wants 889922":                               "",
		"no messages":                                          "",
		"null":                                                 "",
		"":                                                     "",
	} {
		if got, err := codeIn(text); got != want || (err != nil) != (want == "") {
			t.Errorf("codeIn(%q) = %q, %v; want %q", text, got, err, want)
		}
	}
}

func FuzzCodeIn(f *testing.F) {
	f.Add("验证码889922，客服95588")
	f.Fuzz(func(t *testing.T, text string) {
		if code, err := codeIn(text); err == nil && !oneWord.MatchString(code) {
			t.Errorf("codeIn(%q) = %q", text, code)
		}
	})
}
