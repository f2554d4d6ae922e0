package shell

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func run(s *Shell, line, stdin string) (stdout string, code int) {
	var out, errs bytes.Buffer
	code = s.Run(context.Background(), line, Call{Stdin: strings.NewReader(stdin), Stdout: &out, Stderr: &errs})
	return out.String(), code
}

func TestRun(t *testing.T) {
	args := func(_ context.Context, c Call) int { return c.Printf("%q", c.Args) }
	for _, tt := range []struct {
		line, stdin, want string
		code              int
	}{
		{`args 'a b' 'it'\''s' "c" '*'`, "", `["a b" "it's" "c" "*"]`, 0},
		{`args '$(id)' "$(echo x)"`, "", `["$(id)" "x"]`, 0},
		{`while IFS= read -r t; do args "$t"; done`, " a;b\n`c`\n", "[\" a;b\"][\"`c`\"]", 0},
		{`cat | tail -c +3 | head -c 2`, "abcdef", "cd", 0},
		{`true; cat | tail -c +3 | head -c 2`, "abcdef", "cd", 0},
		{`cat | md5sum`, "", "d41d8cd98f00b204e9800998ecf8427e  -\n", 0},
		{`grep -E 'one|^ *t.o'`, "one\n two\nnot two\n", "one\n two\n", 0},
		{`grep three`, "one\n", "", 1},
		{`echo abcdef > /f; dd if=/f bs=2 skip=1 count=1; stat -c %s /f; rm -f /f; cat /f`, "", "cd7\n", 1},
		{`command -v grep; command -v gzip`, "", "/system/bin/grep\n", 1},
		{`args 'open`, "", "", 1},
	} {
		s := New(map[string]Program{"args": args}, "gzip")
		if got, code := run(s, tt.line, tt.stdin); got != tt.want || code != tt.code {
			t.Errorf("%s gave %q, exit %d; want %q, exit %d", tt.line, got, code, tt.want, tt.code)
		}
	}
}

func TestTheHostIsOutOfReach(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "f"), []byte("echo host"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{
		"cat D/f", "cat < D/f", ". D/f", "test -e D/f", "echo x > D/g; false", "cat D/*", "touch D/g",
	} {
		if got, code := run(New(nil), strings.ReplaceAll(line, "D", "'"+dir+"'"), ""); got != "" || code == 0 {
			t.Errorf("%s gave %q, exit %d; want it to fail", line, got, code)
		}
	}
	if files, err := os.ReadDir(dir); err != nil || len(files) != 1 {
		t.Errorf("the folder now holds %v, %v", files, err)
	}
}

func TestUnknownCommandsAreLogged(t *testing.T) {
	s := New(nil)
	_, code := run(s, "reboot now; head -n 1", "")
	if code != 127 || !slices.Equal(s.Unknown(), []string{"reboot now", "head -n 1"}) {
		t.Errorf("exit %d, and the log has %q", code, s.Unknown())
	}
}
