package suite

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/prompts"
)

var (
	codeLike = regexp.MustCompile(`\b\d{4,8}\b`)
	// How a bank's message tells its code from a card's tail and a hotline.
	namedCode = regexp.MustCompile(`(?i)(?:\b(?:code|otp)\b|验证码|驗證碼|校验码|动态密?码)(?:is|[\s:：为為是【\[])*(\d{4,8})\b`)
	oneWord   = regexp.MustCompile(`^[A-Za-z0-9-]{1,64}$`)
	// What jq and scripts print for a field that is not there.
	noValue = regexp.MustCompile(`(?i)^(null|nil|none|undefined|false)?$`)
)

// fetchCode returns the case's verification code.
func (c Case) fetchCode(ctx context.Context, secrets map[string]string) (string, error) {
	if code := c.code.Value; code != "" {
		for name, value := range secrets {
			code = strings.ReplaceAll(code, "{{secret:"+name+"}}", value)
		}
		return code, nil
	}
	out, err := c.code.Command.run(ctx, c.Suite)
	if err != nil {
		return "", withoutCodes{err}
	}
	code, err := codeIn(strings.TrimSpace(string(out)))
	if err != nil {
		return "", fmt.Errorf("%s %w", c.code.Command[0], err)
	}
	return code, nil
}

// withoutCodes is an error with whatever looks like a code masked, in any language.
type withoutCodes struct{ err error }

func (e withoutCodes) Error() string { return e.In(prompts.English) }

func (e withoutCodes) In(l prompts.Lang) string {
	return codeLike.ReplaceAllString(say.Error(l, e.err), mask)
}

// codeIn takes a command's output as the code if it is one word, and else as a
// message. It never guesses between two numbers, since a bank counts wrong codes.
func codeIn(text string) (string, error) {
	switch {
	case noValue.MatchString(text):
		return "", say.Errorf("printed %q: have it wait until the message has come", text)
	case oneWord.MatchString(text):
		return text, nil
	}
	var found []string
	for _, match := range namedCode.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	if found == nil {
		found = codeLike.FindAllString(text, -1)
	}
	found = slices.Compact(found)
	if len(found) != 1 {
		return "", say.Errorf("printed %d numbers that could be the code: print the code alone", len(found))
	}
	return found[0], nil
}
