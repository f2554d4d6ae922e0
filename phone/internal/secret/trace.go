package secret

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A resumed run has to mask the codes that were given before it, and no record
// may hold them. So a record holds a trace of each, which a great many other
// values share. A full hash would not do: a million guesses find any six digits.

// traceOf describes a number by its length alone, and any other code by its
// length and one byte of its hash.
func traceOf(code string) string {
	code = withoutSeparators(strings.Map(fold, code))
	if allDigits(code) {
		return fmt.Sprintf("%d digits", len(code))
	}
	return fmt.Sprintf("%d bytes %02x", len(code), sha256.Sum256([]byte(code))[0])
}

func tracesOf(codes []string) []string {
	var traces []string
	for _, code := range codes {
		if len(code) >= MinHidden {
			traces = append(traces, traceOf(code))
		}
	}
	slices.Sort(traces)
	return slices.Compact(traces)
}

// earlierCodes is what a resumed run knows of the codes that were given before.
type earlierCodes struct {
	traces []string
	task   string // What is written here is no code.
}

// Recall makes the vault hide whatever fits one of the traces of an earlier
// part of the run, unless it is written in the task.
func (v *Vault) Recall(traces []string, task string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.earlier = earlierCodes{traces: traces, task: task}
	if len(traces) > 0 {
		v.exposure.screensLeft = codeScreens
	}
}

// codeForms match a code as one word, with hyphens, and as groups of digits.
var codeForms = []*regexp.Regexp{
	regexp.MustCompile(`[0-9A-Za-z]+`),
	regexp.MustCompile(`[0-9A-Za-z]+(?:-[0-9A-Za-z]+)+`),
	regexp.MustCompile(`\d{3,4}(?: \d{3,4})+`),
}

func (e earlierCodes) find(text string) []span {
	if len(e.traces) == 0 {
		return nil
	}
	var found []span
	for _, form := range codeForms {
		for _, at := range form.FindAllStringIndex(text, -1) {
			start, end := at[0], at[1]
			word := text[start:end]
			fits := slices.Contains(e.traces, traceOf(word)) && !strings.Contains(e.task, word)
			if fits && !inLargerNumber(text[:start], text[end:]) {
				found = append(found, span{start: start, end: end, standIn: Hidden})
			}
		}
	}
	return found
}
