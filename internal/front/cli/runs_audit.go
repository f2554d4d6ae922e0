package cli

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/internal/tool/report"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
	"github.com/phoneagent/phoneagent/prompts"
)

// verification is what "runs verify --json" prints.
type verification struct {
	ID      string        `json:"id"`
	Intact  bool          `json:"intact"`
	Outcome phone.Outcome `json:"outcome"`
	Records int           `json:"records"`
	Head    string        `json:"head"`
	Line    int           `json:"line,omitempty"`
	Problem string        `json:"problem,omitempty"`
}

func (a *app) runsVerify() *cobra.Command {
	cmd := &cobra.Command{
		Use: "verify ID", Short: "Check that no record or frame was changed, removed or reordered", Args: oneRun,
	}
	head := cmd.Flags().String("head", "", "also check that the run ends in this `HASH`, which its result printed")
	asJSON := cmd.Flags().Bool("json", false, "print one JSON object")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		// An empty value is most likely a script's unset variable, and must not pass.
		*head = strings.TrimSpace(*head)
		if cmd.Flags().Changed("head") && !isHash(*head) {
			return exit.Misusef("--head takes the 64 hex digits that the run's result printed, not %q", *head)
		}
		s, run, err := a.readRun(cmd, args[0])
		if err != nil {
			return err
		}
		err = run.Verify(*head)
		v := verification{
			ID: run.ID, Intact: err == nil, Outcome: run.Outcome, Records: len(run.Entries), Head: run.Head(),
		}
		if damage, ok := errors.AsType[*journal.DamageError](err); ok {
			v.Outcome, v.Line, v.Problem = journal.Damaged, damage.Line, damage.Error()
		}
		switch {
		case err != nil && *asJSON:
			return errors.Join(a.printJSON(v), say.Errorf("run %s: %w", run.ID, err))
		case err != nil:
			return say.Errorf("run %s: %w", run.ID, err)
		case *asJSON:
			return a.printJSON(v)
		}
		_, err = io.WriteString(a.Stdout, v.text(s.Display(), *head != ""))
		return err
	}
	return cmd
}

func isHash(digits string) bool {
	sum, err := hex.DecodeString(digits)
	return err == nil && len(sum) == sha256.Size
}

func (v verification) text(l prompts.Lang, headGiven bool) string {
	lines := say.In(l, "Run %s is intact, frames included. Records: %d.\n", v.ID, v.Records)
	switch v.Outcome {
	case journal.CutOff:
		lines += say.In(l, "It was cut off before its end.\n")
	case journal.Running:
		lines += say.In(l, "It is still running.\n")
	}
	if headGiven {
		return lines + say.In(l, "It ends in the given head.\n")
	}
	return lines + say.In(l, "Head: %s\n", v.Head)
}

func (a *app) runsExport() *cobra.Command {
	cmd := &cobra.Command{
		Use: "export [ID...]", Short: "Write the decisions of all runs, or of some, as a table",
		Example: "  phoneagent runs export --format csv -o decisions.csv",
	}
	format := cmd.Flags().String("format", "csv", "`FORMAT` of the table: csv, jsonl")
	all := cmd.Flags().Bool("all", false, "include ordinary navigation")
	output := cmd.Flags().StringP("output", "o", "-", "write to `FILE`, or with - to standard output")
	bom := cmd.Flags().Bool("bom", false, "begin with a byte order mark, which Excel needs to read Chinese")
	cmd.RunE = func(cmd *cobra.Command, ids []string) error {
		if _, err := report.NewExport(io.Discard, *format, *all); err != nil {
			return exit.Misuse(err)
		}
		s, err := a.settings(cmd)
		if err != nil {
			return err
		}
		dirs, err := exportedRuns(s, ids)
		if err != nil {
			return err
		}
		var damage error
		err = a.writeOutput(*output, func(w io.Writer) error {
			if *bom {
				_, _ = io.WriteString(w, "\ufeff") // If this fails, the next write does too.
			}
			table, err := report.NewExport(w, *format, *all)
			if err == nil {
				damage, err = exportRuns(table, dirs, s.Locale)
			}
			return err
		})
		if err == nil && damage != nil {
			return say.Errorf("the table has all that could be read, but:\n%w", damage)
		}
		return err
	}
	return cmd
}

// exportRuns adds all that can be read of each run. Damage to one must not keep
// the others from the auditor, so it is returned apart.
func exportRuns(table *report.Export, dirs []string, lang prompts.Lang) (damage, err error) {
	for _, dir := range dirs {
		run, unreadable := journal.Read(dir)
		if unreadable != nil {
			damage = errors.Join(damage, unreadable)
			continue
		}
		account := report.Audit(run)
		if account.Problem != "" {
			damage = errors.Join(damage, say.Errorf("run %s: %s", run.ID, text.Line(account.ProblemIn(lang))))
		}
		if err := table.Add(run, account); err != nil {
			return damage, err
		}
	}
	return damage, nil
}

// exportedRuns returns the folders of the runs that ids name, or else of all, oldest first.
func exportedRuns(s config.Settings, ids []string) (dirs []string, err error) {
	for _, id := range ids {
		dir, err := findRun(s, id)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	if len(ids) > 0 {
		return dirs, nil
	}
	runs, err := journal.List(s.Runs.Dir)
	for _, r := range slices.Backward(runs) {
		dirs = append(dirs, r.Dir)
	}
	return dirs, err
}
