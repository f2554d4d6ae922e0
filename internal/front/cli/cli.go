// Package cli is the phoneagent command. Each command reads its flags, calls
// the package that does the job, and prints the result.
package cli

import (
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/front/console"
	"github.com/phoneagent/phoneagent/internal/front/help"
	"github.com/phoneagent/phoneagent/internal/front/notify"
	"github.com/phoneagent/phoneagent/internal/front/terminal"
	"github.com/phoneagent/phoneagent/internal/front/tour"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/prompts"
)

// World is all that a command has of its process.
type World struct {
	Stdin  io.Reader
	Stdout io.Writer // For the result alone.
	Stderr io.Writer // For progress, questions and errors.
	Getenv func(string) string
}

// Main runs the command that the process was started with, and returns its exit code.
func Main() int {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // As it is under nohup.
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	// Once the phone has had a moment to be restored, a second Ctrl-C kills.
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, stop) })
	return Run(ctx, os.Args[1:], World{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv})
}

// Run runs one command line until it is done or ctx ends, and returns its exit code.
func Run(ctx context.Context, args []string, w World) int {
	a := &app{World: w, locale: config.LocaleOf(args, w.Getenv)}
	page := help.Page{Lang: a.locale, Footer: say.Textf(helpFooter, config.Defaults().File)}
	cmd, err := page.Execute(ctx, a.root(), attachValues(args))
	return a.exit(ctx, cmd, args, err)
}

// app is what the commands share.
type app struct {
	World

	// locale is the language of help and errors, which is known before the settings are.
	locale prompts.Lang
	// console is where the notifiers' links lead. It is nil until one is open.
	console *console.Console
	// notifying is nil until notifiers are open.
	notifying *notify.Notifiers

	shortcuts   []shortcut
	running     bool // The command line was accepted.
	printedJSON bool
}

// settings returns the settings in force for cmd.
func (a *app) settings(cmd *cobra.Command) (config.Settings, error) {
	s, err := config.Resolve(cmd.Flags(), a.Getenv)
	a.locale = s.Locale
	return s, exit.Misuse(err)
}

// newHost returns a host for a person: it asks for missing secrets on the
// terminal, and its simulated bank is one that needs no policy. The caller closes it.
func (a *app) newHost(ctx context.Context, s config.Settings, opts host.Options) (*host.Host, error) {
	opts.Getenv, opts.DemoBank = a.Getenv, tour.HostOptions().DemoBank
	opts.AskSecret = func(name string) (string, error) {
		term := a.terminal(ctx, terminal.Options{Lang: s.Display()})
		defer term.Close()
		return term.ReadSecret(ctx, name)
	}
	h, err := host.New(s, opts)
	return h, exit.Misuse(err)
}

// terminal opens the terminal on the app's streams. The caller closes it.
func (a *app) terminal(ctx context.Context, opts terminal.Options) *terminal.Terminal {
	opts.Stdin, opts.Stdout, opts.Stderr, opts.Getenv = a.Stdin, a.Stdout, a.Stderr, a.Getenv
	return terminal.Open(ctx, opts)
}

// printJSON writes v as the command's result, on one line.
func (a *app) printJSON(v any) error {
	a.printedJSON = true
	return text.WriteJSON(a.Stdout, v)
}
