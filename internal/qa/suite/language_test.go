package suite

import (
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/prompts"
)

func TestAChineseReportHasNoSecretEither(t *testing.T) {
	t.Parallel()
	l := newLab(t, plain)
	l.Lang = prompts.Chinese
	report := l.run(t, writeSuite(t, `setup: [launch]
cases:
  - name: ledger
    steps:
      - checks: [{text: Available balance}]
      - checks: [{text: `+l.Secrets["password"]+`}, {element: {id: balance, enabled: false}}]`))
	expect(t, report, "failed check")

	var out strings.Builder
	if err := report.WriteJUnit(&out); err != nil {
		t.Fatal(err)
	}
	contains(t, out.String(), "第 2 步 &#34;查看屏幕&#34;：text: *** — 没有找到", "实际状态：可用", `type="check"`)
	if err := report.WriteHTML(&out, prompts.Chinese); err != nil {
		t.Fatal(err)
	}
	contains(t, out.String(), "0 个通过，1 个失败", "失败 · 检查未通过")
	if strings.Contains(out.String(), l.Secrets["password"]) {
		t.Errorf("the password is in:\n%s", &out)
	}
}

func TestACodeInACommandsErrorIsMaskedInBothLanguages(t *testing.T) {
	err := withoutCodes{say.Errorf("printed %q: have it wait until the message has come", "889922")}
	contains(t, err.Error(), `printed "***"`)
	contains(t, say.In(prompts.Chinese, "no verification code: %v", err), `没有拿到验证码：输出的是 "***"`)
}
