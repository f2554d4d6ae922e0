package cli

import (
	"errors"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/front/terminal"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/tool/doctor"
	"github.com/phoneagent/phoneagent/internal/tool/setup"
)

func (a *app) addSetup(root *cobra.Command) {
	cmd := &cobra.Command{
		Use:   "setup",
		Short: "Get from nothing to a first task: adb, the phone, the keyboard and a model",
		Long: `Get from nothing to a first task, in a short dialogue: adb, the phone and its
switches, the keyboard, a model with its key, and a reader for screens that have
no tree.

It downloads and changes nothing unasked. The config file is written last, for
your eyes only, and keeps its other keys and its comments. You can leave with q
at any point, and run it again.`,
		Args: cobra.NoArgs,
		RunE: a.setUp,
	}
	config.AddFlags(cmd.Flags(), config.Phone, "device-id")
	root.AddCommand(cmd)
}

func (a *app) setUp(cmd *cobra.Command, _ []string) error {
	s, err := a.settings(cmd)
	if err != nil && !errors.Is(err, fs.ErrNotExist) { // --config may name the file to be written.
		return err
	}
	term := a.terminal(cmd.Context(), terminal.Options{Lang: s.Display()})
	defer term.Close()
	if !term.Attended() {
		a.locale = s.Display() // These steps stand in for the dialogue, so they take its language.
		return exit.Misusef(`setup asks questions, and there is no terminal. Without one:
  1. Install adb, turn on the phone's USB debugging, and plug it in.
  2. Set PHONE_AGENT_BASE_URL, PHONE_AGENT_MODEL and PHONE_AGENT_API_KEY,
     or base_url, model and api_key in %s.
  3. Run "phoneagent doctor", which says what is left to do.`, s.File)
	}
	return exit.Misuse(setup.Run(cmd.Context(), setup.Options{
		Doctor:    doctor.Doctor{Settings: s, System: doctor.ThisSystem(), Getenv: a.Getenv},
		Terminal:  term,
		Layout:    terminal.LayoutFor(a.Stderr, a.Getenv),
		Models:    setup.RapidOCR(),
		LangGiven: cmd.Flags().Changed("lang") || a.Getenv("PHONE_AGENT_LANG") != "",
	}))
}
