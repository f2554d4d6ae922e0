package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/call"
	"github.com/phoneagent/phoneagent/internal/pixels"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone/model"
)

func (a *app) addParse(root *cobra.Command) {
	var dialect, size string
	cmd := &cobra.Command{
		Use:   "parse",
		Short: "Read a model's reply on stdin and print its action",
		Long: `Read one model reply on stdin and print its action as JSON, with points in
thousandths of the screen. If it is not exactly one valid action, say why and
exit 1. No phone or model is used.`,
		Example: `  echo 'do(action="Tap", element=[500,80])' | phoneagent parse
  phoneagent parse --dialect ui-tars --size 728x1596 < reply.txt`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return a.parse(dialect, size) },
	}
	var names []string
	for _, d := range model.Dialects() {
		names = append(names, string(d))
	}
	cmd.Flags().StringVar(&dialect, "dialect", string(model.AutoGLM),
		"`NAME` of the reply format: autoglm, qwen, qwen2.5, mai-ui, ui-tars, tools")
	cmd.Flags().StringVar(&size, "size", "", "size of the image that the model saw, as `WxH` in pixels")
	// It fails only for a flag that is not defined.
	_ = cmd.RegisterFlagCompletionFunc("dialect", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
	root.AddCommand(cmd)
}

func (a *app) parse(dialectName, sizeText string) error {
	dialect, err := model.ParseDialect(dialectName)
	if err != nil {
		return exit.Misuse(err)
	}
	size, err := pixels.ParseSize(sizeText)
	if err != nil && sizeText != "" {
		return exit.Misusef("--size %w", err)
	}
	reply, err := io.ReadAll(io.LimitReader(text.NewReader(a.Stdin), call.MaxReply+1))
	if err != nil {
		return say.Errorf("read the reply: %w", err)
	}
	action, err := model.Parse(dialect, string(reply), size)
	if errors.Is(err, model.ErrNoSize) {
		return exit.Misusef("%w: add --size WxH", err)
	} else if err != nil {
		return err
	}
	return a.printJSON(actions.Value{Action: action})
}
