package shell

import (
	"context"
	"regexp"
	"slices"
	"strings"
)

func grep(_ context.Context, c Call) int {
	if len(c.Args) != 1 && (len(c.Args) != 2 || c.Arg(0) != "-E") {
		return Unsupported
	}
	matches, err := matcher(c.Arg(-1))
	if err != nil {
		return c.Failf(2, "grep: bad regex: %v", err)
	}
	var found []byte
	for line := range strings.Lines(string(c.input())) {
		line = strings.TrimSuffix(line, "\n")
		if matches(line) {
			found = append(append(found, line...), '\n')
		}
	}
	if found == nil {
		return 1
	}
	return c.Emit(found)
}

// matcher compiles each alternative of a pattern by itself where it can, since a
// plain word is then looked for many times more quickly.
func matcher(pattern string) (func(line string) bool, error) {
	alternatives := []string{pattern}
	if !strings.ContainsAny(pattern, `([\`) {
		alternatives = strings.Split(pattern, "|")
	}
	var tests []func(string) bool
	for _, alternative := range alternatives {
		test := func(line string) bool { return strings.Contains(line, alternative) }
		if regexp.QuoteMeta(alternative) != alternative {
			re, err := regexp.Compile(alternative)
			if err != nil {
				return nil, err
			}
			test = re.MatchString
		}
		tests = append(tests, test)
	}
	return func(line string) bool {
		return slices.ContainsFunc(tests, func(test func(string) bool) bool { return test(line) })
	}, nil
}
