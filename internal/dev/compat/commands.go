package compat

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// Commands lists cmd, the commands below it, and the flags of each.
func Commands(cmd *cobra.Command) []string {
	name := cmd.CommandPath()
	lines := []string{name}
	for _, alias := range cmd.Aliases {
		lines = append(lines, name+" is also "+alias)
	}
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
		lines = append(lines, fmt.Sprintf("%s --%s %s", name, f.Name, strings.ToLower(f.Value.Type())))
		if f.Shorthand != "" {
			lines = append(lines, fmt.Sprintf("%s --%s is also -%s", name, f.Name, f.Shorthand))
		}
	})
	for _, sub := range cmd.Commands() {
		lines = append(lines, Commands(sub)...)
	}
	return lines
}
