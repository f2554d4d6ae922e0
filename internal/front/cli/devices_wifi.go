package cli

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"regexp"
	"time"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone/android"
	"github.com/phoneagent/phoneagent/prompts"
)

const (
	allPhones = "all"
	// readyTimeout is how long a phone that has just connected gets to come online.
	readyTimeout = 3 * time.Second
)

var (
	pairingCode = regexp.MustCompile(`^\d{6}$`)
	inetAddress = regexp.MustCompile(`inet ([\d.]+)/`)
)

// connect returns the id that the phone at address has from now on.
func (a *app) connect(ctx context.Context, address string, lang prompts.Lang) (string, error) {
	id := adb.WithPort(address)
	if address == "" || !adb.Wireless(id) {
		return "", exit.Misusef("%q is not a phone's address: write it as 192.168.1.20:5555", address)
	}
	client, err := adb.New("")
	if err != nil {
		return "", exit.Misuse(err)
	}
	if err := client.Connect(ctx, id); err != nil {
		return "", err
	}
	_ = client.Await(ctx, id, readyTimeout) // Whatever uses it next says why it is not ready.
	fmt.Fprint(a.Stderr, say.In(lang, "Connected to %s.\n", id))
	return id, nil
}

func (a *app) disconnect(ctx context.Context, address string, lang prompts.Lang) error {
	client, err := adb.New("")
	if err != nil {
		return exit.Misuse(err)
	}
	id, done := "", say.In(lang, "Disconnected every phone on Wi-Fi.")
	if address != allPhones {
		id = adb.WithPort(address)
		done = say.In(lang, "Disconnected %s.", id)
	}
	if err := client.Disconnect(ctx, id); err != nil {
		return say.Errorf("%w: `phoneagent devices` lists what is connected", err)
	}
	fmt.Fprintln(a.Stderr, done)
	return nil
}

// enableTCPIP holds the phone meanwhile, since it cuts the link of any run.
func (a *app) enableTCPIP(ctx context.Context, s config.Settings, port int) error {
	if port < 1 || port > 65535 {
		return exit.Misusef("--enable-tcpip %d: a port is from 1 to 65535", port)
	}
	client, err := adb.New("")
	if err != nil {
		return exit.Misuse(err)
	}
	return withPhone(ctx, s, false, func(d *android.Device) error {
		info, err := d.Info(ctx)
		if err != nil {
			return err
		}
		// The address is only for the advice below.
		out, _ := client.Run(ctx, info.ID, adb.Command{Line: "ip -f inet addr show wlan0"})
		if err := client.TCPIP(ctx, info.ID, port); err != nil {
			return say.Errorf("opening port %d on %s: %w: "+
				"try it over USB, or use `phoneagent pair`", port, info.ID, err)
		}
		var host string
		if m := inetAddress.FindStringSubmatch(out.Stdout); m != nil {
			host = m[1]
		}
		fmt.Fprint(a.Stdout, say.In(s.Display(),
			"%s listens on port %d until it restarts. "+
				"On the same Wi-Fi, connect with:\n  phoneagent --connect %s:%[2]d\n",
			info.ID, port, cmp.Or(host, "PHONE_IP")))
		return nil
	})
}

func (a *app) pairCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pair HOST:PORT CODE",
		Short: "Pair with a phone for wireless debugging (Android 11 and later)",
		Long: `Pair with a phone for wireless debugging, which is needed once.

On the phone, open Developer options > Wireless debugging > Pair device with
pairing code, and keep that dialog open. It shows HOST:PORT and CODE. The port
to connect to afterwards is another one, on the page behind the dialog.`,
		Example: "  phoneagent pair 192.168.1.20:37099 482913 --connect 192.168.1.20:41234",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 || !adb.Wireless(args[0]) || !pairingCode.MatchString(args[1]) {
				return say.Errorf("give the address and the six digits from the phone's pairing dialog, as in: " +
					"phoneagent pair 192.168.1.20:37099 482913")
			}
			return nil
		},
	}
	then := cmd.Flags().StringP("connect", "c", "", "then connect to `HOST:PORT`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := a.settings(cmd)
		if err != nil {
			return err
		}
		client, err := adb.New("")
		if err != nil {
			return exit.Misuse(err)
		}
		if err := client.Pair(cmd.Context(), args[0], args[1]); err != nil {
			return err
		}
		fmt.Fprintln(a.Stdout, say.In(s.Display(), "Paired."))
		if *then != "" {
			_, err = a.connect(cmd.Context(), *then, s.Display())
			return err
		}
		host, _, _ := net.SplitHostPort(args[0])
		fmt.Fprint(a.Stdout, say.In(s.Display(),
			"If `phoneagent devices` does not list it, use the port on the Wireless debugging page:\n"+
				"  phoneagent --connect %s\n", net.JoinHostPort(host, "PORT")))
		return nil
	}
	return cmd
}
