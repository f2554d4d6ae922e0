package cli

import (
	_ "embed" // For the starter policy.
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/prompts"
)

// starterOutline is the starter policy, with a {{name}} in the place of each comment.
//
//go:embed policy_starter.yaml
var starterOutline string

var starterComments = map[string]say.Phrase{
	"intro": "phoneagent's policy. As it stands, this file changes nothing: the gate asks\n" +
		"before it pays, sends, deletes, installs, grants or types a credential.\n" +
		"Take the \"# \" off the lines that you want, and try them with\n" +
		"`phoneagent policy check`.",
	"rules": "The first rule that matches an action gives its verdict.\n" +
		"  Conditions: app, activity, kind, risk, rule, label, message,\n" +
		"              min_amount, max_amount, max_total, currency\n" +
		"  Kinds:      payment, transfer, send, call, delete, install, permission,\n" +
		"              password, code, card, sign_in, navigate, typing, flagged, unknown\n" +
		"  Verdicts:   allow, notify, countdown, ask, takeover, block",
	"small_transfers": "Transfers of up to 50 pass, until the run has moved 200.",
	"other_payments":  "Other payments ask, even with --yes or in a trusted app.",
	"passwords":       "Passwords go on after a countdown, and codes only notify.",
	"own_button":      "A button of your own to hold back.",
	"trusted": "Apps whose built-in questions are answered for them.\n" +
		"`phoneagent apps trust PKG` writes an entry that is pinned to the app's certificate.",
	"credentials":  "Type passwords and codes, and sign in.",
	"irreversible": "Pay, send and delete, within the quota.",
	"see":          "Show its protected screens as wireframes.",
	"secrets":      "Where each --secret may be typed.",
	"limits":       "The most irreversible actions in one run, and the only apps that may be used.",
	"hooks":        "Commands that get each step as JSON. One that fails before a step refuses it.",
}

// starterPolicy returns the file that "policy init" writes.
func starterPolicy(lang prompts.Lang) string {
	var b strings.Builder
	for line := range strings.Lines(starterOutline) {
		lead, name, hasComment := strings.Cut(line, "{{")
		if hasComment {
			comment := starterComments[strings.TrimSuffix(strings.TrimSpace(name), "}}")].In(lang)
			line = lead + strings.ReplaceAll(comment, "\n", "\n"+lead) + "\n"
		}
		b.WriteString(line)
	}
	return b.String()
}
