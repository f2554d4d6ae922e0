//go:build unix

package setup

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/internal/apk/apktest"
	"github.com/phoneagent/phoneagent/internal/dev/ptytest"
	"github.com/phoneagent/phoneagent/internal/front/terminal"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/tool/doctor"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/android"
	"github.com/phoneagent/phoneagent/phone/phonetest"
	"github.com/phoneagent/phoneagent/prompts"
)

const goodKey = "sk-good-0123456789"

// sitting is a person in the dialogue, with an adb server and a model of the test's own.
type sitting struct {
	*ptytest.Person
	t         *testing.T
	adb       *phonetest.Server
	url, file string
	interrupt func()
	ended     chan error
}

// sit starts a dialogue. URL in stored, the text of the config file, stands for the model's.
func sit(t *testing.T, stored string, env map[string]string, phones ...*phonetest.Phone) *sitting {
	t.Parallel()
	aims := phonetest.Handler(phonetest.Say(`do(action="Tap", element=[700,200])`), nil)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+goodKey {
			http.Error(w, "who?", http.StatusUnauthorized)
			return
		}
		aims.ServeHTTP(w, r)
	}))
	s := &sitting{
		Person: ptytest.New(t, 100), t: t, adb: phonetest.NewServer(phones...), ended: make(chan error, 1),
		url: server.URL + "/v1", file: filepath.Join(t.TempDir(), "phoneagent", "config.yaml"),
	}
	t.Cleanup(server.Close)
	t.Cleanup(s.adb.Close)
	if stored != "" {
		must(t, savePrivately(s.file, strings.ReplaceAll(stored, "URL", s.url)))
	}
	settings := config.Defaults()
	settings.File, settings.BaseURL, settings.Lang, settings.Observe = s.file, s.url, prompts.English, phone.ViewText
	getenv := func(name string) string { return map[string]string{"TERM": "dumb"}[name] + env[name] }
	ctx, cancel := context.WithCancel(t.Context())
	term := terminal.Open(ctx, terminal.Options{Stdin: s.TTY, Stderr: s.TTY, Getenv: getenv})
	t.Cleanup(term.Close)
	s.interrupt = cancel
	d := doctor.Doctor{Settings: settings, Adb: android.Options{Server: s.adb.Addr(), Dir: t.TempDir()}, Getenv: getenv}
	go func() {
		s.ended <- Run(ctx, Options{Doctor: d, Terminal: term, Layout: terminal.LayoutFor(s.TTY, getenv)})
	}()
	return s
}

// answers takes pairs of a question's pattern and the line to type.
func (s *sitting) answers(pairs ...string) {
	s.t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		s.Expect(`(?s)` + pair[0] + `.*?› `)
		s.Type(pair[1] + "\r")
	}
}

// ends checks the last words, the config file, and that no key was shown.
func (s *sitting) ends(pattern, file string) {
	s.t.Helper()
	s.Expect(`(?s)` + pattern)
	must(s.t, <-s.ended)
	if got := strings.ReplaceAll(read(s.file), s.url, "URL"); got != file {
		s.t.Errorf("the config is\n%s\nwant\n%s", got, file)
	}
	if strings.Contains(s.Output(), "sk-") {
		s.t.Errorf("a key is on the screen:\n%s", s.Output())
	}
}

func newPhone(serial string, quirks ...phonetest.Quirk) *phonetest.Phone {
	return phonetest.NewPhone(phonetest.Options{Serial: serial, Quirks: quirks})
}

func writeAPK(t *testing.T, pkg string) string {
	path := filepath.Join(t.TempDir(), "my app (1).apk")
	must(t, os.WriteFile(path, apktest.Build(apktest.App{Package: pkg, Label: "App", Activity: pkg + ".Main"}), 0o600))
	return path
}

func installs(p *phonetest.Phone) int {
	return strings.Count(strings.Join(p.Commands(), "\n"), "package install")
}

func TestFromNothingToAFirstTask(t *testing.T) {
	s, p := sit(t, "", nil), newPhone("new", phonetest.NoADBKeyboard)
	s.answers("Language", "2")
	s.Expect("Build number")
	s.adb.Add(p)
	s.answers("Check again", "",
		"drag it here", "missing.apk",
		"no such file", writeAPK(t, "com.example.game"),
		`not\s+ADBKeyBoard's\s+APK`, "'"+writeAPK(t, "com.android.adbkeyboard")+"' ",
		"ADBKeyBoard is installed.*Which model", "99",
		"from 1 to 7", "7",
		"base URL", "example",
		"Write it like", s.url,
		"name", "my-model",
		"Which dialect", "1",
		"API key", "sk-wrong-0123456789",
		"Test it", "",
		"refused it.*Choose again", "y",
		`Which model.*\[7\]`, "", "base URL", "", "name", "", "Which dialect", "",
		"API key", "sk-two words",
		"no spaces", goodKey,
		"Test it", "",
		"hit the button.*guard model's name", "watcher",
		"Test it", "",
		"no usable answer.*Choose again", "n",
		`api_key: "\*+".*Save`, "")
	s.ends(
		`Saved.*phoneagent --config \S+ "open Settings"`,
		"version: 1\nlang: \"en\"\nbase_url: \"URL\"\nmodel: \"my-model\"\n"+
			"dialect: \"autoglm\"\napi_key: \""+goodKey+"\"\n"+
			"guard: \"watcher\"\n",
	)
	if installs(p) != 1 || len(p.Inputs()) > 0 || p.Keyboard() != phonetest.UserKeyboard {
		t.Errorf("the phone was sent %q", p.Commands())
	}
}

func TestInChineseWithAHostedModelAndAPhoneThatRefusesInput(t *testing.T) {
	s := sit(t, "", nil, newPhone("a"), newPhone("b", phonetest.Xiaomi))
	s.answers(
		"语言",
		"１",
		"哪台手机",
		"2",
		"USB调试（安全设置）.*重新检查",
		"否",
		"哪个模型",
		"2",
		"open.bigmodel.cn",
		goodKey,
		"测试吗",
		"n",
		"守护模型的名称",
		"否",
		"保存吗",
		"是",
	)
	s.ends("doctor.*打开设置", "version: 1\nlang: \"cn\"\ndevice_id: \"b\"\n"+
		"base_url: \"https://open.bigmodel.cn/api/paas/v4\"\nmodel: \"autoglm-phone\"\napi_key: \""+goodKey+"\"\n")
}

const storedConfig = "# Mine.\nlang: en\nbase_url: URL # at home\nmodel: old\ndialect: qwen\n" +
	"api_key: " + goodKey + "\nmax_steps: 7\n"

func TestEnterThroughoutChangesNothing(t *testing.T) {
	p := newPhone("a", phonetest.NoADBKeyboard)
	s := sit(t, storedConfig, nil, p)
	s.answers("Enter skips", "", "1  Keep", "", "Test it", "n", "guard model's name", "")
	s.ends("nothing to change", storedConfig)
	if installs(p) > 0 {
		t.Error("something was installed")
	}
}

func TestAnotherProviderGetsNeitherTheOldKeyNorTheOldDialect(t *testing.T) {
	s := sit(t, storedConfig, map[string]string{"PHONE_AGENT_MODEL": "other"}, newPhone("a"))
	s.answers("Which model", "2", "with none", "", "Test it", "n", "guard model's name", "", "Save", "y")
	s.ends("PHONE_AGENT_MODEL is set", "# Mine.\nlang: en\nbase_url: \"https://api.z.ai/api/paas/v4\" # at home\n"+
		"model: \"autoglm-phone-multilingual\"\ndialect: \"\"\napi_key: \"\"\nmax_steps: 7\n")
}

func TestTheSameServerKeepsItsKey(t *testing.T) {
	s := sit(t, storedConfig, nil, newPhone("a"))
	s.answers(
		"Which model",
		"7",
		"base URL",
		s.url,
		"name",
		"autoglm-2",
		"gave before",
		"",
		"Test it",
		"",
		"accepted.*guard model's name",
		"",
		"Save",
		"",
	)
	s.ends("Saved", strings.NewReplacer("old", `"autoglm-2"`, "qwen", `""`).Replace(storedConfig))
}

func TestAMissLeadsToTheDialect(t *testing.T) {
	s := sit(t, storedConfig, nil, newPhone("a"))
	s.answers("Which model", "6", "base URL", s.url, "name", "", "API key", "", `Test it.*\[Y/n\]`, "",
		"--dialect autoglm.*Choose again", "", "Which model", "", "base URL", "", "name", "",
		`Which dialect.*\[2\]`, "1", "API key", "", "Test it", "", "hit the button.*guard model's name", "", "Save", "")
	s.ends("Saved", strings.NewReplacer("old", `"qwen3-vl:8b-instruct"`, "qwen", `"autoglm"`).Replace(storedConfig))
}

func TestLeavingSavesNothing(t *testing.T) {
	script := []string{
		"Language",
		"2",
		"Check again",
		"n",
		"Which model",
		"2",
		"API key",
		goodKey,
		"Test it",
		"n",
		"guard model's name",
		"",
		"Save",
		"n",
	}
	for i := 0; i < len(script); i += 2 {
		t.Run("q at "+script[i], func(t *testing.T) {
			s := sit(t, "", nil)
			s.answers(append(slices.Clone(script[:i+1]), "q")...)
			s.ends("unchanged", "")
		})
	}
	t.Run("no to saving", func(t *testing.T) {
		s := sit(t, "", nil)
		s.answers(script...)
		s.ends("unchanged", "")
	})
	t.Run("an interrupt", func(t *testing.T) {
		s := sit(t, "", nil)
		s.answers(script[:8]...)
		s.interrupt()
		if err := <-s.ended; !errors.Is(err, context.Canceled) || read(s.file) != "" {
			t.Errorf("got %v, and the config %q", err, read(s.file))
		}
	})
}

func TestAnswersOutliveAFailedSave(t *testing.T) {
	s := sit(t, "", nil)
	s.answers("Language", "2", "Check again", "n", "Which model", "", "Test it", "n", "guard model's name", "")
	must(t, os.MkdirAll(s.file, 0o700))
	s.answers("Save", "")
	s.Expect("directory")
	must(t, os.Remove(s.file))
	s.answers("Try again", "")
	s.ends("Saved", "version: 1\nlang: \"en\"\n")
}

func TestAConfigThatCannotBeEditedIsRefusedAtOnce(t *testing.T) {
	if err := <-sit(t, `{"lang": "en"}`, nil).ended; err == nil || !strings.Contains(err.Error(), "one key a line") {
		t.Errorf("got %v", err)
	}
}
