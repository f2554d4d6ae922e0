package text

import (
	"regexp"
	"sync"
)

// Pattern compiles a regular expression on first use. One with Unicode classes or
// many words takes up to a millisecond, which every start of a program would pay.
func Pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
