package notify

import (
	"net/http"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/prompts"
)

func TestAQuestionInChinese(t *testing.T) {
	q := question()
	q.Lang, q.Decision.Reasons = prompts.Chinese, gate.Reasons{En: "it pays", Cn: "这会付款"}
	wantText(t, message{event: eventAsked, question: q, link: link}.text(weComText),
		"phoneagent: 是否允许此操作？", "\n金额：25.50 CNY", "\n原因：这会付款", " "+link)
}

func TestARefusalInChineseHoldsNoKey(t *testing.T) {
	repeat := func(w http.ResponseWriter, r *http.Request) { http.Error(w, r.URL.String(), http.StatusForbidden) }
	b := newBench(t, settings("slack", "http://127.0.0.1"), http.HandlerFunc(repeat))
	defer b.Close()
	got := say.Error(prompts.Chinese, b.Test(t.Context(), prompts.Chinese)[0])
	if !strings.HasPrefix(got, "对方拒收了消息：状态码 403") || strings.Contains(got, urlKey) {
		t.Errorf("the error is %q", got)
	}
}
