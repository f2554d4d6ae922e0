package cli

import (
	"cmp"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/front/terminal"
	"github.com/phoneagent/phoneagent/internal/qa/batch"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
)

// driver runs jobs in front of a person: it shows each step, puts questions to
// the terminal and the other channels, and prints the result.
type driver struct {
	*app
	cmd                  *cobra.Command
	channels             channel
	json, quiet, timings bool
	answer               answerFlags
	rows                 batch.Options
}

// driver gives cmd all the flags of a run.
func (a *app) driver(cmd *cobra.Command) *driver {
	d := &driver{app: a, cmd: cmd}
	fs := cmd.Flags()
	config.AddFlags(fs, config.Task|config.Demo)
	fs.BoolVar(&d.json, "json", false, "print the result as one JSON object")
	fs.BoolVarP(&d.quiet, "quiet", "q", false, "show only questions, warnings and the result")
	fs.BoolVar(&d.timings, "timings", false, "show where each step's time went")
	d.channels = a.channelFlags(cmd)
	return d
}

// drive runs job on h and reports how it ended. The error is for the command to
// return: it is nil if the exit code is 0.
func (d *driver) drive(h *host.Host, job host.Job) (result host.Result, err error) {
	job.State.Schema, err = d.answer.prepare(d.cmd.Flags().Args()...)
	if err != nil {
		return result, err
	}
	err = d.attend(h, func(term *terminal.Terminal) error {
		result, err = d.run(term, h, job)
		return err
	})
	return result, err
}

// attend keeps the terminal and the other channels open while work goes on.
func (d *driver) attend(h *host.Host, work func(*terminal.Terminal) error) error {
	defer surviveBrokenPipe()()

	ctx, stderr := d.cmd.Context(), d.Stderr
	term := d.terminal(ctx, terminal.Options{
		Lang: h.Settings.Display(), Quiet: d.quiet, Timings: d.timings,
		ConfirmCommand:  d.cmd.Flags().Changed("on-confirm"),
		TakeOverCommand: d.cmd.Flags().Changed("on-takeover"),
	})
	defer term.Close()
	d.Stderr = term
	defer func() { d.Stderr = stderr }()

	stop, err := d.channels(ctx, h)
	if err != nil {
		return err
	}
	defer stop()
	return work(term)
}

// surviveBrokenPipe keeps a reader that leaves, such as head, from killing a run
// halfway through an input.
func surviveBrokenPipe() (undo func()) {
	brokenPipe := make(chan os.Signal, 1)
	signal.Notify(brokenPipe, syscall.SIGPIPE)
	return func() { signal.Stop(brokenPipe) }
}

// runResult is what --json prints for a run.
type runResult struct {
	host.Result
	Error    string    `json:"error,omitempty"`
	ExitCode exit.Code `json:"exit_code"`
}

// watch runs job with its steps and questions on the terminal, and reports whether it got to its start.
func (d *driver) watch(term *terminal.Terminal, h *host.Host, job host.Job) (_ host.Result, started bool, _ error) {
	job.Humans = append(job.Humans, term)
	job.OnEvent = append(job.OnEvent, term.Show)
	job.OnStart = append(job.OnStart, func(r host.Run) {
		started = true
		term.Control(terminal.Controls{
			Steer: r.Agent.Steer, Pause: r.Agent.Pause, Continue: r.Agent.Continue,
			TakeOver: r.Agent.TakeOver, Stop: r.Stop,
		})
	})
	term.Connecting()
	result, err := h.Run(d.cmd.Context(), job)
	term.End()
	return result, started, err
}

// run is [driver.drive] on a terminal that is open already.
func (d *driver) run(term *terminal.Terminal, h *host.Host, job host.Job) (host.Result, error) {
	result, started, err := d.watch(term, h, job)
	lang := h.Settings.Display()
	err = cmp.Or(err, d.saveAnswer(lang, result.Result))

	r := runResult{Result: result, ExitCode: exit.Of(result.Result, err)}
	if err != nil {
		r.Error = err.Error()
	}
	var printErr error
	if d.json {
		printErr = d.printJSON(r)
	} else if started || result.Outcome == phone.Interrupted {
		printErr = term.Summarize(terminal.Ending{
			Result: result.Result, RunID: result.RunID, Head: result.RunHead,
			Resume: d.resumeCommand(h.Settings, result),
		})
	}
	if err != nil && r.ExitCode != exit.Interrupted {
		d.complain(err)
	}
	doctorMayHelp := r.ExitCode == exit.Failed && !result.Finished && !h.Settings.Demo
	if doctorMayHelp && (started || job.Resume == "") {
		fmt.Fprintln(d.Stderr, say.In(lang, "To find the cause, run `phoneagent doctor` with the same flags."))
	}
	if r.ExitCode != exit.OK {
		return result, r.ExitCode
	}
	return result, printErr
}

// resumeCommand returns the command line that goes on with a run, or "".
func (d *driver) resumeCommand(s config.Settings, r host.Result) string {
	if r.RunID == "" || s.DryRun || s.Rehearse || !(journal.Summary{Outcome: r.Outcome}).Resumable() {
		return ""
	}
	command := "phoneagent resume " + r.RunID
	if d.cmd.Flags().Changed("runs-dir") {
		command += ` --runs-dir "` + s.Runs.Dir + `"`
	}
	if r.Outcome == phone.OutOfSteps {
		command += fmt.Sprint(" --max-steps ", 2*r.Steps)
	}
	return command
}
