// Phoneagent-ocr reads the text on a screen for phoneagent. It is a
// program of its own so that a crash in native code cannot end a run.
package main

import (
	"os"

	"github.com/phoneagent/phoneagent/internal/ocr/ppocr"
	"github.com/phoneagent/phoneagent/internal/run/config"
)

func main() {
	lang := config.LocaleOf(nil, os.Getenv)
	os.Exit(ppocr.Main(lang, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
