package phone

import (
	"cmp"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
	"github.com/phoneagent/phoneagent/prompts"
)

// withDefaults checks c, and fills in its zero fields.
func (c Config) withDefaults() (Config, error) {
	switch {
	case c.Device == nil:
		return c, say.Errorf("there is no phone: set Config.Device, for example with android.Open")
	case c.MaxSteps < 0 || c.Timeout < 0 || c.ApprovalTimeout < 0:
		return c, say.Errorf("a limit is negative: MaxSteps, Timeout and ApprovalTimeout take zero for their default")
	case c.Mode != "" && c.Mode != DryRun && c.Mode != Rehearse:
		return c, say.Errorf("mode %q is unknown: use DryRun, Rehearse or none", c.Mode)
	case c.Observe != "" && c.Observe != ViewImage && c.Observe != ViewText && c.Observe != ViewBoth:
		return c, say.Errorf("view %q is unknown: use image, text or both", c.Observe)
	}
	for name, value := range c.Secrets {
		if !secret.ValidName(name) {
			return c, say.Errorf("secret %q has a bad name: use letters, digits and underscores", name)
		}
		if value == "" {
			return c, say.Errorf("secret %s is empty: give it a value, or leave it out", name)
		}
	}
	if err := c.checkFiles(); err != nil {
		return c, err
	}
	if _, ok := c.Device.(Inbox); c.CodesFromPhone && !ok {
		return c, say.Errorf("this phone's messages cannot be read: leave CodesFromPhone unset")
	}
	if err := checkUnlockPIN(c.UnlockPIN); err != nil {
		return c, err
	}
	var err error
	if c.Lang, err = say.ParseLang(string(cmp.Or(c.Lang, prompts.English))); err != nil {
		return c, err
	}
	if c.Display, err = say.ParseLang(string(cmp.Or(c.Display, c.Lang))); err != nil {
		return c, err
	}
	c.Observe = cmp.Or(c.Observe, ViewImage)
	c.MaxSteps = cmp.Or(c.MaxSteps, DefaultMaxSteps)
	c.MaxImageSide = cmp.Or(c.MaxImageSide, DefaultMaxImageSide)
	c.ApprovalTimeout = cmp.Or(c.ApprovalTimeout, DefaultApprovalTimeout)
	c.Reconnect = cmp.Or(c.Reconnect, DefaultReconnect)
	return c, c.Policy.Validate()
}

func checkTask(task string) error {
	if len(task) > text.MaxTask { // An empty one is allowed, since a session needs none.
		return text.CheckTask(task)
	}
	return nil
}
