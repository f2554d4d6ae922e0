package cli

import (
	"encoding/json"
	"strings"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/internal/tool/schema"
)

func (a *app) addSchema(root *cobra.Command) {
	root.AddCommand(&cobra.Command{
		Use:   "schema " + strings.Join(schema.Kinds(), "|"),
		Short: "Print a JSON Schema with which an editor completes and checks a file",
		Long: `Print a JSON Schema with which an editor completes and checks a file. Save it,
and begin the file with: # yaml-language-server: $schema=suite.schema.json`,
		Example:   "  phoneagent schema suite > suite.schema.json",
		Args:      cobra.ExactArgs(1),
		ValidArgs: schema.Kinds(),
		RunE: func(_ *cobra.Command, args []string) error {
			s := schema.Of(args[0])
			if s == nil {
				return exit.Misusef("there is no schema for %q: %s", args[0], text.Suggest(args[0], schema.Kinds()))
			}
			out := json.NewEncoder(a.Stdout)
			out.SetIndent("", "  ")
			return out.Encode(s)
		},
	})
}
