package words

import (
	"testing"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

func TestAgain(t *testing.T) {
	reason := gate.Reasons{En: "it pays 100%", Cn: "这会付款"}
	for english, chinese := range map[string]string{
		"The user stopped the run.":                 "用户停止了运行。",
		"Refused by the safety gate: it pays 100%.": "安全闸门已拒绝：这会付款。",
		"it pays 100%":                              "这会付款",
		"Somebody's own words on it: 50%s":          "Somebody's own words on it: 50%s",
		"":                                          "",
	} {
		for _, said := range []string{english, chinese} {
			for l, want := range map[prompts.Lang]string{prompts.English: english, prompts.Chinese: chinese} {
				if got := Again(l, said, gate.Reasons{}, reason); got != want {
					t.Errorf("%q in %s = %q, want %q", said, l, got, want)
				}
			}
		}
	}
}

func TestTheModelsLastWordIsNeverTranslated(t *testing.T) {
	r := phone.Result{Outcome: phone.Finished, Finished: true, Message: "Done."}
	if got := Ending(prompts.Chinese, r); got != r.Message {
		t.Errorf("got %q", got)
	}
}
