package farm

import (
	"strings"
	"testing"
	"time"

	"github.com/phoneagent/phoneagent/prompts"
)

func TestStoredTextIsRetold(t *testing.T) {
	away := english(sayCancelledAnd, english(sayAway, "w", time.Minute))
	for _, tt := range []struct{ stored, want string }{
		{"waiting for a phone with the label lab", "正在等待带有标签 lab 的手机"},
		{"waiting for its worker", "正在等待它的工作节点"},
		{"waited 2s in vain for the phone 10.0.0.2:5555: see `phonefarm devices`", "等了 2s，仍没有等到手机 10.0.0.2:5555"},
		{"left 10.0.0.2:5555: worker w was away for 2m0s", "已离开 10.0.0.2:5555：工作节点 w 已失联 2m0s"},
		{"10 phones in a row could not do it; the last: its own: 100% words", "最后一台的原因：its own: 100% words"},
		{"the phone is a worker's own words", "the phone is a worker's own words"},
		{english(sayLookAtPhone, away), "任务已取消，且工作节点 w 已失联 1m0s：可能"},
	} {
		stored, want := tt.stored, tt.want
		if got := Retell(prompts.Chinese, stored); !strings.Contains(got, want) {
			t.Errorf("%q is retold as %q, want %q", stored, got, want)
		}
		if got := Retell(prompts.English, stored); got != stored {
			t.Errorf("%q is retold in English as %q", stored, got)
		}
	}
}

func TestEveryStoredPhraseIsRecognised(t *testing.T) {
	for _, p := range storedPhrases() {
		fill := strings.NewReplacer("%s", "x", "%v", "x")
		stored, want := fill.Replace(p.phrase.String()), fill.Replace(p.phrase.In(prompts.Chinese))
		if got := Retell(prompts.Chinese, stored); got != want {
			t.Errorf("%q is retold as %q, want %q", stored, got, want)
		}
	}
}
