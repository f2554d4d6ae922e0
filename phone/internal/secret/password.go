package secret

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const codeWords = `\b(?:pass(?:word|code|phrase)|pwd|pin(?: code)?|otp|cvv|(?:verification|verified|security|sms|one-time|login|access)[ _]code)|` +
	`密[码碼]|口令|[验驗][证證][码碼]|校[验驗][码碼]|[动動][态態][码碼]`

var (
	codeWord = regexp.MustCompile(`(?i)` + codeWords)
	// namedValue matches such a word, what links it to a value, and the value.
	namedValue = regexp.MustCompile(`(?i)(` + codeWords + `)` +
		`((?: (?:for|of)(?: \S+){1,3}?(?: is\b|:))?(?:\s*(?:[:：=,，]|\bis\b|\bto\b|\bas\b|是|为|為|改成|改为|设为|设置为|输入|輸入|填))*)\s*` +
		`(?:["“「'‘]([^"”」'’\n]{1,64})["”」'’]|([!-~]{1,64}))`)
	codeShape = regexp.MustCompile(`\b[0-9A-Za-z]{4,10}\b`)

	looseCodeWord = regexp.MustCompile(`(?i)code|sms|digit|token|captcha|短信|[验驗][证證]`)
	otherWord     = regexp.MustCompile(`(?i)which|how m|amount|price|account|payee|recipient|address|phone.number|` +
		`哪|多少|金[额額]|[账賬帳][号號户戶]|收款|地址|手[机機][号號]`)
	textArgument = regexp.MustCompile(`(?:text|content)["']?\s*[=:]\s*["'“]?([^"'”)\n]+)`)
)

// PasswordsIn finds the values in what a person wrote: "password hunter2",
// "PIN: abcd", "输入密码 123456". It leaves "the password field" alone.
func PasswordsIn(text string) []string {
	var values []string
	for _, m := range namedValue.FindAllStringSubmatch(text, -1) {
		word, link, quoted := m[1], strings.ToLower(m[2]), m[3]
		value := cmp.Or(quoted, strings.TrimRight(m[4], `.,;:)"'`))
		chinese := word[0] >= utf8.RuneSelf
		switch {
		case len(value) < MinHidden || strings.Contains(value, "{{") || value == Hidden:
		case value[0] >= utf8.RuneSelf && link == "": // The name of a button: 密码“忘记了”.
		case !chinese && m[0] == word+m[4] && unicode.IsLetter(rune(value[0])): // Another word: "pinduoduo".
		case quoted != "" || chinese || hasDigit(value) || strings.ContainsAny(link, ":：="),
			strings.HasSuffix(link, " is") && !slices.Contains(notPasswords, strings.ToLower(value)):
			values = append(values, value)
		}
	}
	return values
}

// notPasswords are words that follow "the password is" in ordinary sentences.
var notPasswords = []string{
	"asked", "correct", "empty", "entered", "expired", "incorrect", "invalid", "missing", "needed",
	"rejected", "requested", "required", "saved", "sent", "shown", "stored", "that", "wrong",
}

// codesIn is PasswordsIn for a model's words, which speak of passwords far more
// often than they give one.
func codesIn(text string) []string {
	return slices.DeleteFunc(PasswordsIn(text), func(v string) bool { return !hasDigit(v) || strings.HasPrefix(v, "[") || strings.HasPrefix(v, "(") })
}

// CodesInAnswer returns the codes in the value that a person gave, under key,
// in answer to request. An account or an amount has the shape of a code too, but
// the person must be able to read it in the confirmation that follows.
func CodesInAnswer(request, key, value string) []string {
	about, codes := key+" "+request, PasswordsIn(value)
	switch {
	case codeWord.MatchString(key), key != "" && codeWord.MatchString(request) && !otherWord.MatchString(key) && !strings.Contains(ungrouped(value), " "):
		return append(codes, value)
	case otherWord.MatchString(key), otherWord.MatchString(request) && !codeWord.MatchString(about) && !looseCodeWord.MatchString(about):
		return codes
	}
	return append(codes, slices.DeleteFunc(codeShape.FindAllString(ungrouped(value), -1), func(v string) bool { return !hasDigit(v) })...)
}

// TextArguments returns what a reply that does not parse seems to want typed.
func TextArguments(reply string) []string {
	var texts []string
	for _, m := range textArgument.FindAllStringSubmatch(reply, -1) {
		texts = append(texts, m[1])
	}
	return texts
}

func hasDigit(s string) bool { return strings.ContainsAny(s, "0123456789") }
