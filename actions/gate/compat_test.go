package gate

import (
	"fmt"
	"testing"

	"github.com/phoneagent/phoneagent/actions/gate/internal/deed"
	"github.com/phoneagent/phoneagent/internal/dev/compat"
)

// Policies name the built-in rules, so each keeps its name, its kind and its risk.
func TestCompatibility(t *testing.T) {
	var lines []string
	for _, name := range append(ruleNames(), repeatedPayment, guardRule, guardFailed.Name) {
		lines = append(lines, "rule "+name)
	}
	for _, r := range deed.Rules() {
		lines = append(lines, fmt.Sprintf("rule %s: kind %s, risk %s", r.Name, r.Kind, r.Risk))
	}
	compat.Check(t, "rules", lines)
}
