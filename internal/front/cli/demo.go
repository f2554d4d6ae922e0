package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/front/terminal"
	"github.com/phoneagent/phoneagent/internal/front/tour"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/prompts"
)

func (a *app) addDemo(root *cobra.Command) {
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Watch a run on a simulated phone, with no adb, key or network",
		Long: `Runs the real loop and the real gate on a simulated phone, with a simulated model.
It signs in to a test bank and makes a transfer, and you answer its questions.
Without a terminal, it answers them itself.

For other tasks on that phone, use: phoneagent --demo "buy the coffee"`,
		Args: cobra.NoArgs,
	}
	d := a.driver(cmd)
	const unused = "demo device-id device-type reconnect base-url model apikey dialect system-prompt"
	for name := range strings.FieldsSeq(unused) {
		cmd.Flags().Lookup(name).Hidden = true
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		s, err := a.settings(cmd)
		if err != nil {
			return err
		}
		// Where nothing says what a newcomer reads, the tour is in English.
		s.Lang = cmp.Or(s.Locale, prompts.English)
		s.Demo, s.Notifiers = true, nil
		h, err := a.newHost(cmd.Context(), s, host.Options{})
		if err != nil {
			return err
		}
		defer h.Close()
		return d.attend(h, func(term *terminal.Terminal) error {
			elsewhere := cmd.Flags().Changed("console") || cmd.Flags().Changed("listen")
			_, err := d.run(term, h, tour.Job(term, h, elsewhere))
			return err
		})
	}
	root.AddCommand(cmd)
}
