package cli

import (
	"cmp"
	"log/slog"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/internal/farm/station"
	"github.com/phoneagent/phoneagent/internal/front/notify"
	"github.com/phoneagent/phoneagent/internal/front/tour"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/sim/stock"
	"github.com/phoneagent/phoneagent/phone"
)

const (
	// overnight is a worker's approval time-out, unless its settings have one.
	overnight  = config.Duration(farm.DefaultPatience)
	demoPhones = 4 // The help of --demo says so.
)

type workerFlags struct {
	name            string
	labels, devices []string
}

func (a *app) worker() *cobra.Command {
	var w workerFlags
	cmd := a.does(&cobra.Command{
		Use:   "worker",
		Short: "Offer this machine's phones, and run tasks on them",
		Long: `Worker offers the phones that adb lists, as they come and go, and runs tasks on
them with this machine's model, policy and secrets. It reads phoneagent's config
file and variables. Each phone also has the label "any" and the worker's name.`,
		Example: `  phonefarm worker --label lab --label pixel=38ZX01,38ZX02 --secret password
  phonefarm worker --demo --lang en`,
		Args: cobra.NoArgs,
	}, w.run)
	fs := cmd.Flags()
	fs.StringVar(&w.name, "name", "", "`NAME` of this worker (default the host's name, or demo)")
	fs.StringArrayVarP(&w.labels, "label", "l", nil,
		"give every phone a `LABEL`, or some of them with LABEL=ID,ID (repeats)")
	fs.StringSliceVar(&w.devices, "devices", nil, "offer only the phones with these `IDS`")
	config.ListUnder(fs, "Worker flags:", "name", "label", "devices")
	config.AddFlags(fs, config.Common|config.Model|config.Run|config.Demo)
	config.AddFlags(fs, config.Phone|config.Record|config.Gate,
		"reconnect", "runs-dir", "policy", "trust", "only-app", "max-irreversible", "approval-timeout", "rehearse",
		"secret")
	fs.Lookup("approval-timeout").DefValue = overnight.String()
	fs.Lookup("demo").Usage = say.Phrase("offer 4 simulated phones, with a simulated model").String()
	return cmd
}

func (w *workerFlags) run(c call) error {
	defaults := config.Defaults()
	defaults.ApprovalTimeout = overnight
	settings, err := defaults.Resolve(c.cmd.Flags(), os.Getenv)
	if err != nil {
		return exit.Misuse(err)
	}
	if settings.NoRecord {
		return exit.Misusef("%s: a worker has to record its runs, so that nothing is sent twice: "+
			"take no_record out", settings.File)
	}
	opts, err := w.options(settings.Demo)
	if err != nil {
		return exit.Misuse(err)
	}
	opts.Log = slog.New(c.logHandler(slog.LevelInfo))

	hostOpts := tour.HostOptions()
	hostOpts.DemoPhones = demoPhones
	h, err := host.New(settings, hostOpts)
	if err != nil {
		return exit.Misuse(err)
	}
	defer h.Close()
	if settings.Demo {
		h.Policy.Trusted = append(h.Policy.Trusted, apps.Trust{Package: stock.BankPackage, See: true})
		sms := tour.SMS(settings.Display(), func(text string) { opts.Log.Info(text) })
		h.Attach(func(job *host.Job) { job.OnEvent = append(job.OnEvent, sms) })
	}

	notifiers, err := notify.New(settings.Notifiers, notify.Options{
		Getenv: os.Getenv,
		Warn:   func(err error) { opts.Log.Warn(station.Message("a notifier failed"), "error", err) },
	})
	if err != nil {
		return exit.Misusef("%s: %w", settings.File, err)
	}
	defer notifiers.Close()
	opts.Notify = notifiers.Human(func(phone.Question) string { return "" }) // It is answered by command, not by link.

	if err := c.reach(); err != nil {
		return err
	}
	if err := h.CheckModel(c.ctx); err != nil {
		message := station.Message("the model does not answer, so tasks will fail: run `phoneagent doctor`")
		opts.Log.Warn(message, "error", err)
	}
	return station.Run(c.ctx, c.farm.Client, h, opts)
}

func (w *workerFlags) options(demo bool) (station.Options, error) {
	hostname, _ := os.Hostname() // Without one, the name's check asks for --name.
	if demo {
		hostname = "demo"
	}
	opts := station.Options{Name: cmp.Or(w.name, hostname), Labels: map[string][]string{}, Phones: w.devices}
	if err := farm.CheckName(opts.Name); err != nil {
		return opts, say.Errorf("--name: %w", err)
	}
	var everywhere []string
	for _, flag := range w.labels {
		label, ids, some := strings.Cut(flag, "=")
		list := strings.Split(strings.ReplaceAll(ids, " ", ""), ",")
		if err := farm.CheckName(label); err != nil {
			return opts, say.Errorf("--label: %w", err)
		}
		if some && slices.Contains(list, "") {
			return opts, say.Errorf("--label %s: write the phones' ids after =, with commas between", flag)
		}
		opts.Labels[label] = append(opts.Labels[label], list...)
		if !some {
			everywhere = append(everywhere, label)
		}
	}
	for _, label := range everywhere {
		opts.Labels[label] = nil
	}
	return opts, nil
}
