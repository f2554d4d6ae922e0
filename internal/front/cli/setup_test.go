//go:build unix

package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

func TestSetupWritesTheConfigThatWasNamed(t *testing.T) {
	file := filepath.Join(t.TempDir(), "new", "config.yaml")
	s := sit(t, "", phonetest.Say(`do(action="Tap", element=[700,200])`), "setup", "--config", file, "-d", "phonetest")
	for _, question := range []string{"Which model", "Test it",
		"hit the button.*guard model's name", "Download", "Save"} {
		s.Expect(`(?s)` + question + `.*?› `)
		s.Type("\r")
	}
	s.Expect("open Settings")
	s.ends(exit.OK)
	if text, err := os.ReadFile(file); !strings.HasSuffix(string(text), "lang: \"en\"\ndevice_id: \"phonetest\"\n") {
		t.Errorf("the config is %q, %v", text, err)
	}
}

func TestSetupGivesTheTerminalBackOnCtrlC(t *testing.T) {
	s := sit(t, "", nil, "setup")
	s.Expect(`(?s)Which model.*?› `)
	s.Type("\x03")
	s.ends(exit.Interrupted)
}
