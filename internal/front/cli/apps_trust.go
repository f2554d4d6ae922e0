package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/atomicfile"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/internal/tool/policyfile"
	"github.com/phoneagent/phoneagent/internal/yamlfile"
	"github.com/phoneagent/phoneagent/phone/android"
)

func (a *app) appsTrust() *cobra.Command {
	cmd := &cobra.Command{
		Use: "trust PACKAGE", Short: "Trust an installed app, pinned to its signing certificate",
		Args: cobra.ExactArgs(1),
		Long: `Write an entry for an installed app into the policy file. Runs then act in that
app without asking, as far as the entry grants. The entry is pinned to the
certificate of the app that is installed now, so another app with the same
package name gets no trust.

If the app has an entry already, it is pinned and its grants stay as they are.`,
		Example: "  phoneagent apps trust com.example.bank --grant credentials,irreversible,see --permission camera",
	}
	flags := cmd.Flags()
	config.AddFlags(flags, config.Phone|config.Gate, "device-id", "policy")
	grants := flags.StringSlice("grant", []string{"credentials", "irreversible"},
		"allow these `KINDS`: credentials, irreversible, see")
	permissions := flags.StringSlice("permission", nil,
		"allow the dialog that asks for this `PERMISSION`; can be repeated")
	show := flags.Bool("print", false, "print the entry, and change no file")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := a.settings(cmd)
		if err != nil {
			return err
		}
		entry, err := trustEntry(args[0], *grants, *permissions)
		if err != nil {
			return exit.Misuse(err)
		}
		var signers []string
		if err := withPhone(cmd.Context(), s, true, func(d *android.Device) (err error) {
			signers, err = d.Signers(cmd.Context(), entry.Package)
			return err
		}); err != nil {
			return err
		}
		entry.SHA256 = signers[0]
		if *show {
			_, err := fmt.Fprintln(a.Stdout, strings.Join(policyfile.Section(entry), "\n"))
			return err
		}
		explicit := flags.Changed("grant") || flags.Changed("permission")
		return a.saveTrust(s, policyfile.Request{Entry: entry, Signers: signers, Explicit: explicit})
	}
	return cmd
}

func trustEntry(pkg string, grants, permissions []string) (apps.Trust, error) {
	known := []string{"credentials", "irreversible", "see"}
	for _, g := range grants {
		if !slices.Contains(known, g) {
			return apps.Trust{}, say.Errorf("--grant %s: %s", g, text.Suggest(g, known))
		}
	}
	has := func(grant string) bool { return slices.Contains(grants, grant) }
	entry := apps.Trust{
		Package: pkg, Credentials: has("credentials"), Irreversible: has("irreversible"),
		See: has("see"), Permissions: permissions,
	}
	return entry, gate.Policy{Trusted: []apps.Trust{entry}}.Validate()
}

func (a *app) saveTrust(s config.Settings, req policyfile.Request) error {
	path := cmp.Or(s.Policy, config.PolicyFile())
	old, err := yamlfile.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return exit.Misuse(err)
	}
	text, entry, err := policyfile.AddTrust(path, string(old), req)
	if err != nil {
		return exit.Misuse(err)
	}
	news := say.In(s.Display(), "The policy has this entry already:")
	if text != string(old) {
		if err := atomicfile.Save(path, []byte(text)); err != nil {
			return err
		}
		fmt.Fprintln(a.Stdout, path)
		news = say.In(s.Display(), "Runs will act in this app without asking, as far as this grants:")
	}
	fmt.Fprintf(a.Stderr, "%s\n  %s\n", news, strings.Join(policyfile.Item(entry), "\n  "))
	return nil
}
