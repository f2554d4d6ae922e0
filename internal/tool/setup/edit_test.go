package setup

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/yamlfile"
)

func TestEditKeepsAllElse(t *testing.T) {
	for before, after := range map[string]string{
		"":                                   "version: 1\nmodel: \"m\"\n",
		"# Mine.":                            "# Mine.\nmodel: \"m\"\n",
		"# Top\nmodel: a  # why\n\nlang: en": "# Top\nmodel: \"m\"  # why\n\nlang: en\n",
		"model: 'a # b' # c\n":               "model: \"m\" # c\n",
		"model: # none yet\n":                "model: \"m\" # none yet\n",
		"# model: a\nlang: en\n":             "# model: a\nlang: en\nmodel: \"m\"\n",
		"\"model\" : >\n  a\n  b\nlang: en":  "model: \"m\"\nlang: en\n",
		"\ufeffmodel: a\r\nlang: en\r\n":     "\ufeffmodel: \"m\"\r\nlang: en\r\n",
		"\xff\xfe#\x00 \x00\x2d\x4e":         "# 中\nmodel: \"m\"\n",
		"---\n  lang: en\n...\n":             "---\n  lang: en\n  model: \"m\"\n...\n",
		"runs:\n  dir: a\n":                  "runs:\n  dir: a\nmodel: \"m\"\n",
		"{lang: en}":                         "", // It is refused.
		"model: &a x\ndevice_id: *a\n":       "",
		"colours: a\n":                       "",
	} {
		got, err := edit("config.yaml", []byte(before), []entry{{"model", "m"}})
		if got != after || (err != nil) != (after == "") {
			t.Errorf("%q became %q, %v; want %q", before, got, err, after)
		}
	}
}

// FuzzEdit checks that whatever is accepted reads back with the value in it.
func FuzzEdit(f *testing.F) {
	f.Add("api_key: old # note\nlang: en\n", `a"b\c: #d`)
	f.Add("api_key: old\n", "")
	f.Add("", "\xe5")
	f.Fuzz(func(t *testing.T, before, value string) {
		text, err := edit("config.yaml", []byte(before), []entry{{"api_key", value}})
		if err != nil {
			return
		}
		var file config.File
		if err := yamlfile.Decode("config.yaml", []byte(text), &file); err != nil || file.APIKey != value {
			t.Errorf("%q in %q reads back as %q, %v", value, text, file.APIKey, err)
		}
	})
}

func TestUpdateFollowsALinkAndMakesTheFilePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links and modes differ")
	}
	dir := t.TempDir()
	target, link := filepath.Join(dir, "dotfile"), filepath.Join(dir, "config.yaml")
	must(t, os.WriteFile(target, []byte("lang: en\n"), 0o644))
	must(t, os.Symlink(target, link))
	must(t, update(link, []entry{{"api_key", "k"}}))
	info, err := os.Stat(target)
	must(t, err)
	left, _ := os.ReadDir(dir)
	_, err = os.Readlink(link)
	if err != nil || info.Mode().Perm() != 0o600 || len(left) != 2 || !strings.Contains(read(target), "api_key") {
		t.Errorf("link: %v, mode %v, files %v, text %q", err, info.Mode(), left, read(target))
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// read returns a file's text, or "" if there is none.
func read(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}
