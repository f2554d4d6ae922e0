package cli

import (
	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/say"
)

// helpFooter ends the help of the root command. It takes the config file's path.
const helpFooter say.Phrase = `Exit codes:
  0  finished, nothing refused     3    stopped or refused, or nobody answered
  1  phone, model or disk error    4    out of steps or time, stuck, or the model gave up
  2  usage or configuration        130  interrupted

A flag beats its variable (PHONE_AGENT_BASE_URL, _MODEL, _API_KEY, _DEVICE_ID, _MAX_STEPS, _LANG),
which beats the config file, %s.`

// completeFlags tells the shell the values of those of cmd's flags that have few.
func completeFlags(cmd *cobra.Command) {
	for name, values := range map[string][]string{
		"lang":        {"cn", "en"},
		"device-type": {"adb"},
		"observe":     {"image", "text", "both"},
		"dialect":     {"autoglm", "qwen", "qwen2.5", "mai-ui", "ui-tars", "tools"},
	} {
		// It fails only if cmd lacks the flag, or completes it already.
		_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
	}
}
