package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/qa/suite"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
)

// demoRack is how many phones --demo simulates for --devices all.
const demoRack = 4

// tester is the test command.
type tester struct {
	*app
	runner  suite.Runner
	plan    suite.Plan
	devices []string
	apks    []string
	tags    tagFilter

	pattern, junit, html string
	list, json           bool
}

func (a *app) addTest(root *cobra.Command) {
	t := &tester{app: a}
	cmd := &cobra.Command{
		Use:   "test [flags] SUITE.yaml...",
		Short: "Run test suites on one or more phones, with nobody there",
		Long: `Test runs each case of the suites, and decides its checks by looking at the phone.
Only the suite's app is trusted: whatever else would ask is refused.

It exits with 0 if every case passed, 1 if a phone, the model or a command broke,
2 for a mistake in a suite, 3 if a case failed on a refusal, and 4 if one failed otherwise.`,
		Example: `  phoneagent test --demo testdata/suites/bank.yaml --junit out.xml
  phoneagent test bank.yaml --devices all --retries 1 --html report.html
  phoneagent test bank.yaml --save-flows && phoneagent test bank.yaml --strict`,
		Args: cobra.MinimumNArgs(1),
		RunE: t.run,
	}
	fs := cmd.Flags()
	config.AddFlags(fs, config.Phone|config.Model|config.Run|config.Record|config.Demo)
	config.AddFlags(fs, config.Gate, "policy", "only-app", "max-irreversible")
	fs.StringSliceVar(&t.devices, "devices", nil, "spread the cases over these phones: `all|A,B`")
	fs.StringArrayVar(&t.apks, "apk", nil, "install this `FILE` in place of app.apk; repeat it for splits")
	fs.StringVar(&t.pattern, "run", "", "run only the cases whose name matches `REGEX`")
	fs.StringSliceVar(&t.tags.wanted, "tags", nil, "run only the cases that have one of these tags: `A,B`")
	fs.StringSliceVar(&t.tags.excluded, "exclude-tags", nil, "leave out the cases that have one of these tags: `A,B`")
	fs.BoolVar(&t.list, "list", false, "check the suites and list their cases, with no phone")
	fs.IntVar(&t.runner.Retries, "retries", 0, "try a case up to `N` more times; a pass is then flaky")
	fs.BoolVar(&t.plan.FailFast, "fail-fast", false, "start no case after one has failed")
	fs.BoolVar(&t.plan.SaveFlows, "save-flows", false,
		"save or mend the flow of each case that passes, in SUITE.flows/")
	fs.BoolVar(&t.runner.Strict, "strict", false, "never ask the model: fail a case whose flow does not fit")
	fs.BoolVar(&t.runner.NoReplay, "no-replay", false, "ask the model even where a flow is saved")
	fs.StringVar(&t.junit, "junit", "", "write JUnit XML to `FILE`")
	fs.StringVar(&t.html, "html", "", "write a report with the failing screens to `FILE`")
	fs.BoolVar(&t.json, "json", false, "print the result as one JSON object")
	cmd.MarkFlagsMutuallyExclusive("strict", "no-replay")
	cmd.MarkFlagsMutuallyExclusive("strict", "save-flows")
	cmd.MarkFlagsMutuallyExclusive("devices", "device-id")
	root.AddCommand(cmd)
}

func (t *tester) run(cmd *cobra.Command, paths []string) error {
	s, err := t.settings(cmd)
	if err != nil {
		return err
	}
	t.runner.Lang = s.Locale
	if err := errors.Join(t.checkFlags(), t.load(paths)); err != nil {
		return exit.Misuse(err)
	}
	if t.list {
		return t.printCases()
	}
	s.Lang = cmp.Or(t.plan.Cases[0].Suite.Lang, s.Lang)
	h, err := t.unattendedHost(s)
	if err != nil {
		return exit.Misuse(err)
	}
	defer h.Close()
	if err := t.readSecrets(h); err != nil {
		return exit.Misuse(err)
	}

	ctx := cmd.Context()
	t.runner.Host = h
	t.plan.Open = func(ctx context.Context, id string) (host.Device, error) { return h.OpenPhone(ctx, id, false) }
	t.plan.Phones = t.phones(ctx, h)
	show := t.progress(s)
	t.plan.OnResult, t.plan.OnLost, t.plan.OnInstall = show.result, show.lost, show.install
	report := t.runner.RunAll(ctx, t.plan)
	report.Simulated = s.Demo

	// The files' names are progress: standard output is for the result.
	files := &app{World: World{Stdout: t.Stderr}}
	if t.junit != "" {
		err = files.writeOutput(t.junit, report.WriteJUnit)
	}
	if t.html != "" {
		write := func(w io.Writer) error { return report.WriteHTML(w, s.Display()) }
		err = errors.Join(err, files.writeOutput(t.html, write))
	}
	code := reportCode(ctx, report)
	if err = errors.Join(err, t.printReport(report, code)); err != nil || code == exit.OK {
		return err
	}
	return code
}

// unattendedHost has no way to ask for a secret. Its simulated phones are in the
// prompt's language, so that no verdict depends on the reader's locale.
func (t *tester) unattendedHost(s config.Settings) (*host.Host, error) {
	opts := host.Options{Getenv: t.Getenv, DemoPhones: len(t.devices)}
	if t.allDevices() {
		opts.DemoPhones = demoRack
	}
	withoutLocale := s
	withoutLocale.Locale = ""
	h, err := host.New(withoutLocale, opts)
	if err != nil {
		return nil, err
	}
	h.Settings.Locale = s.Locale
	return h, nil
}

// checkFlags also makes the reports' folders now, so that a night's run does
// not end on a path that cannot be written.
func (t *tester) checkFlags() error {
	if t.runner.Retries < 0 {
		return say.Errorf("--retries cannot be negative")
	}
	if t.junit != "" && filepath.Clean(t.junit) == filepath.Clean(t.html) {
		return say.Errorf("--junit and --html name one file: give each its own")
	}
	for _, path := range []string{t.junit, t.html} {
		// In "test --junit *.yaml", the first suite stands where the report's name should.
		if slices.Contains([]string{".yaml", ".yml", ".csv"}, strings.ToLower(filepath.Ext(path))) {
			return exit.Misusef("%s would be replaced by a report: "+
				"name the report after its flag, as in --junit out.xml", path)
		}
		if path == "" {
			continue
		}
		info, err := os.Stat(path)
		isFolder := err == nil && info.IsDir()
		if isFolder || path == "-" {
			return exit.Misusef("a report cannot be written to %s: name a file", path)
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
	}
	return nil
}

// load fills the plan with the cases that --run and the tags select.
func (t *tester) load(paths []string) error {
	wanted, err := regexp.Compile(t.pattern)
	if err != nil {
		return exit.Misusef("--run: %w", err)
	}
	var errs []error
	named := map[string]bool{}
	for _, path := range expand(paths) {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			return exit.Misusef("%s is a folder: name its suites, as in %s", path, filepath.Join(path, "*.yaml"))
		}
		s, err := suite.Load(path)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		if len(t.apks) > 0 {
			s.APK = t.apks
		}
		if !t.list { // A suite can be listed before its app is built.
			errs = append(errs, s.CheckBuild())
		}
		t.printWarnings(s.Warnings)
		// CI servers know a case by its own name and its suite's, and show only one of two alike.
		if named[s.Name] {
			s.Name += " (" + strings.TrimSuffix(s.Path, filepath.Ext(s.Path)) + ")"
		}
		named[s.Name] = true
		for _, c := range s.Cases {
			t.tags.known = append(t.tags.known, c.Tags...)
			if !wanted.MatchString(c.Name) || !t.tags.selects(c) {
				continue
			}
			t.plan.Cases = append(t.plan.Cases, c)
			if c.Skip == "" && c.Row <= 1 {
				errs = append(errs, c.FindPrograms())
			}
		}
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	t.printWarnings(t.tags.warnings())
	switch {
	case len(t.plan.Cases) > 0:
		return nil
	case len(t.tags.wanted)+len(t.tags.excluded) > 0:
		return exit.Misusef("no case is left to run: see their names and tags with --list")
	}
	return exit.Misusef("no case matches --run %q: see their names with --list", t.pattern)
}

// expand returns each file once. It does for a pattern what a shell on Windows does not.
func expand(patterns []string) []string {
	var paths []string
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(pattern)
		if _, err := os.Stat(pattern); err == nil || matches == nil {
			matches = []string{pattern}
		}
		for _, path := range matches {
			path = filepath.Clean(path)
			if !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

func (t *tester) readSecrets(h *host.Host) error {
	t.runner.Secrets = map[string]string{}
	var errs []error
	for _, c := range t.plan.Cases {
		for _, name := range c.Suite.Secrets {
			if _, read := t.runner.Secrets[name]; !read && c.Skip == "" {
				value, err := h.Secret(name)
				t.runner.Secrets[name], errs = value, append(errs, err)
			}
		}
	}
	return errors.Join(errs...)
}

func (t *tester) allDevices() bool { return slices.Equal(t.devices, []string{"all"}) }

// phones returns the ids to run on. Those that are not ready are among them, so
// that the report says why each was left out. Where there is none, the empty id
// has the host choose one, or say why it cannot.
func (t *tester) phones(ctx context.Context, h *host.Host) []string {
	ids := slices.Clone(t.devices)
	if t.allDevices() {
		ids = nil
		all, _ := h.Phones(ctx)
		for _, p := range all {
			ids = append(ids, p.ID)
		}
	}
	if len(ids) == 0 {
		return []string{h.Settings.DeviceID}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// reportCode ranks the ways to fail as [exit.Of] does.
func reportCode(ctx context.Context, r suite.Report) exit.Code {
	refused := func(res suite.Result) bool { return res.Status == suite.Failed && res.Cause == suite.CauseRefused }
	switch totals := r.Totals(); {
	case ctx.Err() != nil:
		return exit.Interrupted
	case totals.Broken > 0:
		return exit.Failed
	case slices.ContainsFunc(r.Results, refused):
		return exit.Refused
	case totals.Failed > 0:
		return exit.Incomplete
	}
	return exit.OK
}
