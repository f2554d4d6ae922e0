package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/atomicfile"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/tool/report"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
)

func (a *app) addRuns(root *cobra.Command) {
	runs := &cobra.Command{
		Use:   "runs",
		Short: "Look at, check and prune the records of past runs",
		Long: `Look at, check and prune the records of past runs.
Wherever an ID goes, so does a prefix of it, or "last".`,
	}
	config.AddFlags(runs.PersistentFlags(), config.Record, "runs-dir")
	runs.AddCommand(a.runsList(), a.runsShow(), a.runsReport(), a.runsExport(), a.runsVerify(), a.runsPrune())
	root.AddCommand(runs)
}

// oneRun accepts the arguments of a command that takes a run.
func oneRun(_ *cobra.Command, args []string) error {
	if len(args) != 1 {
		return say.Errorf(`name one run: its id, a prefix of that, or "last"`)
	}
	return nil
}

// findRun returns the folder of the run that id names.
func findRun(s config.Settings, id string) (string, error) {
	dir, err := journal.Find(s.Runs.Dir, id)
	if errors.Is(err, journal.ErrNotFound) {
		return "", exit.Misusef("%w: see 'phoneagent runs list'", err)
	}
	return dir, exit.Misuse(err)
}

// readRun returns the settings, and the run that id names. Where nothing says
// what the person reads, it is shown in the run's own language.
func (a *app) readRun(cmd *cobra.Command, id string) (config.Settings, *journal.Run, error) {
	s, err := a.settings(cmd)
	if err != nil {
		return s, nil, err
	}
	dir, err := findRun(s, id)
	if err != nil {
		return s, nil, err
	}
	run, err := journal.Read(dir)
	if err == nil && run.Entries[0].Start != nil {
		s.Lang = run.Entries[0].Start.Lang
	}
	return s, run, err
}

func (a *app) runsList() *cobra.Command {
	cmd := &cobra.Command{
		Use: "list", Aliases: []string{"ls"}, Short: "List the runs, newest first", Args: cobra.NoArgs,
		Example: `  phoneagent runs list --find "alice 12.50"`,
	}
	query := cmd.Flags().String("find", "",
		"list the runs with a payment that fits `WORDS`: amount, payee, app, date")
	asJSON := cmd.Flags().Bool("json", false, "print a JSON array")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		s, err := a.settings(cmd)
		if err != nil {
			return err
		}
		runs, err := report.Search(s.Runs.Dir, *query)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return a.printJSON(runs)
		case len(runs) == 0 && *query != "":
			fmt.Fprintln(a.Stderr, say.In(s.Display(), "No payment fits that."))
			return nil
		case len(runs) == 0:
			fmt.Fprint(a.Stderr, say.In(s.Display(), "There are no runs in %s yet.\n", s.Runs.Dir))
			return nil
		}
		return report.List(a.Stdout, runs, s.Display())
	}
	return cmd
}

// shownRun is what runs show --json prints.
type shownRun struct {
	journal.Summary
	Head     string          `json:"head"`
	Result   phone.Result    `json:"result"`
	Timeline []journal.Entry `json:"timeline"`
}

func (a *app) runsShow() *cobra.Command {
	cmd := &cobra.Command{Use: "show ID", Short: "Show each step of a run, and who decided", Args: oneRun}
	asJSON := cmd.Flags().Bool("json", false, "print the run and its timeline as one JSON object")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, run, err := a.readRun(cmd, args[0])
		if err != nil {
			return err
		}
		if !*asJSON {
			return report.Text(a.Stdout, run, s.Display())
		}
		account := report.Audit(run)
		return a.printJSON(shownRun{account.Summary, run.Head(), account.Result, run.Timeline()})
	}
	return cmd
}

func (a *app) runsReport() *cobra.Command {
	cmd := &cobra.Command{
		Use: "report ID", Short: "Write a run as one web page, with its frames", Args: oneRun,
		Example: "  phoneagent runs report last -o run.html",
	}
	output := cmd.Flags().StringP("output", "o", "", "write to `FILE`, or with - to standard output (default ID.html)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, run, err := a.readRun(cmd, args[0])
		if err != nil {
			return err
		}
		if *output == "" {
			*output = run.ID + ".html"
		}
		return a.writeOutput(*output, func(w io.Writer) error { return report.HTML(w, run, s.Display()) })
	}
	return cmd
}

// writeOutput writes a file and prints its name. "-" is standard output.
func (a *app) writeOutput(path string, write func(io.Writer) error) error {
	if path == "-" {
		return write(a.Stdout)
	}
	if err := atomicfile.Write(path, write); err != nil {
		return err
	}
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() { // It may be standard output itself.
		return nil
	}
	_, err := fmt.Fprintln(a.Stdout, path)
	return err
}
