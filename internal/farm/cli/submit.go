package cli

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/internal/qa/suite"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

// workFlags says what is to be done and where, for submit and schedule.
type workFlags struct {
	terms       farm.Terms
	suite       string
	allowAbsent bool
}

func (w *workFlags) addTo(cmd *cobra.Command) {
	t, fs := &w.terms, cmd.Flags()
	*t = farm.Terms{Version: farm.Version, Patience: farm.DefaultPatience, MoveAfter: farm.DefaultMoveAfter}
	fs.StringVar(&w.suite, "suite", "", "run each case of the suite in `FILE`, in place of a task")
	fs.StringVarP(&t.Target.Phone, "device-id", "d", "", "use the phone with this `ID`")
	fs.StringVarP(&t.Target.Label, "label", "l", "", "use any phone with this `LABEL` (default any phone)")
	fs.BoolVar(&w.allowAbsent, "allow-absent", false, "go ahead although no worker offers such a phone yet")
	fs.Var((*config.Duration)(&t.Patience), "patience",
		"wait this long for a free phone, and for a lost one that the task cannot leave")
	fs.Var((*config.Duration)(&t.MoveAfter), "move-after", "wait this long for a lost worker, if the task can leave it")
	fs.IntVar(&t.MaxSteps, "max-steps", 0, "end a task after `N` steps, if the worker would allow more")
	fs.Var((*config.Duration)(&t.Timeout), "timeout", "end a task after this long, if the worker would allow more")
	cmd.MarkFlagsMutuallyExclusive("device-id", "label")
}

// work returns what words and the flags describe, once a worker is known to offer a phone for it.
func (w *workFlags) work(c call, words []string) (farm.Work, error) {
	work, err := w.read(c, words)
	if err != nil {
		return nil, exit.Misuse(err)
	}
	// An unset variable in a script must not widen the choice to every phone.
	for _, flag := range []string{"device-id", "label"} {
		if f := c.cmd.Flags().Lookup(flag); f.Changed && f.Value.String() == "" {
			return nil, exit.Misusef("--%s is empty: see `phonefarm devices`", flag)
		}
	}
	if err := c.reach(); err != nil || w.allowAbsent {
		return work, err
	}
	if err := c.farm.CheckTarget(c.ctx, w.terms.Target); err != nil {
		return nil, say.Errorf("%w\nNothing was submitted; --allow-absent would wait for such a phone", err)
	}
	return work, nil
}

func (w *workFlags) read(c call, words []string) (farm.Work, error) {
	task := farm.Task{Terms: w.terms, Text: strings.Join(words, " ")}
	switch {
	case w.terms.Patience <= 0 || w.terms.MoveAfter <= 0:
		return nil, say.Errorf("--patience and --move-after take a time above zero, such as 10m")
	case w.suite == "" && len(words) == 1 && !strings.Contains(task.Text, " ") && strings.HasSuffix(task.Text, ".yaml"):
		return nil, say.Errorf("that looks like a file: write --suite %s", task.Text)
	case w.suite == "":
		return task, task.Check()
	case len(words) > 0:
		return nil, say.Errorf("there is both a task and --suite %s: give one", w.suite)
	}
	s, err := suite.Load(w.suite)
	if err != nil {
		return nil, err
	}
	for _, warning := range s.Warnings {
		fmt.Fprintln(c.Stderr, text.Line(say.In(c.lang, "warning: %s", warning)))
	}
	return farm.NewSuite(s, w.terms, c.lang)
}

func (a *app) submit() *cobra.Command {
	var w workFlags
	var watch watchFlags
	var id string
	cmd := a.does(&cobra.Command{
		Use:   "submit [flags] TASK",
		Short: "Send a task or a suite to one phone, or to any with a label",
		Example: `  phonefarm submit --label pixel "turn on Bluetooth"
  phonefarm submit --suite bank.yaml --wait --junit out.xml`,
	}, func(c call) error {
		id := cmp.Or(id, strings.ToLower(rand.Text()[:10]))
		if err := farm.CheckName(id); err != nil {
			return exit.Misusef("--id: %w", err)
		}
		if watch.junit != "" && (!watch.wait || w.suite == "") {
			return exit.Misusef("--junit goes with --suite and --wait")
		}
		work, err := w.work(c, c.args)
		if err != nil {
			return err
		}
		if err := c.farm.Submit(c.ctx, id, work); err != nil {
			return err
		}
		if !watch.wait {
			return c.print(farm.Entry{ID: id, Submitted: time.Now(), Status: work.Queued()}, id+"\n")
		}
		return watch.show(c, id)
	})
	w.addTo(cmd)
	watch.addTo(cmd)
	cmd.Flags().StringVar(&id, "id", "", "name the task `ID`, which works only once (default a random one)")
	return cmd
}
