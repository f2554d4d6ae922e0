package cli

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/front/terminal"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// addRun adds the run command, and makes it what the root does too.
func (a *app) addRun(root *cobra.Command) {
	run := &cobra.Command{
		Use:   "run [flags] [TASK]",
		Short: "Carry out a task, or with none, ask for one after another",
	}
	root.AddCommand(run)
	root.Args = oneTask
	for _, cmd := range []*cobra.Command{root, run} {
		cmd.ValidArgsFunction = cobra.NoFileCompletions
		d := a.driver(cmd)
		d.flowFlags()
		d.answer.addShape(cmd.Flags())
		d.answer.addOutput(cmd.Flags())
		addRowsFlags(cmd.Flags(), &d.rows)
		cmd.RunE = d.runTask
	}
}

func (d *driver) runTask(cmd *cobra.Command, args []string) error {
	s, err := d.settings(cmd)
	if err != nil {
		return err
	}
	if !cmd.HasParent() {
		for _, try := range d.shortcuts {
			if done, err := try(cmd, &s); done || err != nil {
				return err
			}
		}
	}
	h, err := d.newHost(cmd.Context(), s, host.Options{})
	if err != nil {
		return err
	}
	defer h.Close()
	for _, name := range []string{"save-flow", "var", "schema", "fields", "output", "rows"} {
		if len(args) == 0 && cmd.Flags().Changed(name) {
			return exit.Misusef("--%s goes with one task: write it on the command line", name)
		}
	}
	if cmd.Flags().Changed("rows") {
		return d.driveRows(h, strings.Join(args, " "))
	}
	if d.rows.Encoding != "" || d.rows.StartOver {
		return exit.Misusef("--encoding and --start-over go with --rows")
	}
	if len(args) == 0 {
		return d.attend(h, func(term *terminal.Terminal) error { return d.converse(term, h) })
	}
	return d.driveTask(h, strings.Join(args, " "))
}

// maxEarlier is how many earlier tasks a follow-up knows of.
const maxEarlier = 10

// converse asks for one task after another, until the person leaves.
func (d *driver) converse(term *terminal.Terminal, h *host.Host) error {
	if !term.Attended() {
		if d.cmd.Flags().Changed("connect") {
			return nil // Connecting was the whole job.
		}
		return exit.Misusef(
			`there is no task, and no terminal to ask for one: write phoneagent "TASK", or see phoneagent --help`)
	}
	ctx, lang := d.cmd.Context(), h.Settings.Display()
	help := say.In(lang,
		"What should the phone do? A task can follow up the last one. /new starts afresh, and quit leaves.")
	term.Note(help)
	var next phone.State
	for {
		task, err := term.ReadTask(ctx)
		word := strings.ToLower(task)
		switch {
		case errors.Is(err, io.EOF), slices.Contains([]string{"q", "quit", "exit", "/quit", "/exit", "退出"}, word):
			return nil
		case err != nil:
			return exit.Interrupted
		case word == "/new":
			next = phone.State{}
		case word == "help", strings.HasPrefix(word, "/") && !strings.Contains(word, " "):
			term.Note(help)
		case task != "":
			next.Task = task
			result, err := d.run(term, h, host.Job{State: next, Typed: true})
			if ctx.Err() != nil {
				return err
			}
			if result.State.Started {
				next = followUp(h.Settings.Lang, next.Earlier, result.Result)
			}
		}
	}
}

// followUp returns where the task after r starts. It knows the earlier tasks, and
// has their quota, totals and refusals, but none of their approvals.
func followUp(lang prompts.Lang, earlier []phone.Exchange, r phone.Result) phone.State {
	earlier = append(earlier, exchange(lang, r))
	return phone.State{Earlier: earlier[max(len(earlier)-maxEarlier, 0):], Memory: r.State.Memory.Resumed()}
}

// exchange is what a follow-up is told about a task, in the prompt's language. It
// says so if the task was left undone.
func exchange(lang prompts.Lang, r phone.Result) phone.Exchange {
	e := phone.Exchange{Task: r.State.Task, Result: r.Message}
	if r.Outcome != phone.Finished {
		e.Result = "(" + string(r.Outcome) + ") " + words.Ending(lang, r)
	}
	return e
}
