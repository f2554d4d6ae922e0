package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/internal/say"
)

var (
	scriptVerb = regexp.MustCompile(`%(\[\d+\])?[sd]`) // The placeholders that a script can fill in.
	unquoted   = regexp.MustCompile("\\b(?:say|phrase)\\(\\s*[`']")
	sayCall    = regexp.MustCompile(`\bsay\(\s*` + quoted)
)

func TestScriptsGiveEachPhraseTheArgumentsThatItTakes(t *testing.T) {
	src, known := load(t)
	for _, pkg := range src.packages {
		for _, path := range pkg.EmbedFiles {
			if filepath.Ext(path) == ".js" {
				checkScript(t, path, known)
			}
		}
	}
}

func checkScript(t *testing.T, path string, known catalogue) {
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	script, name := string(content), filepath.Base(path)
	if unquoted.MatchString(script) {
		t.Errorf("%s: a phrase must be in double quotes, with a placeholder for each value", name)
	}
	phrases, _ := embeddedPhrases([]string{path})
	for _, p := range phrases {
		if strings.Contains(scriptVerb.ReplaceAllString(p.String()+" "+known.entries[p].chinese, ""), "%") {
			t.Errorf("%s: %q or its translation has a placeholder that scripts do not know", name, p)
		}
	}
	for _, at := range sayCall.FindAllStringSubmatchIndex(script, -1) {
		format, _ := strconv.Unquote(script[at[2]:at[3]])
		want := len(placeholders(say.Phrase(format).String()))
		if got := argumentsIn(script[at[1]:]); got != want {
			t.Errorf("%s: %q takes %d arguments, and gets %d", name, format, want, got)
		}
	}
}

// argumentsIn counts the arguments that remain in a call, given what follows its first.
func argumentsIn(rest string) (count int) {
	depth := 0
	for i, r := range rest {
		switch {
		case r == ')' && depth == 0:
			return count
		case r == ',' && depth == 0 && !strings.HasPrefix(strings.TrimSpace(rest[i+1:]), ")"):
			count++
		case strings.ContainsRune("([{", r):
			depth++
		case strings.ContainsRune(")]}", r):
			depth--
		}
	}
	return count
}
