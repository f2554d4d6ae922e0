package say

import (
	"embed"
	"io/fs"
	"sync"

	"github.com/leonelquinteros/gotext"
)

//go:embed zh/*.po
var files embed.FS

// catalogue is read when Chinese is first needed.
var catalogue = sync.OnceValue(readCatalogue)

func readCatalogue() *gotext.Po {
	po := gotext.NewPoFS(files)
	names, _ := fs.Glob(files, "zh/*.po") // Only a bad pattern fails.
	for _, name := range names {
		po.ParseFile(name)
	}
	return po
}

// chinese returns the translation, or the English if there is none.
func chinese(context, english string) string {
	var unformatted []any // Without arguments, gotext leaves the placeholders alone.
	if context != "" {
		return catalogue().GetC(english, context, unformatted...)
	}
	return catalogue().Get(english, unformatted...)
}
