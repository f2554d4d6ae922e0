package mcp

import (
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

func TestTheCodePageIsInTheQuestionsLanguage(t *testing.T) {
	page, err := openCodePage(t.Context(), phone.Question{Kind: phone.AskTakeOver, Lang: prompts.Chinese})
	if err != nil {
		t.Fatal(err)
	}
	defer page.close()
	markup := regexp.MustCompile(`(?s)^.*</style>|<[^>]*>`)
	for _, state := range []pageState{pageAsksAgain, pageThanks} {
		w := httptest.NewRecorder()
		page.show(w, state)
		shown := markup.ReplaceAllString(w.Body.String(), "")
		if !strings.Contains(w.Body.String(), `lang="zh-Hans"`) || strings.ContainsAny(shown, "aeiou") {
			t.Errorf("the page that %s says: %s", state, shown)
		}
	}
}
