package doctor

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/phoneagent/phoneagent/internal/front/terminal"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone/phonetest"
	"github.com/phoneagent/phoneagent/prompts"
)

func TestEveryCheckRunsWhateverIsBroken(t *testing.T) {
	d := newDoctor(t, phonetest.NewPhone(phonetest.Options{}))
	d.SettingsErr, d.Settings.Policy = errors.New("config.yaml:2:1: a mistake"), writeFile(t, "rulez: []\n", 0o600)
	d.Settings.Runs.Dir = filepath.Join(d.Settings.Policy, "runs")
	r := d.Examine(t.Context())
	if r.OK || len(r.Checks) != 14 {
		t.Errorf("ok is %t, with %s", r.OK, statuses(r.Checks))
	}
	expect(t, r.Checks, Config, Failed, "config.yaml:2:1")
	expect(t, r.Checks, Policy, Failed, "file.yaml:1:1.*rulez")
	expect(t, r.Checks, Records, Failed, "--runs-dir")
	expect(t, r.Checks, Input, Passed, "allowed")
	expect(t, r.Checks, Endpoint, Failed, d.Settings.BaseURL+" cannot be reached")
	expect(t, r.Checks, Aim, Skipped, "needs the server")
}

func TestWhatIsOptionalFailsNothing(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	d := newDoctor(t, phonetest.NewPhone(with(phonetest.NoTree, phonetest.NoADBKeyboard)))
	d.Settings.BaseURL = endpoint{reply: inThousandths(autoGLMTap)}.start(t)
	r := d.Examine(t.Context())
	for _, c := range r.Checks {
		if !r.OK || (!c.Needed && c.Status != Warned) {
			t.Errorf("ok is %t, with %+v", r.OK, c)
		}
	}
	if left, _ := os.ReadDir(filepath.Dir(d.Settings.File)); len(left) > 0 {
		t.Errorf("the examination left %v behind", left)
	}
}

func TestSettingsThatWouldSurprise(t *testing.T) {
	check := func(id ID, status Status, pattern string, change func(*config.Settings)) {
		t.Helper()
		d := newDoctor(t)
		change(&d.Settings)
		expect(t, []Check{d.finish(Config, d.config()), d.finish(Policy, d.policy())}, id, status, pattern)
	}
	check(Policy, Warned, "payments too", func(s *config.Settings) { s.Yes = true })
	check(Policy, Failed, "every input would be refused.*no-such-hook", func(s *config.Settings) {
		s.Policy = writeFile(t, "hooks: {before: [[no-such-hook]]}\n", 0o600)
	})
	check(Config, Passed, "file.yaml", func(s *config.Settings) { s.File = writeFile(t, "lang: en\n", 0o644) })
	if runtime.GOOS != "windows" {
		check(Config, Warned, "chmod 600", func(s *config.Settings) { s.File = writeFile(t, "api_key: k\n", 0o644) })
		check(Config, Passed, "file.yaml", func(s *config.Settings) { s.File = writeFile(t, "api_key: k\n", 0o600) })
	}
}

func TestPage(t *testing.T) {
	page := Page{Layout: terminal.LayoutFor(io.Discard, os.Getenv), Lang: prompts.Chinese}
	got := page.Report(Report{Checks: []Check{
		{ID: OCR, Status: Warned, Summary: "缺少"},
		{ID: Adb, Needed: true, Status: Passed, Summary: "a\x1b[2J\nb"},
		{ID: Input, Needed: true, Status: Failed, Summary: "拒绝", Detail: "denied", Cure: "一\n二"},
	}})
	want := `必需
  ✓ adb       a b
  ✗ 触控权限  拒绝
              denied
              → 一
              → 二

可选
  ! 文字识别  缺少

有 1 个问题需要解决，之后才能执行任务。
`
	if diff := cmp.Diff(strings.Split(want, "\n"), strings.Split(got, "\n")); diff != "" {
		t.Error(diff)
	}
}

func TestChecksFollowTheLocaleAndTheModelIsAskedInThePromptsLanguage(t *testing.T) {
	d := newDoctor(t)
	d.Settings.Lang, d.Settings.Locale = prompts.English, prompts.Chinese
	d.SettingsErr = say.Errorf("no answer within %s", "1 s")
	expect(t, []Check{d.finish(Config, d.config())}, Config, Failed, `设置有误 \| 1 s 内没有应答`)
	expect(t, d.Model(t.Context()), Endpoint, Failed, "无法连接.*请启动模型服务")
	p, err := d.aimPrompt()
	if err != nil || p.Lang != prompts.English || !strings.Contains(p.Task, "Tap the “Cherries”") {
		t.Errorf("the model is asked %q in %s: %v", p.Task, p.Lang, err)
	}
}
