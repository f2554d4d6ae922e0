package cli

import (
	"errors"
	"time"

	"github.com/spf13/cobra"
	"go.temporal.io/api/serviceerror"

	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/prompts"
)

func (a *app) schedule() *cobra.Command {
	var w workFlags
	var s farm.Schedule
	cmd := a.does(&cobra.Command{
		Use:   "schedule --name NAME --cron LINE [flags] TASK",
		Short: "Submit a task or a suite on a cron line",
		Long: `Schedule has Temporal submit a task or a suite whenever a cron line is due.
A time is skipped while the last run is still going.`,
		Example: `  phonefarm schedule --name nightly --cron "0 2 * * *" --time-zone Asia/Shanghai --suite bank.yaml
  phonefarm schedule list
  phonefarm schedule delete nightly`,
		Args: cobra.ArbitraryArgs,
	}, func(c call) error {
		if err := farm.CheckName(s.Name); err != nil {
			return exit.Misusef("--name: %w", err)
		}
		if s.Cron == "" {
			return exit.Misusef(`--cron is empty: write a line such as "0 2 * * *"`)
		}
		work, err := w.work(c, c.args)
		if err != nil {
			return err
		}
		s, err := c.farm.Schedule(c.ctx, s, work)
		if errors.As(err, new(*serviceerror.InvalidArgument)) {
			return exit.Misusef(`%w: write --cron as "MINUTE HOUR DAY MONTH WEEKDAY", `+
				`and --time-zone as Europe/Paris`, err)
		}
		if err != nil {
			return err
		}
		return c.print(s, schedules(c.lang, s))
	})
	w.addTo(cmd)
	fs := cmd.Flags()
	fs.StringVar(&s.Name, "name", "", "`NAME` of the schedule, which begins the id of each run")
	fs.StringVar(&s.Cron, "cron", "", "when to run, as a cron `LINE`")
	fs.StringVar(&s.Zone, "time-zone", "UTC", "read the line in this `ZONE`")
	cmd.MarkFlagsRequiredTogether("name", "cron")
	cmd.MarkFlagsOneRequired("name", "cron")
	cmd.AddCommand(
		a.does(&cobra.Command{Use: "list", Short: "List the schedules", Args: cobra.NoArgs}, listSchedules),
		a.does(&cobra.Command{
			Use: "delete NAME", Short: "Delete a schedule; what it has submitted goes on", Args: cobra.ExactArgs(1),
		}, deleteSchedule),
	)
	return cmd
}

func listSchedules(c call) error {
	if err := c.reach(); err != nil {
		return err
	}
	all, err := c.farm.Schedules(c.ctx)
	if err != nil {
		return err
	}
	return c.print(all, schedules(c.lang, all...))
}

// deleted is what --json prints for a schedule that is gone.
type deleted struct {
	Name string `json:"deleted"`
}

func deleteSchedule(c call) error {
	if err := c.reach(); err != nil {
		return err
	}
	if err := c.farm.Unschedule(c.ctx, c.args[0]); err != nil {
		return err
	}
	return c.print(deleted{c.args[0]}, say.In(c.lang, "Schedule %s is deleted.\n", c.args[0]))
}

func schedules(l prompts.Lang, all ...farm.Schedule) string {
	if len(all) == 0 {
		return say.In(l, "There are no schedules.\n")
	}
	rows := [][]string{heads(l, "NAME", "CRON", "ZONE", "NEXT", "TASK")}
	for _, s := range all {
		next := say.In(l, "none")
		if !s.Next.IsZero() {
			next = s.Next.Local().Format(time.RFC3339)
		}
		rows = append(rows, []string{s.Name, s.Cron, s.Zone, next, title(l, s.Title)})
	}
	return text.Table(rows)
}
