// Package setup takes a newcomer from nothing to a first task, in a dialogue
// that they can leave at any point and have again. Start with [Run].
//
// It changes three things, each only at the person's word: it installs an APK
// that they have downloaded, it downloads the models of PP-OCR, and as its last
// step it writes the config file.
package setup

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/internal/tool/doctor"
	"github.com/phoneagent/phoneagent/prompts"
)

// Terminal is where the dialogue is held.
type Terminal interface {
	io.Writer
	Busy(activity string) // It shows a spinner, until the activity is "".
	Warn(text string)
	ReadLine(ctx context.Context, question string, secret bool) (string, error)
}

// Options is what a dialogue needs.
type Options struct {
	Doctor   doctor.Doctor // With the settings in force. Its checks say what is left to do.
	Terminal Terminal
	Layout   text.Layout // That of Terminal.
	Models   *Models     // Those to offer for download. If nil, PP-OCR is not offered.
	// LangGiven says that a flag or a variable has chosen the language.
	LangGiven bool
}

// dialogue is one sitting.
type dialogue struct {
	doctor.Doctor // Its settings follow the person's choices.
	term          Terminal
	layout        text.Layout
	models        *Models

	stored  config.Settings // What the config file said at the start.
	changes []entry         // What it is to say in place of that.
	pending bool            // The person went past something that a task needs.
}

// Run holds the dialogue. To leave it early is no error.
func Run(ctx context.Context, opts Options) error {
	d := &dialogue{Doctor: opts.Doctor, term: opts.Terminal, layout: opts.Layout, models: opts.Models}
	var err error
	if d.stored, err = readStored(d.Settings.File); err != nil {
		return err
	}
	err = d.hold(ctx, opts.LangGiven || d.stored.Lang != "")
	if errors.Is(err, io.EOF) {
		d.print("\n")
		d.tell("The config is unchanged. Run `phoneagent setup` again at any time.")
		return nil
	}
	return err
}

func (d *dialogue) hold(ctx context.Context, langKnown bool) error {
	if !langKnown {
		if err := d.chooseLang(ctx); err != nil {
			return err
		}
	}
	d.set("lang", string(d.stored.Lang), string(d.Settings.Lang))
	d.tell("Four steps lead to a first task. Nothing is changed without your word, and q leaves at any point.")
	for _, step := range []struct {
		title string
		take  func(context.Context) error
	}{
		{d.say("1/4  The phone"), d.phone},
		{d.say("2/4  The model"), d.model},
		{d.say("3/4  Reading screens (optional)"), d.reader},
		{d.say("4/4  The config"), d.save},
	} {
		d.print("\n" + step.title + "\n\n")
		if err := step.take(ctx); err != nil {
			return err
		}
	}
	d.farewell()
	return nil
}

func (d *dialogue) chooseLang(ctx context.Context) error {
	d.list([]string{"中文", "English"})
	for {
		answer, err := d.ask(ctx, "语言 / Language [1/2]")
		if err != nil {
			return err
		}
		switch fold(answer) {
		case "1", "cn", "zh", "中文":
			d.Settings.Lang = prompts.Chinese
		case "2", "en", "english":
			d.Settings.Lang = prompts.English
		default:
			continue
		}
		d.Settings.Locale = d.Settings.Lang
		d.print("\n")
		return nil
	}
}

// set notes that a key of the config file, which was one thing, is to be another.
func (d *dialogue) set(key, was, value string) {
	if value != was {
		d.changes = append(d.changes, entry{key, value})
	}
}

func (d *dialogue) save(ctx context.Context) error {
	path := d.Settings.File
	if len(d.changes) == 0 {
		d.tell("There is nothing to change in %s.", path)
		return nil
	}
	d.tell("These go into %s, which only you can read. The rest of it stays as it is.", path)
	for _, e := range d.changes {
		if e.key == "api_key" && e.value != "" {
			e.value = "********"
		}
		d.print("  " + text.Line(e.String()) + "\n")
	}
	for question := d.say("Save?"); ; question = d.say("Try again?") {
		if yes, err := d.confirm(ctx, question); err != nil || !yes {
			return cmp.Or(err, io.EOF)
		}
		err := update(path, d.changes)
		if err == nil {
			break
		}
		d.term.Warn(say.Error(d.Settings.Display(), err)) // The answers are kept while the person mends it.
	}
	d.tell("Saved.")
	for _, e := range d.changes {
		name := "PHONE_AGENT_" + strings.ToUpper(e.key)
		value := strings.TrimSpace(d.Getenv(name))
		if value != "" && value != e.value && e.value != "" && e.key != "lang" {
			d.term.Warn(d.say("%s is set, and beats the config file: unset it.", name))
		}
	}
	return nil
}

func (d *dialogue) farewell() {
	command := "  phoneagent"
	if d.Settings.File != config.Defaults().File && d.Settings.File != d.Getenv("PHONE_AGENT_CONFIG") {
		command += ` --config "` + d.Settings.File + `"`
	}
	d.print("\n")
	if d.pending {
		d.tell("Something is still to be done. This says what:")
		d.print(command + " doctor\n")
	}
	d.tell("A first task to try. You are asked before anything is paid, sent or deleted.")
	d.print(command + d.say(` "open Settings"`) + "\n")
}
