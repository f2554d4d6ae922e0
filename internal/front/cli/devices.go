package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone/android"
)

// addDevices adds the devices and pair commands, and Open-AutoGLM's flags for phones.
func (a *app) addDevices(root *cobra.Command) {
	devices := &cobra.Command{
		Use: "devices", Short: "List the phones, and what is wrong with any that is not ready", Args: cobra.NoArgs,
	}
	devices.Flags().Bool("json", false, "print the phones as a JSON array")
	devices.RunE = func(cmd *cobra.Command, _ []string) error {
		s, err := a.settings(cmd)
		if err != nil {
			return err
		}
		return a.listDevices(cmd, s)
	}
	devices.AddCommand(a.resetUnlockCommand())
	root.AddCommand(devices, a.pairCommand())

	fs := root.Flags()
	list := fs.Bool("list-devices", false, "list the phones, and exit")
	connect := fs.StringP("connect", "c", "", "connect to the phone at `HOST:PORT` over Wi-Fi, and use it")
	disconnect := fs.String("disconnect", "", "drop the Wi-Fi phone at `HOST:PORT`, or all of them, and exit")
	port := fs.Int("enable-tcpip", 0, "have a phone on USB listen on `PORT` over Wi-Fi, and exit")
	fs.Lookup("disconnect").NoOptDefVal = allPhones
	fs.Lookup("enable-tcpip").NoOptDefVal = fmt.Sprint(adb.WirelessPort)
	config.ListUnder(fs, config.PhoneTitle, "list-devices", "connect", "disconnect", "enable-tcpip")
	root.MarkFlagsMutuallyExclusive("connect", "disconnect", "enable-tcpip")

	a.shortcuts = append(a.shortcuts, func(cmd *cobra.Command, s *config.Settings) (done bool, err error) {
		switch ctx := cmd.Context(); {
		case fs.Changed("connect"):
			s.DeviceID, err = a.connect(ctx, *connect, s.Display())
		case fs.Changed("disconnect"):
			done, err = true, a.disconnect(ctx, *disconnect, s.Display())
		case fs.Changed("enable-tcpip"):
			done, err = true, a.enableTCPIP(ctx, *s, *port)
		}
		if *list && err == nil {
			return true, a.listDevices(cmd, *s)
		}
		return done, err
	})
}

func wantsJSON(cmd *cobra.Command) bool {
	asJSON, _ := cmd.Flags().GetBool("json")
	return asJSON
}

func (a *app) listDevices(cmd *cobra.Command, s config.Settings) error {
	phones, err := android.List(cmd.Context(), android.Options{})
	switch {
	case err != nil:
		return err
	case wantsJSON(cmd):
		return a.printJSON(phones)
	case len(phones) == 0:
		fmt.Fprintln(a.Stderr, say.In(s.Display(),
			"No phone is connected. Plug one in and turn on USB debugging, or use `phoneagent pair` for Wi-Fi."))
		return nil
	}
	var rows [][]string
	for _, p := range phones {
		model := words.DeviceModel(s.Locale, p.Model)
		rows = append(rows, []string{p.ID, stateOf(p).In(s.Locale), linkOf(p).In(s.Locale), model})
	}
	_, err = fmt.Fprint(a.Stdout, text.Table(rows))
	for _, p := range phones {
		if problem := adb.Problem(p.ID, p.State); problem != nil {
			fmt.Fprintf(a.Stderr, "\n%s\n", text.Line(say.In(s.Locale, "%s: %s", p.ID, problem)))
		}
	}
	return err
}

// stateOf words the commonest of adb's states.
func stateOf(p android.Listing) say.Sayer {
	states := []say.Phrase{"state::device", "state::offline", "state::unauthorized", "state::no permissions"}
	for _, state := range states {
		if state.String() == p.State {
			return state
		}
	}
	return say.Verbatim(p.State)
}

func linkOf(p android.Listing) say.Sayer {
	switch {
	case p.Wireless:
		return say.Verbatim("Wi-Fi")
	case strings.HasPrefix(p.ID, "emulator-"):
		return say.Phrase("emulator")
	}
	return say.Verbatim("USB")
}

// withPhone opens the phone that the settings name, for the length of use.
func withPhone(ctx context.Context, s config.Settings, readOnly bool, use func(*android.Device) error) error {
	d, err := android.Open(ctx, android.Options{ID: s.DeviceID, ReadOnly: readOnly})
	if err != nil {
		return err
	}
	return errors.Join(use(d), d.Close())
}
