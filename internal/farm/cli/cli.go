// Package cli is the phonefarm command.
package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/internal/front/help"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/prompts"
)

// Streams are a command's standard streams. Stdout is for the result alone.
type Streams struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Main runs the command that the process was started with, and returns its exit code.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // A second Ctrl-C kills.
	return Run(ctx, os.Args[1:], Streams{os.Stdin, os.Stdout, os.Stderr})
}

// app is what the commands share.
type app struct {
	Streams
	server   server
	lang     prompts.Lang
	langFlag string // It is read into lang before the command line is parsed.
	json     bool
	running  bool // The command line was accepted.
}

// Run runs one command line until it is done or ctx ends, and returns its exit code.
func Run(ctx context.Context, args []string, s Streams) int {
	a := &app{Streams: s, lang: config.LocaleOf(args, os.Getenv)}
	root := a.root()
	root.SetOut(s.Stdout)
	root.SetErr(s.Stderr)
	cmd, err := help.Page{Lang: a.lang}.Execute(ctx, root, args)
	return a.exit(ctx, cmd, args, err)
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "phonefarm",
		Short: "Run tasks on phones that are spread over many machines",
		Long: `Phonefarm runs tasks on Android phones that are spread over many machines, on
Temporal. The gate, the policy and the secrets stay on each worker.

The exit codes are phoneagent's: 0 finished, 1 error, 2 usage, 3 stopped or
refused, 4 incomplete, 130 interrupted.`,
		Example: `  temporal server start-dev --db-filename farm.db &
  phonefarm worker --demo --lang en &
  phonefarm submit --wait "buy the coffee"`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		root.Version = info.Main.Version
	}
	a.server.addFlags(root.PersistentFlags())
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print the result as JSON")
	root.PersistentFlags().StringVar(&a.langFlag, "lang", "", "print in `LANG`: cn or en (default the system's)")
	root.AddCommand(a.worker(), a.devices(), a.submit(), a.status(), a.approve(), a.deny(), a.answer(), a.cancel(),
		a.schedule())
	return root
}

// call is one run of a command.
type call struct {
	*app
	ctx  context.Context
	cmd  *cobra.Command
	args []string
	// farm connects when it is first used.
	farm *farm.Client
}

// does makes run the body of cmd.
func (a *app) does(cmd *cobra.Command, run func(call) error) *cobra.Command {
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		a.running = true
		if _, err := say.ParseLang(a.langFlag); a.langFlag != "" && err != nil {
			return exit.Misusef("--lang: %w", err)
		}
		client, err := a.server.client(a.sdkLog(cmd.Name() == "worker"))
		if err != nil {
			return exit.Misuse(err)
		}
		defer client.Close()
		return a.server.explain(run(call{
			app: a, ctx: cmd.Context(), cmd: cmd, args: args, farm: &farm.Client{Client: client},
		}))
	}
	return cmd
}

// print writes the command's result: v with --json, and else text.
func (a *app) print(v any, content string) error {
	if !a.json {
		_, err := io.WriteString(a.Stdout, content)
		return err
	}
	encoded, err := json.Marshal(v)
	if err != nil {
		return err
	}
	var safe strings.Builder // JSON allows some characters that a terminal would obey.
	for _, r := range string(encoded) {
		if text.Unsafe(r) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	_, err = fmt.Fprintln(a.Stdout, safe.String())
	return err
}
