package host

import (
	"regexp"
	"strings"

	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/sim"
)

var digits = regexp.MustCompile(`^[0-9]+$`)

// readUnlockPIN returns the PIN that the settings name, if any. It stays out of
// the host's secrets, which a model may type. No error quotes the flag's value
// if that could be the PIN.
func (h *Host) readUnlockPIN(s config.Settings) (string, error) {
	switch {
	case s.Unlock == "":
		return "", nil
	case digits.MatchString(s.Unlock):
		return "", say.Errorf("--unlock takes the name of a secret, and not the PIN: "+
			"set %sLOCK_PIN, and write --unlock LOCK_PIN", secretPrefix)
	case s.Demo:
		return sim.LockPIN, nil
	}
	pin, err := h.Secret(s.Unlock)
	return strings.TrimSpace(pin), err
}
