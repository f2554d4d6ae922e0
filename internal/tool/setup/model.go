package setup

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/tool/doctor"
	"github.com/phoneagent/phoneagent/phone/model"
)

const keyVariable = "PHONE_AGENT_API_KEY"

// choice is a model as the config file is to have it.
type choice struct {
	baseURL, name, dialect, key string
	option                      int // Its place in the menu.
}

// model has the person choose a model and try it, until it works or they keep it anyway.
func (d *dialogue) model(ctx context.Context) error {
	inForce, was := d.Settings, d.stored
	var last choice
	for {
		c, keep, err := d.chooseModel(ctx, inForce, last)
		if err != nil {
			return err
		}
		s := &d.Settings
		*s = inForce
		if !keep {
			s.BaseURL, s.Model, s.Dialect = c.baseURL, c.name, c.dialect
			s.APIKey, last = cmp.Or(c.key, d.Getenv(keyVariable), config.NoAPIKey), c
		}
		again, err := d.try(ctx, d.Model)
		if err != nil {
			return err
		}
		if again {
			continue
		}
		if !keep {
			d.set("base_url", was.BaseURL, c.baseURL)
			d.set("model", was.Model, c.name)
			d.set("dialect", was.Dialect, c.dialect)
			d.set("api_key", was.APIKey, c.key)
		}
		return d.guard(ctx)
	}
}

// chooseModel asks for a model, unless the person keeps the one in force. Last
// is what they chose a moment ago, which they need not type again.
func (d *dialogue) chooseModel(
	ctx context.Context,
	inForce config.Settings,
	last choice,
) (c choice, keep bool, err error) {
	providers := d.providers()
	var labels []string
	if d.stored.BaseURL != "" || d.stored.Model != "" || inForce.BaseURL != model.DefaultBaseURL {
		if client, err := model.New(model.Config{BaseURL: inForce.BaseURL}); err == nil {
			labels = append(labels, d.say("Keep %s at %s", inForce.Model, client.Address()))
		}
	}
	first := len(labels)
	for _, p := range providers {
		labels = append(labels, p.label)
	}
	i, err := d.choose(ctx, d.say("Which model? It will be sent the phone's screen."), labels, last.option)
	if err != nil || i < first {
		return c, true, err
	}
	p := providers[i-first]
	if p.advice != "" {
		d.term.Warn(p.advice)
	}
	c = choice{baseURL: p.baseURL, name: p.model, option: i}
	retry := last.name != "" && last.option == i
	if retry {
		c = last
	}
	if !p.hosted() {
		if c, err = d.describeServer(ctx, c, retry); err != nil {
			return c, false, err
		}
	}
	c.key, err = d.askKey(ctx, p, d.knownKey(c.baseURL, last))
	return c, false, err
}

// describeServer asks about the person's own server. Enter gives what usual has.
// On a retry the dialect is asked for, whatever the name suggests.
func (d *dialogue) describeServer(ctx context.Context, usual choice, retry bool) (c choice, err error) {
	c.option = usual.option
	for {
		if c.baseURL, err = d.askOr(ctx, d.say("Its base URL"), usual.baseURL); err != nil {
			return c, err
		}
		if _, err := model.New(model.Config{BaseURL: c.baseURL}); err == nil {
			break
		}
		d.term.Warn(d.say("Write it like %s", model.DefaultBaseURL))
	}
	if c.name, err = d.askOr(ctx, d.say("The model's name"), usual.name); err != nil {
		return c, err
	}
	if named := namedDialect(c.name); named == "" || retry {
		c.dialect, err = d.askDialect(ctx, cmp.Or(model.Dialect(usual.dialect), named))
	}
	return c, err
}

// namedDialect returns the dialect that a model's name states, or "". A client
// takes a name with no hint for AutoGLM, which is worth a question here.
func namedDialect(name string) model.Dialect {
	client, err := model.New(model.Config{Name: name})
	if err != nil {
		return ""
	}
	if client.Dialect() == model.AutoGLM && !strings.Contains(fold(name), string(model.AutoGLM)) {
		return ""
	}
	return client.Dialect()
}

func (d *dialogue) askDialect(ctx context.Context, usual model.Dialect) (string, error) {
	families := map[model.Dialect]string{
		model.AutoGLM: "AutoGLM-Phone",
		model.Qwen:    "Qwen3-VL, GUI-Owl 1.5",
		model.Qwen25:  "Qwen2.5-VL, GUI-Owl 1.0",
		model.MAIUI:   "MAI-UI",
		model.UITARS:  "UI-TARS",
		model.Tools:   d.say("any vision model with function calling"),
	}
	dialects := model.Dialects()
	labels := make([]string, len(dialects))
	for i, dialect := range dialects {
		labels[i] = string(dialect) + ": " + families[dialect]
	}
	d.print("\n")
	i, err := d.choose(ctx, d.say("Which dialect does it speak?"), labels, max(slices.Index(dialects, usual), 0))
	if err != nil {
		return "", err
	}
	return string(dialects[i]), nil
}

// knownKey returns the key that was typed or saved for this address. One
// server's key is never offered to another.
func (d *dialogue) knownKey(baseURL string, last choice) string {
	switch baseURL {
	case last.baseURL:
		return last.key
	case cmp.Or(d.stored.BaseURL, model.DefaultBaseURL):
		return d.stored.APIKey
	}
	return ""
}

// askKey returns the key to save, or "" for none.
func (d *dialogue) askKey(ctx context.Context, p provider, known string) (string, error) {
	question := d.say("Paste the API key, which is not shown.")
	if p.hosted() {
		question = d.say("Create an API key at %s and paste it here. It is not shown.", p.site)
	}
	switch {
	case known != "":
		question += d.say(" Enter keeps the one that you gave before.")
	case d.Getenv(keyVariable) != "":
		question += d.say(" Enter uses %s, and saves none.", keyVariable)
	default:
		question += d.say(" Enter goes on with none.")
	}
	for {
		key, err := d.read(ctx, question, true)
		key = strings.Trim(strings.TrimPrefix(key, "Bearer "), `"'`)
		if err != nil || !strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }) {
			return cmp.Or(key, known), err
		}
		d.term.Warn(d.say("A key has no spaces, and only ASCII: copy it again."))
	}
}

// try offers a test of a model, and reports whether the person wants to choose again.
func (d *dialogue) try(ctx context.Context, test func(context.Context) []doctor.Check) (again bool, err error) {
	offer := d.say("Test it now, with one request and a generated screen?")
	if yes, err := d.confirm(ctx, offer); !yes {
		return false, err
	}
	stop := d.busy("Asking the model")
	checks := test(ctx)
	stop()
	if ctx.Err() != nil {
		return false, ctx.Err()
	}
	d.show(checks...)
	if !slices.ContainsFunc(checks, func(c doctor.Check) bool { return c.Status == doctor.Failed }) {
		return false, nil
	}
	again, err = d.confirm(ctx, d.say("Choose again? With n, this choice stays."))
	d.pending = d.pending || !again
	return again, err
}
