package cli

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"time"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/command"
	"github.com/phoneagent/phoneagent/internal/front/notify"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

// notifyFlags adds --on-confirm and --on-takeover to a command that runs tasks.
// Its channel also opens the notifiers in the settings.
func (a *app) notifyFlags(cmd *cobra.Command) channel {
	cmd.Flags().String("on-confirm", "", "put each confirmation to `CMD`, which reads JSON and prints JSON")
	cmd.Flags().String("on-takeover", "", "put each takeover to `CMD`, which reads JSON and prints JSON")
	return joinChannels(
		a.commandChannel(cmd, "on-confirm", notify.ConfirmCommand),
		a.commandChannel(cmd, "on-takeover", notify.TakeOverCommand),
		a.openNotifiers,
	)
}

// commandChannel puts questions to the command that a flag names.
func (a *app) commandChannel(cmd *cobra.Command, flag string, human func(argv []string) phone.Human) channel {
	return func(_ context.Context, h *host.Host) (func(), error) {
		if !cmd.Flags().Changed(flag) {
			return nil, nil
		}
		argv, err := command.Split(cmd.Flag(flag).Value.String())
		if err == nil {
			_, err = exec.LookPath(argv[0])
		}
		if err != nil {
			return nil, exit.Misusef("--%s: %w", flag, err)
		}
		h.Attach(func(job *host.Job) {
			job.Humans = append(job.Humans, complaining{human(argv), "--" + flag, a.complain})
		})
		return nil, nil
	}
}

// complaining reports a channel's failure at once. The run would do so only
// when no other channel is left to wait for.
type complaining struct {
	phone.Human
	name     string
	complain func(error)
}

func (c complaining) Ask(ctx context.Context, q phone.Question) (phone.Answer, error) {
	answer, err := c.Human.Ask(ctx, q)
	if err == nil || errors.Is(err, phone.ErrNobody) || ctx.Err() != nil {
		return answer, err
	}
	c.complain(say.Errorf("%s: %w", c.name, err))
	return phone.Answer{}, say.Errorf("%s failed", c.name)
}

// openNotifiers comes after the console's channel, to which their links lead.
func (a *app) openNotifiers(_ context.Context, h *host.Host) (func(), error) {
	if len(h.Settings.Notifiers) == 0 || a.console == nil {
		return nil, nil
	}
	n, err := a.notifiers(h.Settings)
	if err != nil {
		return nil, err
	}
	h.Attach(func(job *host.Job) {
		job.Humans = append(job.Humans, n.Human(a.console.Link))
		n.Follow(job, h.Settings.Display())
	})
	a.notifying = n
	return n.Close, nil
}

func (a *app) notifiers(s config.Settings) (*notify.Notifiers, error) {
	warn := func(err error) {
		a.complain(err)
		if a.console != nil {
			a.console.Undelivered(err)
		}
	}
	n, err := notify.New(s.Notifiers, notify.Options{Getenv: a.Getenv, Warn: warn})
	if err != nil {
		return nil, exit.Misusef("%s: %w", s.File, err)
	}
	return n, nil
}

func (a *app) addNotify(root *cobra.Command) {
	group := &cobra.Command{Use: "notify", Short: "Try the chats and webhooks that get a run's questions"}
	group.AddCommand(&cobra.Command{
		Use: "test", Short: "Send a test message to each notifier in the config file",
		Args: cobra.NoArgs, RunE: a.testNotifiers,
	})
	root.AddCommand(group)
}

func (a *app) testNotifiers(cmd *cobra.Command, _ []string) error {
	s, err := a.settings(cmd)
	if err != nil {
		return err
	}
	if len(s.Notifiers) == 0 {
		return exit.Misusef("%s has no notifiers: add one as\n\n"+
			"notifiers:\n  - kind: slack  # or dingtalk, wecom, feishu, webhook\n    url: https://...", s.File)
	}
	n, err := a.notifiers(s)
	if err != nil {
		return err
	}
	defer n.Close()
	ctx, cancel := context.WithTimeout(cmd.Context(), 30*time.Second)
	defer cancel()
	for i, failure := range n.Test(ctx, s.Display()) {
		result := say.In(s.Display(), "delivered")
		if failure != nil {
			result, err = say.Error(s.Locale, failure), exit.Failed
		}
		fmt.Fprintf(a.Stdout, "%d %s: %s\n", i+1, s.Notifiers[i].Kind, result)
	}
	return err
}
