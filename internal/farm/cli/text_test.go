package cli

import (
	"strings"
	"testing"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

func TestEverySummaryListsTakeovers(t *testing.T) {
	r := farm.Ended(phone.Failed, "the worker was away", nil)
	r.Takeovers = []phone.Ruling{{Step: 2, Action: actions.Value{Action: actions.TakeOver{Message: "Please pay"}}}}
	for _, unconfirmed := range []bool{false, true} {
		r.Unconfirmed = unconfirmed
		got := summary(t.Context(), prompts.English, r)
		if !strings.Contains(got, "Please pay") || strings.Contains(got, "nothing irreversible") {
			t.Errorf("with Unconfirmed %t the summary is:\n%s", unconfirmed, got)
		}
	}
}

func TestTheListingInChinese(t *testing.T) {
	entry := func(id string, state farm.State, detail, title string) farm.Entry {
		status := farm.Status{State: state, Detail: detail, Title: title}
		return farm.Entry{ID: id, Submitted: time.Date(2026, 1, 2, 3, 4, 5, 0, time.Local), Status: status}
	}
	got := listing(prompts.Chinese, []farm.Entry{
		entry("a", farm.Queued, "waiting for a phone", "look"),
		entry("b", farm.Done, "finished", "看看"),
		entry("s", farm.Done, "1 passed, 2 failed", "suite bank"),
		entry("s/1", farm.Done, "failed", "pay"),
	}, true)
	want := `ID   状态                手机  提交时间        任务
a    排队中                    01-02 03:04:05  look
b    已完成                    01-02 03:04:05  看看
s    1 个通过，2 个失败        01-02 03:04:05  测试集 bank
s/1  失败                      01-02 03:04:05  pay
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
