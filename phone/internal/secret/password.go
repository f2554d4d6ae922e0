package secret

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/phoneagent/phoneagent/internal/text"
)

// The parts of the phrases in which people write a password or a code.
const (
	passwordWords = `pass(?:word|code|phrase|wd)|pwd?`
	codeWords     = `\b(?:` + passwordWords + `|pin(?: code)?|otp|cvv|` +
		`(?:verification|verified|security|sms|one-time|login|access)[ _]code)|` +
		`密[码碼]|口令|[验驗][证證][码碼]|校[验驗][码碼]|[动動][态態][码碼]`
	ownerPhrase = `(?: (?:for|of)(?: \S+){1,3}?(?: is\b|:))?`
	linkWords   = `(?:\s*(?:[:：=,，]|\bis\b|\bto\b|\bas\b|是|为|為|改成|改为|设为|设置为|输入|輸入|填))*`
	// valuePhrase has two groups: a value in quotation marks, and a bare one.
	valuePhrase = `(?:["“「'‘]([^"”」'’\n]{1,64})["”」'’]|([!-~]{1,64}))`
)

var (
	codeWord = text.Pattern(`(?i)` + codeWords)
	// nameThenValue matches "password is hunter2": the word, the link and the value.
	nameThenValue = text.Pattern(`(?i)(` + codeWords + `)(` + ownerPhrase + linkWords + `)\s*` + valuePhrase)
	// valueThenName matches "hunter2 as the password" and "123456 是验证码".
	valueThenName = text.Pattern(`(?i)` + valuePhrase +
		`(?: (?:as|is|for)(?: (?:the|my|your|our|its|a))?(?: \w+)?? |\s*(?:作为|作為|当作|做|是|为|為)(?:我的)?\p{Han}{0,2}?)` +
		`(?:` + codeWords + `)(?:$|[^a-z])`)
	// usedPassword matches "with password swordfish", where only the words before
	// it show that a plain word is the password.
	usedPassword = text.Pattern(`(?i)(?:\b(?:with|using|use|enter|type|input|and|` +
		`(?:as|user|username|login) \S+)|,)` +
		` (?:the |my )?(?:` + passwordWords + `) (\pL[!-~]*)`)
	// usedAsPassword matches the start of "use swordfish as the password".
	usedAsPassword = text.Pattern(`(?i)(?:^|\b(?:use|using|with|enter|type|set|try|put) |[,.;] |用|把)$`)

	// ordinaryWord matches the words that stand beside "password" in sentences
	// which give none.
	ordinaryWord = text.Pattern(`(?i)^(?:\w+(?:ed|ly)|` +
		`about|above|after|again|already|also|another|anything|before|below|both|each|first|from|given|here|` +
		`instead|into|later|next|once|only|same|something|that|them|then|there|these|they|this|twice|unless|until|` +
		`using|what|whatever|when|where|which|while|will|with|without|your|must|should|does|have|` +
		`blank|correct|empty|hidden|incorrect|invalid|missing|sent|shown|valid|visible|weak|written|wrong|` +
		`authentication|autofill|boxes|button|change|check|confirmation|dialog|entry|fields?|form|generator|hint|` +
		`input|length|list|login|managers?|options?|page|policy|prompt|protection|recovery|reset|rules|screen|` +
		`settings?|sign-in|strength|vault|` +
		`fails|opens|shows|succeeds|works|face|fingerprint|ask|wait|look|search|prompts?|asks)$`)

	textArgument = regexp.MustCompile(`(?:text|content)["']?\s*[=:]\s*["'“]?([^"'”)\n]+)`)
)

// PasswordsIn finds the passwords and codes in what a person wrote, as in
// "password hunter2", "use abcd as the PIN" or "输入密码 123456". It leaves "the
// password field" alone. No such search is complete.
func PasswordsIn(text string) []string {
	values := slices.Concat(valuesAfterName(text), valuesBeforeName(text))
	for _, m := range usedPassword().FindAllStringSubmatch(text, -1) {
		if value := trimPunctuation(m[1]); !ordinaryWord().MatchString(value) {
			values = append(values, value)
		}
	}
	return slices.DeleteFunc(values, func(value string) bool {
		return len(value) < MinHidden || strings.Contains(value, "{{") || strings.Contains(value, Hidden)
	})
}

func valuesAfterName(text string) []string {
	var values []string
	for _, m := range nameThenValue().FindAllStringSubmatch(text, -1) {
		word, link, quoted, bare := m[1], strings.ToLower(m[2]), m[3], m[4]
		value := cmp.Or(quoted, trimPunctuation(bare))
		if value == "" {
			continue
		}
		chinese := word[0] >= utf8.RuneSelf
		namesButton := value[0] >= utf8.RuneSelf && link == ""                          // 密码“忘记了”
		longerWord := !chinese && m[0] == word+bare && unicode.IsLetter(rune(value[0])) // pinduoduo
		if namesButton || longerWord {
			continue
		}
		marked := quoted != "" || chinese || hasDigit(value) || strings.ContainsAny(link, ":：=")
		stated := strings.HasSuffix(link, " is") && !ordinaryWord().MatchString(value)
		if marked || stated {
			values = append(values, value)
		}
	}
	return values
}

func valuesBeforeName(text string) []string {
	var values []string
	for _, at := range valueThenName().FindAllStringSubmatchIndex(text, -1) {
		if quoted := at[2] >= 0; quoted {
			values = append(values, text[at[2]:at[3]])
			continue
		}
		value := text[at[4]:at[5]]
		used := usedAsPassword().MatchString(text[:at[0]]) && !ordinaryWord().MatchString(value)
		if used || hasDigit(value) {
			values = append(values, value)
		}
	}
	return values
}

func trimPunctuation(word string) string { return strings.TrimRight(word, `.,;:)"'`) }

// codesIn is [PasswordsIn] for a model's words, which speak of passwords far
// more often than they give one.
func codesIn(text string) []string {
	return slices.DeleteFunc(PasswordsIn(text), func(value string) bool {
		isPoint := strings.ContainsAny(value[:1], "[(")
		return isPoint || !hasDigit(value)
	})
}

// TextArguments returns what a reply that does not parse seems to want typed.
func TextArguments(reply string) []string {
	var texts []string
	for _, m := range textArgument.FindAllStringSubmatch(reply, -1) {
		texts = append(texts, m[1])
	}
	return texts
}
