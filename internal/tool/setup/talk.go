package setup

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/internal/tool/doctor"
)

func (d *dialogue) say(p say.Phrase, args ...any) string {
	return say.In(d.Settings.Display(), p, args...)
}

func (d *dialogue) print(lines string) { _, _ = io.WriteString(d.term, lines) } // A Terminal takes every write.

// tell prints a paragraph in the person's language.
func (d *dialogue) tell(p say.Phrase, args ...any) {
	d.print(d.layout.Hang("", "", text.Plain, d.say(p, args...)))
}

// show prints checks, without those cures that only send a person here.
func (d *dialogue) show(checks ...doctor.Check) {
	for i, c := range checks {
		if strings.Contains(c.Cure, "`phoneagent setup`") {
			checks[i].Cure = ""
		}
	}
	d.print(doctor.Page{Layout: d.layout, Lang: d.Settings.Display()}.Checks(checks...))
}

// busy turns the spinner until stop is called.
func (d *dialogue) busy(p say.Phrase) (stop func()) {
	d.term.Busy(d.say(p))
	return func() { d.term.Busy("") }
}

// fold reads an answer that was typed in any case, or with a Chinese keyboard on.
func fold(answer string) string { return strings.ToLower(width.Fold.String(answer)) }

// ask returns the answer to a question. As with every question here, the error
// is io.EOF if the person leaves.
func (d *dialogue) ask(ctx context.Context, question string) (string, error) {
	return d.read(ctx, question, false)
}

func (d *dialogue) read(ctx context.Context, question string, secret bool) (string, error) {
	if err := ctx.Err(); err != nil {
		return "", err
	}
	d.print("\n")
	line, err := d.term.ReadLine(ctx, question, secret)
	line = strings.TrimSpace(line)
	switch fold(line) {
	case "q", "quit", "exit", "退出":
		return "", io.EOF
	}
	return line, err
}

// askOr asks until there is an answer. Enter gives usual, if that is not empty.
func (d *dialogue) askOr(ctx context.Context, question, usual string) (answer string, err error) {
	if usual != "" {
		question += " [" + usual + "]"
	}
	for answer == "" && err == nil {
		answer, err = d.ask(ctx, question)
		answer = cmp.Or(answer, usual)
	}
	return answer, err
}

// confirm asks a question to which Enter says yes.
func (d *dialogue) confirm(ctx context.Context, question string) (bool, error) {
	return d.yesOrNo(ctx, question+" [Y/n]", true)
}

// agree asks a question to which Enter says no.
func (d *dialogue) agree(ctx context.Context, question string) (bool, error) {
	return d.yesOrNo(ctx, question+" [y/N]", false)
}

func (d *dialogue) yesOrNo(ctx context.Context, question string, usual bool) (bool, error) {
	for {
		answer, err := d.ask(ctx, question)
		if err != nil {
			return false, err
		}
		switch fold(answer) {
		case "":
			return usual, nil
		case "y", "yes", "是", "好":
			return true, nil
		}
		if declines(answer) {
			return false, nil
		}
	}
}

func (d *dialogue) list(options []string) {
	for i, option := range options {
		d.print(d.layout.Hang(fmt.Sprintf("  %d  ", i+1), "     ", text.Plain, option))
	}
}

// choose returns the index of one of options. Enter gives usual.
func (d *dialogue) choose(ctx context.Context, question string, options []string, usual int) (int, error) {
	d.list(options)
	for {
		answer, err := d.askOr(ctx, question, strconv.Itoa(usual+1))
		n, _ := strconv.Atoi(fold(answer))
		listed := n >= 1 && n <= len(options)
		if err != nil || listed {
			return n - 1, err
		}
		d.term.Warn(d.say("Type a number from 1 to %d.", len(options)))
	}
}
