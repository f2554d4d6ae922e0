package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone/android"
)

func (a *app) resetUnlockCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "reset-unlock", Short: "Let --unlock try again on a phone that its PIN did not open", Args: cobra.NoArgs,
	}
	config.AddFlags(cmd.Flags(), config.Phone, "device-id")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		s, err := a.settings(cmd)
		if err != nil {
			return err
		}
		if err := withPhone(cmd.Context(), s, false, (*android.Device).ResetUnlock); err != nil {
			return err
		}
		fmt.Fprintln(a.Stderr, say.In(s.Display(), "The next run with --unlock will try its PIN once."))
		return nil
	}
	return cmd
}
