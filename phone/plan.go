package phone

import (
	"regexp"
	"strings"
)

// Plan is a model's own checklist for a task: one part a line, with "[x]" before
// each that is done. It is the model's claim, and is only ever shown.
type Plan string

// maxPlan is the most characters of a plan that are kept.
const maxPlan = 2000

// planLine allows for a bullet or a number before the box, and for no box at all.
var planLine = regexp.MustCompile(`^\s*(?:[-*•]\s*|\d+[.)、]\s*)?(?:\[\s*([xX✓✔√]?)\s*\])?\s*(.*)`)

// Progress returns how many parts are done, how many there are, and the first that is not done.
func (p Plan) Progress() (done, total int, next string) {
	for line := range strings.Lines(string(p)) {
		parts := planLine.FindStringSubmatch(line)
		ticked, part := parts[1] != "", strings.TrimSpace(parts[2])
		if part == "" {
			continue
		}
		total++
		switch {
		case ticked:
			done++
		case next == "":
			next = part
		}
	}
	return done, total, next
}
