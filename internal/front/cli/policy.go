package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/say"
)

func (a *app) addPolicy(root *cobra.Command) {
	cmd := &cobra.Command{Use: "policy", Short: "Write a policy file, or see what the gate says to an action"}
	cmd.AddCommand(a.policyInit(), a.policyCheck())
	root.AddCommand(cmd)
}

func (a *app) policyInit() *cobra.Command {
	cmd := &cobra.Command{
		Use: "init [FILE]", Short: "Write a commented policy file to start from", Args: cobra.MaximumNArgs(1),
		Long: `Write a commented policy file to start from, and print its path.

The default is policy.yaml in the config folder, which every run reads. A file
that is there already is never replaced. With - as FILE the text is printed.`,
	}
	config.AddFlags(cmd.Flags(), config.Gate, "policy")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := a.settings(cmd)
		if err != nil {
			return err
		}
		path := cmp.Or(append(args, s.Policy, config.PolicyFile())...)
		starter := starterPolicy(s.Locale)
		if path == "-" {
			_, err = fmt.Fprint(a.Stdout, starter)
			return err
		}
		switch err := createFile(path, starter); {
		case errors.Is(err, fs.ErrExist):
			return exit.Misusef(
				"%s is there already, and is unchanged: "+
					"edit it, or print the starter with `phoneagent policy init -`", path)
		case err != nil:
			return say.Errorf("writing the policy: %w", err)
		}
		_, err = fmt.Fprintln(a.Stdout, path)
		return err
	}
	return cmd
}

// createFile writes a new, private file, or else leaves none.
func createFile(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = f.WriteString(text)
	if err = errors.Join(err, f.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
