package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/leonelquinteros/gotext"

	"github.com/phoneagent/phoneagent/internal/say"
)

const header = `# The English is in the source. After changing it, run: go generate ./internal/say
msgid ""
msgstr ""
"Language: zh_CN\n"
"Content-Type: text/plain; charset=UTF-8\n"
`

// catalogue is what the files of translations hold.
type catalogue struct {
	dir     string
	paths   []string
	entries map[say.Phrase]entry
}

type entry struct{ path, chinese string }

func readCatalogue(root string) (catalogue, error) {
	c := catalogue{dir: filepath.Join(root, "internal", "say", "zh"), entries: map[say.Phrase]entry{}}
	var err error
	c.paths, err = filepath.Glob(filepath.Join(c.dir, "*.po"))
	for _, path := range c.paths {
		po := gotext.NewPo()
		po.ParseFile(path)
		c.add(path, "", po.GetDomain().GetTranslations())
		for context, translations := range po.GetDomain().GetCtxTranslations() {
			c.add(path, context+"::", translations)
		}
	}
	return c, err
}

func (c catalogue) add(path, prefix string, translations map[string]*gotext.Translation) {
	for english, t := range translations {
		phrase := say.Phrase(prefix + english)
		if english != "" && c.entries[phrase].chinese == "" {
			c.entries[phrase] = entry{path, t.Trs[0]}
		}
	}
}

// filesFor returns, by path, the files that hold exactly the phrases in uses.
// An entry stays in its file for as long as that file's package uses it.
func (c catalogue) filesFor(uses []use) map[string][]byte {
	homes := map[say.Phrase]string{}
	for _, u := range uses {
		path := c.pathFor(u.pkg)
		if homes[u.phrase] == "" || c.entries[u.phrase].path == path {
			homes[u.phrase] = path
		}
	}
	files := map[string][]byte{}
	for _, u := range uses {
		path := c.pathFor(u.pkg)
		if homes[u.phrase] != path {
			continue
		}
		delete(homes, u.phrase) // So that it is written once.
		if files[path] == nil {
			files[path] = []byte(header)
		}
		files[path] = append(files[path], formatEntry(u.phrase, c.entries[u.phrase].chinese)...)
	}
	return files
}

// pathFor names a package's file, as front-cli.po for internal/front/cli.
func (c catalogue) pathFor(pkg string) string {
	folders := slices.DeleteFunc(strings.Split(pkg, "/"), func(name string) bool { return name == "internal" })
	return filepath.Join(c.dir, strings.Join(folders, "-")+".po")
}

func formatEntry(p say.Phrase, chinese string) string {
	context, english := p.Split()
	text := fmt.Sprintf("msgid %s\nmsgstr %s\n", quote(english), quote(chinese))
	if context != "" {
		text = fmt.Sprintf("msgctxt %q\n", context) + text
	}
	return "\n" + text
}

// quote writes text as gettext does, with a string for each of its lines.
func quote(text string) string {
	lines := slices.Collect(strings.Lines(text))
	if len(lines) < 2 {
		return strconv.Quote(text)
	}
	quoted := `""`
	for _, line := range lines {
		quoted += "\n" + strconv.Quote(line)
	}
	return quoted
}
