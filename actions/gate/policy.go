package gate

import "github.com/phoneagent/phoneagent/apps"

// DefaultMaxIrreversible is the quota of a policy that names none.
const DefaultMaxIrreversible = 10

// Policy is the user's say in the gate's decisions.
type Policy struct {
	// Rules are tried in order, and the first that matches replaces the built-in verdict.
	Rules []Rule `json:"rules,omitempty"`
	// Secrets says, by name, where each secret may be typed.
	Secrets map[string]Binding `json:"secrets,omitempty"`
	// CodeSenders has, by package, the senders whose codes the app may be given
	// from the phone's own messages without a question.
	CodeSenders map[string][]string `json:"code_senders,omitempty"`
	// Trusted apps have built-in questions answered for them.
	Trusted []apps.Trust `json:"trusted,omitempty"`
	// OnlyApps, unless empty, are the only packages that may be used.
	OnlyApps []string `json:"only_apps,omitempty"`
	// MaxIrreversible is the most irreversible inputs in one run. No yes lifts
	// it. Nil means DefaultMaxIrreversible.
	MaxIrreversible *int `json:"max_irreversible,omitempty"`
	// Yes answers every built-in question with yes.
	Yes bool `json:"yes,omitempty"`
	// Hooks are commands that the session runs around each input.
	Hooks Hooks `json:"hooks,omitzero"`

	_ struct{}
}

// Hooks names commands, each as a list of arguments that no shell reads.
type Hooks struct {
	Before [][]string `json:"before,omitempty"`
	After  [][]string `json:"after,omitempty"`

	_ struct{}
}

func (p Policy) quota() int {
	if p.MaxIrreversible == nil {
		return DefaultMaxIrreversible
	}
	return *p.MaxIrreversible
}
