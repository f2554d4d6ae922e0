// Package ocrtest installs a stand-in for phoneagent-ocr, for the length of a test.
package ocrtest

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/internal/ocr"
	"github.com/phoneagent/phoneagent/internal/pixels"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// script notes each start and each reading in the file "log". It dies in place of
// an answer if there is a file "crash", which it removes unless there is "again".
const script = `#!/bin/sh
cd "$PHONE_AGENT_OCR_DIR"
echo start >>log
while read -r width height; do
	head -c $((4 * width * height)) >/dev/null
	if [ -e crash ]; then
		[ -e again ] || rm crash
		echo "SIGSEGV: segmentation violation" >&2
		exit 2
	fi
	echo read >>log
	cat reply
done
`

// Program is the stand-in.
type Program struct {
	t   testing.TB
	dir string
}

// Install makes every new [ocr.Reader] find lines on any screen. Their bounds are
// in the pixels of the frame.
func Install(t testing.TB, lines ...uitree.Line) Program {
	t.Helper()
	if _, err := exec.LookPath("/bin/sh"); err != nil {
		t.Skip("the stand-in for phoneagent-ocr is a shell script")
	}
	p := Program{t: t, dir: t.TempDir()}
	t.Setenv(ocr.DirVariable, p.dir)
	t.Setenv("PATH", p.dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	for _, name := range []string{strings.ReplaceAll(ocr.RuntimePattern(), "*", ""), "det.onnx", "rec.onnx", "log"} {
		p.write(name, "")
	}
	p.write(ocr.Program, script)

	type line struct {
		Text   string     `json:"text"`
		Bounds pixels.Box `json:"bounds"`
	}
	reply := make([]line, len(lines))
	for i, l := range lines {
		reply[i] = line{Text: l.Text, Bounds: pixels.Box(l.Bounds)}
	}
	data, _ := json.Marshal(reply) // Texts and numbers always can be.
	p.write("reply", string(data))
	return p
}

// CrashOnce makes the program die at the next reading.
func (p Program) CrashOnce() { p.write("crash", "") }

// CrashAlways makes the program die at every reading.
func (p Program) CrashAlways() {
	p.write("again", "")
	p.CrashOnce()
}

// Log returns a word for each thing that has happened, as in "start read read".
func (p Program) Log() string {
	log, err := os.ReadFile(filepath.Join(p.dir, "log"))
	if err != nil {
		p.t.Fatal(err)
	}
	return strings.Join(strings.Fields(string(log)), " ")
}

func (p Program) write(name, content string) {
	if err := os.WriteFile(filepath.Join(p.dir, name), []byte(content), 0o700); err != nil {
		p.t.Fatal(err)
	}
}
