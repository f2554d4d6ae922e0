package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/phoneagent/phoneagent/internal/say"
)

const quoted = `("(?:[^"\\]|\\.)*")`

// How a phrase is marked in each kind of file that the program embeds.
var (
	inTemplate = regexp.MustCompile(`(?:\{\{-?|\()\s*t\s+` + quoted)
	inScript   = regexp.MustCompile(`\b(?:say|phrase)\(\s*` + quoted)
	inRules    = regexp.MustCompile(`(?m)^\s+reason: (.+)$`)
)

// embeddedPhrases returns the phrases in pages, scripts and the gate's rules.
func embeddedPhrases(paths []string) (phrases []say.Phrase, err error) {
	for _, path := range paths {
		var mark *regexp.Regexp
		switch {
		case filepath.Ext(path) == ".html":
			mark = inTemplate
		case filepath.Ext(path) == ".js":
			mark = inScript
		case filepath.Base(path) == "rules.yaml":
			mark = inRules
		default:
			continue
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		for _, match := range mark.FindAllStringSubmatch(string(content), -1) {
			text := match[1]
			if unquoted, err := strconv.Unquote(text); err == nil {
				text = unquoted
			}
			phrases = append(phrases, say.Phrase(text))
		}
	}
	return phrases, nil
}
