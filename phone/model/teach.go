package model

import (
	"cmp"
	"errors"
	"image"
	"io/fs"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// systemText is what the model is told at every step, whatever the screen.
func (c *Client) systemText(p phone.Prompt, extent image.Point, h habits) string {
	prompt := c.system
	if prompt == "" {
		prompt = prompts.System(string(c.dialect), p.Lang, time.Now(), extent)
	}
	var apps string
	if c.grammar.knowsApps && p.Apps != nil {
		apps = clipTokens(strings.Join(p.Apps(), ", "), h.context/16)
	}
	return paragraphs(
		prompt,
		headed(say.In(p.Lang, "The user's standing instructions:\n"), c.instructions),
		headed(say.In(p.Lang, "Installed apps: "), apps),
	)
}

// appNotes returns what the user has written about the app in front, or "".
func (c *Client) appNotes(p phone.Prompt) (string, error) {
	if c.notes == nil || p.Observation == nil {
		return "", nil
	}
	screen := p.Observation.Screen
	data, err := fs.ReadFile(c.notes, cmp.Or(screen.ActivityPackage, screen.Package)+".md")
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) {
		return "", nil
	}
	if err != nil {
		return "", say.Errorf("the notes for this app cannot be read: %w: mend or remove that file", err)
	}
	return strings.TrimSpace(text.Decode(data)), nil
}
