package secret

import (
	"regexp"
	"slices"

	"golang.org/x/text/width"

	"github.com/phoneagent/phoneagent/internal/text"
)

// usualCodeLength is the only length at which a number that stands apart from the word "code" is taken for one.
const usualCodeLength = 6

const codeName = `(?:\b(?:code|otp|passcode|one.time (?:password|pin))\b|` +
	`[验驗][证證][码碼]|校[验驗][码碼]|[动動][态態]密?[码碼]|短信[码碼])`

var (
	namesCode = text.Pattern(`(?i)` + codeName)
	// otherCode matches the codes that no message brings, or that verify nothing.
	otherCode = text.Pattern(`(?i)captcha|authenticator|e-?mail|[图圖][形片]|[邮郵]箱|` +
		`\b(?:qr|bar|zip|post|postal|area|country|sort|promo|coupon|discount|referral|pick.?up) ?code`)
	// figure matches a number with all that may make it a sum, a date or a card's ending.
	figure = text.Pattern(`(?i)(?:[¥$€£₹*#]|\b(?:rs\.?|inr|usd|cny|rmb|eur|ending(?: in| with)?|x+)|` +
		`尾[号號][为是]?)? ?\d+(?:,\d{3}\b|[.:/-]\d+|\*+\d+| \d{3,4}\b)*(?: ?[元年])?`)
	codeDigits = regexp.MustCompile(`^ ?(?:(\d{4,8})|(\d{3})[ -](\d{3}))$`)
	// A code stands right after its name, or right before it.
	nameBefore = text.Pattern(`(?i)` + codeName + `(?: is|[为為是])?[:\s(\[【]*$`)
	nameAfter  = text.Pattern(`(?i)^(?: is | ?[(是为])[^\d.,。]{0,40}` + codeName)
)

// AsksForMessageCode reports whether a request is for a code that a text message may bring.
func AsksForMessageCode(request string) bool {
	return namesCode().MatchString(request) && !otherCode().MatchString(request)
}

// CodeInMessage returns the one-time code of 4 to 8 digits in a text message. It
// returns "" if there is none, or if it is not clear which number is the code.
func CodeInMessage(message string) string {
	message = width.Fold.String(message)
	if !AsksForMessageCode(message) {
		return ""
	}
	var named, others []string
	for _, span := range figure().FindAllStringIndex(message, -1) {
		m := codeDigits.FindStringSubmatch(message[span[0]:span[1]])
		if m == nil {
			continue
		}
		code := m[1] + m[2] + m[3]
		if nameBefore().MatchString(message[:span[0]]) || nameAfter().MatchString(message[span[1]:]) {
			named = append(named, code)
		} else if len(code) == usualCodeLength {
			others = append(others, code)
		}
	}
	if len(named) == 0 {
		named = others
	}
	named = slices.Compact(named)
	if len(named) != 1 {
		return ""
	}
	return named[0]
}

// Withhold masks a value from everyone, the model too, and gives it no name to be typed by.
func (v *Vault) Withhold(value string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.add(value, Hidden, ForModel)
	v.exposure.lasting = true
}
