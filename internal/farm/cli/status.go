package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/atomicfile"
	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/prompts"
)

func (a *app) status() *cobra.Command {
	var watch watchFlags
	var all bool
	var limit int
	cmd := a.does(&cobra.Command{
		Use:   "status [ID]",
		Short: "List the open tasks and their questions, or show one task",
		Long: `Status lists the open tasks and their questions. With an ID it shows that task,
and once that has ended, exits with its code.`,
		Args: cobra.MaximumNArgs(1),
	}, func(c call) error {
		if len(c.args) == 0 && (watch.wait || watch.junit != "") {
			return exit.Misusef("--wait and --junit go with an ID")
		}
		if limit < 1 {
			return exit.Misusef("--limit takes 1 or more")
		}
		if err := c.reach(); err != nil {
			return err
		}
		if len(c.args) == 1 {
			return watch.show(c, c.args[0])
		}
		entries, err := c.farm.List(c.ctx, all, limit+1)
		if err != nil {
			return err
		}
		if len(entries) > limit {
			entries = entries[:limit]
			fmt.Fprintln(c.Stderr, say.In(c.lang, "These are the newest %d; --limit shows more.", limit))
		}
		return c.print(entries, listing(c.lang, entries, all))
	})
	watch.addTo(cmd)
	cmd.Flags().BoolVarP(&all, "all", "a", false, "list those that have ended too")
	cmd.Flags().IntVar(&limit, "limit", 1000, "list at most `N`")
	return cmd
}

// watchFlags says how to show one task.
type watchFlags struct {
	wait  bool
	junit string
}

func (w *watchFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().BoolVarP(&w.wait, "wait", "w", false,
		"wait for the end, show questions meanwhile, and exit with the task's code")
	cmd.Flags().StringVar(&w.junit, "junit", "", "write a suite's JUnit XML to `FILE`")
}

// shown is what --json prints for one task.
type shown struct {
	farm.Entry
	ExitCode exit.Code `json:"exit_code"`
}

func (w *watchFlags) show(c call, id string) error {
	e, err := w.await(c, id)
	if err != nil {
		return err
	}
	text := progress(c.lang, e)
	switch {
	case e.Report != nil:
		text = suiteSummary(c.lang, *e.Report)
	case e.Result != nil:
		text += summary(c.ctx, c.lang, *e.Result)
	}
	code := codeOf(e)
	if err := c.print(shown{e, code}, text); err != nil {
		return err
	}
	if err := w.writeJUnit(c.lang, e); err != nil {
		return err
	}
	return code
}

func (w *watchFlags) await(c call, id string) (farm.Entry, error) {
	if !w.wait {
		return c.farm.Status(c.ctx, id)
	}
	var last string
	e, err := c.farm.Wait(c.ctx, id, func(e farm.Entry) {
		if text := progress(c.lang, e); text != last {
			last = text
			fmt.Fprint(c.Stderr, text)
		}
	})
	if c.ctx.Err() != nil {
		err = say.Errorf("%s goes on: see `phonefarm status %[1]s`, or stop it with `phonefarm cancel %[1]s`", id)
	}
	return e, err
}

func (w *watchFlags) writeJUnit(l prompts.Lang, e farm.Entry) error {
	if w.junit == "" {
		return nil
	}
	if e.Report == nil {
		return exit.Misusef("--junit: %s is not a suite that has ended", e.ID)
	}
	if err := os.MkdirAll(filepath.Dir(w.junit), 0o755); err != nil {
		return err
	}
	return atomicfile.Write(w.junit, retellReport(l, *e.Report).WriteJUnit)
}

func (a *app) devices() *cobra.Command {
	return a.does(&cobra.Command{
		Use: "devices", Short: "List the workers' phones and their labels", Args: cobra.NoArgs,
	}, func(c call) error {
		if err := c.reach(); err != nil {
			return err
		}
		offers, err := c.farm.Offers(c.ctx)
		if err != nil {
			return err
		}
		return c.print(offers, roster(c.lang, offers))
	})
}

// cancelled is what --json prints for cancel.
type cancelled struct {
	ID        string `json:"id"`
	Cancelled bool   `json:"cancelled"` // False if it had ended already.
}

func (a *app) cancel() *cobra.Command {
	return a.does(&cobra.Command{
		Use: "cancel ID", Short: "Stop a task or a suite", Args: cobra.ExactArgs(1),
	}, func(c call) error {
		e, err := c.entry()
		if err != nil {
			return err
		}
		id := text.Line(e.ID)
		if e.State == farm.Done {
			line := say.In(c.lang, "%s had already ended: see `phonefarm status %[1]s`.\n", id)
			return c.print(cancelled{e.ID, false}, line)
		}
		if err := c.farm.CancelWorkflow(c.ctx, e.ID, ""); err != nil {
			return err
		}
		line := say.In(c.lang, "%s is being stopped. `phonefarm status %[1]s --wait` says what it had done.\n", id)
		return c.print(cancelled{e.ID, true}, line)
	})
}

// entry returns the task that the first argument names.
func (c call) entry() (farm.Entry, error) {
	if err := c.reach(); err != nil {
		return farm.Entry{}, err
	}
	return c.farm.Status(c.ctx, c.args[0])
}
