package secret

import "testing"

func TestCodeInMessage(t *testing.T) {
	for message, want := range map[string]string{
		"G-482913 is your Google verification code.":                        "482913",
		"Your code is 123-456. Call 95588 if this was not you.":             "123456",
		"<#> 4821 is your Shop login code. FA+9qCX9VSu":                     "4821",
		"OTP for Rs. 2500 on card ending 4821 is 771204, valid 10 minutes.": "771204",
		"Your code: 550912. 10 minutes left. @shop.example #550912":         "550912",
		"尾号4821转账2500元，验证码：８８９９２２，2026年有效，客服95588":                          "889922",
		"889922（动态验证码），请勿泄露。客服95588":                                        "889922",
		"Never share your code. Call 95588.":                                "",
		"Use code at 1234 or 5678":                                          "",
		"Your parcel 482913 has arrived.":                                   "",
		"Use promo code 2026 for 10% off":                                   "",
		"Never share a code. Call 400-820-8820":                             "",
	} {
		if got := CodeInMessage(message); got != want {
			t.Errorf("CodeInMessage(%q) = %q, want %q", message, got, want)
		}
	}
}
