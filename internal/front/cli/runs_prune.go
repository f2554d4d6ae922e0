package cli

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/tool/report"
	"github.com/phoneagent/phoneagent/phone/journal"
)

func (a *app) runsPrune() *cobra.Command {
	cmd := &cobra.Command{
		Use: "prune", Short: "Remove old runs", Args: cobra.NoArgs,
		Long: `Remove runs, oldest first. A run that is running, or whose folder was renamed, is kept.

Without a flag the limits are runs.max_age and runs.max_size in the config file,
by default 90d and 2.0 GB. Each new run applies those limits too.`,
		Example: "  phoneagent runs prune --max-age 30d --dry-run",
	}
	fs := cmd.Flags()
	age := fs.String("max-age", "", "remove the runs older than `TIME`, such as 12h or 30d")
	size := fs.String("max-size", "", "remove the oldest runs until the rest fit in `SIZE`, such as 500MB")
	dryRun := fs.Bool("dry-run", false, "only show what would be removed")
	asJSON := fs.Bool("json", false, "print the removed runs as a JSON array")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		s, err := a.settings(cmd)
		if err != nil {
			return err
		}
		limits := s.Runs
		if fs.Changed("max-age") || fs.Changed("max-size") {
			if limits, err = pruneLimits(*age, *size); err != nil {
				return exit.Misuse(err)
			}
		}
		pruned, err := journal.Prune(cmd.Context(), s.Runs.Dir, journal.PruneOptions{
			MaxAge: time.Duration(limits.MaxAge), MaxBytes: int64(limits.MaxSize), DryRun: *dryRun,
		})
		if err != nil && len(pruned) == 0 {
			return err
		}
		if *asJSON {
			return errors.Join(err, a.printJSON(pruned))
		}
		var runs []journal.Summary
		var freed config.Size
		for _, p := range pruned {
			runs, freed = append(runs, p.Summary), freed+config.Size(p.Bytes)
		}
		if len(runs) > 0 {
			err = errors.Join(err, report.List(a.Stdout, runs, s.Display()))
		}
		summary := say.Phrase("Runs removed: %d (%s).\n")
		if *dryRun {
			summary = say.Phrase("Runs that would be removed: %d (%s).\n")
		}
		fmt.Fprint(a.Stdout, say.In(s.Display(), summary, len(runs), freed))
		return err
	}
	return cmd
}

// pruneLimits reads the flags that were given. A bare number is refused: 30
// would mean seconds or bytes, and remove everything.
func pruneLimits(age, size string) (limits config.Runs, err error) {
	for _, value := range []string{age, size} {
		if n, err := strconv.ParseFloat(value, 64); err == nil && n > 0 {
			return limits, say.Errorf("%s needs a unit, as in --max-age %[1]sd or --max-size %[1]sMB", value)
		}
	}
	// Zero is no limit in the settings. Here it is as tight as a limit can be.
	if age != "" {
		err = limits.MaxAge.Set(age)
		limits.MaxAge = max(limits.MaxAge, 1)
	}
	if size != "" && err == nil {
		err = limits.MaxSize.Set(size)
		limits.MaxSize = max(limits.MaxSize, 1)
	}
	return limits, err
}
