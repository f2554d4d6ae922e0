package cli

import (
	"errors"
	"flag"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	// Many of these tests wait for a process, so more can run at once than there are cores.
	_ = flag.Set("test.parallel", "8")
	testscript.Main(m, map[string]func(){"phoneagent": program})
}

// TestScripts runs the user stories in testdata.
func TestScripts(t *testing.T) { testscript.Run(t, scriptParams("testdata")) }

func scriptParams(dir string) testscript.Params {
	return testscript.Params{
		Dir:                 dir,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			for _, v := range privateEnv(env.WorkDir) {
				env.Setenv(v[0], v[1])
			}
			w := newWorld(env.Defer)
			env.Values[worldKey{}] = w
			for _, v := range w.env() {
				env.Setenv(v[0], v[1])
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "fakeclock": useFakeClock, "console": callConsole, "prints": prints, "cat": cat,
			"phone": plugPhone, "model": scriptModel, "effects": printEffects, "requests": printRequests,
		},
	}
}

// privateEnv keeps a command away from the user's files and locale.
func privateEnv(home string) [][2]string {
	return [][2]string{
		{"HOME", home},
		{"XDG_CONFIG_HOME", filepath.Join(home, "config")},
		{"XDG_STATE_HOME", filepath.Join(home, "state")},
		{"XDG_CACHE_HOME", filepath.Join(home, "cache")},
		{"XDG_RUNTIME_DIR", filepath.Join(home, "run")},
		{"PHONE_AGENT_LANG", "en"},
		{"LC_ALL", ""},
		{"LC_MESSAGES", ""},
		{"LANG", "C"},
		{"GORACE", "atexit_sleep_ms=0"},
	}
}

// exits runs a program and checks its exit code: exits CODE PROGRAM [ARG...]
func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit code %d, want %s", got, args[0])
	}
}
