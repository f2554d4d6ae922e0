package host

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/yamlfile"
)

// LoadPolicy reads the policy file, if there is one, and merges the gate's flags in.
func LoadPolicy(s config.Settings) (gate.Policy, error) {
	if err := checkPackageFlags(s); err != nil {
		return gate.Policy{}, err
	}
	var policy gate.Policy
	path := cmp.Or(s.Policy, config.PolicyFile())
	switch data, err := yamlfile.ReadFile(path); {
	case s.Policy == "" && errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return gate.Policy{}, say.Errorf("reading the policy: %w", err)
	default:
		if policy, err = gate.ParsePolicy(path, data); err != nil {
			return gate.Policy{}, err
		}
	}
	policy = MergeFlags(policy, s)
	return policy, policy.Validate()
}

// checkPackageFlags blames a flag for its own value, which the merged policy
// would report under a key that the person never wrote.
func checkPackageFlags(s config.Settings) error {
	for _, flag := range []struct {
		name     string
		packages []string
	}{{"--trust", s.Trust}, {"--only-app", s.OnlyApps}} {
		for _, pkg := range flag.packages {
			if (gate.Policy{OnlyApps: []string{pkg}}).Validate() != nil {
				return say.Errorf("%s: %q is not a package such as com.example.bank: "+
					"`phoneagent apps list` shows each app's",
					flag.name, pkg)
			}
		}
	}
	return nil
}

// MergeFlags returns p as the gate's flags amend it.
func MergeFlags(p gate.Policy, s config.Settings) gate.Policy {
	for _, pkg := range s.Trust {
		p.Trusted = append(slices.Clip(p.Trusted), apps.Trust{Package: pkg, Credentials: true, Irreversible: true})
	}
	if len(s.OnlyApps) > 0 {
		p.OnlyApps = s.OnlyApps
	}
	p.MaxIrreversible = cmp.Or(s.MaxIrreversible, p.MaxIrreversible)
	p.Yes = p.Yes || s.Yes
	return p
}

const secretPrefix = "PHONE_AGENT_SECRET_"

var secretName = regexp.MustCompile(`^[\pL\pN_.-]+$`)

// Secret returns the value of a secret: from PHONE_AGENT_SECRET_NAME, or else from a person.
func (h *Host) Secret(name string) (string, error) {
	if !secretName.MatchString(name) {
		// It is not quoted, since NAME=VALUE is the likely mistake.
		return "", say.Errorf("a secret's name has only letters, digits, and _ . -: put its value in " +
			secretPrefix + "NAME")
	}
	if h.unlockPIN != "" && strings.EqualFold(name, h.Settings.Unlock) {
		return "", say.Errorf("the secret %s is the lock screen's PIN: use it with --unlock alone", name)
	}
	value, missing := h.knownSecret(name)
	if missing == nil || h.opts.AskSecret == nil {
		return value, missing
	}
	value, err := h.opts.AskSecret(name)
	leftBlank := err == nil && value == ""
	if leftBlank || errors.Is(err, io.EOF) {
		return "", say.Errorf("%w, or type it when asked in a terminal", missing)
	}
	return value, err
}

// knownSecret is Secret without asking anyone.
func (h *Host) knownSecret(name string) (string, error) {
	variable := secretPrefix + strings.NewReplacer("-", "_", ".", "_").Replace(strings.ToUpper(name))
	if value := cmp.Or(h.opts.Getenv(secretPrefix+name), h.opts.Getenv(variable), h.Secrets[name]); value != "" {
		return value, nil
	}
	return "", say.Errorf("the secret %s has no value: set %s", name, variable)
}
