package prompts_test

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/prompts"
)

var today = time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)

func TestSystemIsFilledIn(t *testing.T) {
	for lang, date := range map[prompts.Lang]string{
		prompts.English: "Sunday, 2026-03-01",
		prompts.Chinese: "2026年3月1日，星期日",
	} {
		for _, dialect := range []string{"autoglm", "qwen", "qwen2.5", "mai-ui", "ui-tars", "tools"} {
			text := prompts.System(dialect, lang, today, image.Pt(728, 1596))
			if !strings.Contains(text, date) || !strings.Contains(text, "{{secret:NAME}}") || strings.Contains(text, "$") {
				t.Errorf("%s in %s lacks the date or the rules, or has a blank left:\n%s", dialect, lang, text)
			}
		}
	}
}

func TestEveryExampleParsesAndEveryVerbHasOne(t *testing.T) {
	numbers := strings.NewReplacer("[x,y]", "[1,2]", "[x1,y1]", "[1,2]", "[x2,y2]", "[3,4]")
	for _, lang := range []prompts.Lang{prompts.English, prompts.Chinese} {
		verbs := map[string]bool{}
		for line := range strings.Lines(prompts.System("autoglm", lang, today, image.Point{})) {
			if strings.HasPrefix(line, "do(") || strings.HasPrefix(line, "finish(") {
				example, _, _ := strings.Cut(numbers.Replace(line), ")")
				a, err := actions.Parse(example + ")")
				if err != nil {
					t.Errorf("%s: %v", line, err)
				}
				verbs[actions.Verb(a)] = true
			}
		}
		if len(verbs) != 17 {
			t.Errorf("%s shows %d verbs, want 17: %v", lang, len(verbs), verbs)
		}
	}
}
