package doctor

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/yamlfile"
)

func (d Doctor) computer(ctx context.Context) []Check {
	return []Check{
		d.finish(Config, d.config()), d.finish(Policy, d.policy()), d.finish(Records, d.records()), d.Reader(ctx),
	}
}

func (d Doctor) config() Check {
	s := d.Settings
	if d.SettingsErr != nil {
		return failed(
			d.say("the settings have a mistake"),
			d.say("Correct it. Until then, the other checks use defaults for what could not be read."),
		).because(d.SettingsErr).at(s.File)
	}
	if d.NotifiersErr != nil {
		return failed(
			d.say("a notifier is set up wrongly"),
			d.say("Correct it in %s.", s.File),
		).because(d.NotifiersErr).at(s.File)
	}
	if _, err := os.Stat(s.File); err != nil {
		return passed(d.say("no file at %s, so the defaults apply", s.File)).at(s.File)
	}
	if d.System != Windows && exposesKey(s.File) {
		return warned(d.say("%s holds an API key that other users can read", s.File),
			d.say("Run `chmod 600` on it.")).at(s.File)
	}
	return passed(s.File).at(s.File)
}

func exposesKey(path string) bool {
	info, err := os.Stat(path)
	if err != nil || info.Mode().Perm()&0o044 == 0 {
		return false
	}
	var file config.File
	data, _ := yamlfile.ReadFile(path) // What cannot be read exposes nothing.
	return yamlfile.Decode(path, data, &file) == nil && file.APIKey != "" && file.APIKey != config.NoAPIKey
}

func (d Doctor) policy() Check {
	path := cmp.Or(d.Settings.Policy, config.PolicyFile())
	p, err := host.LoadPolicy(d.Settings)
	if err != nil {
		return failed(d.say("the policy cannot be used"),
			d.say("Correct it: no task runs with a broken policy.")).because(err).at(path)
	}
	for _, hook := range p.Hooks.Before {
		if _, err := exec.LookPath(hook[0]); err != nil {
			return failed(
				d.say("a hook cannot be run, so every input would be refused"),
				d.say("Install %s, or correct its name in %s.", hook[0], path),
			).because(err).at(path)
		}
	}
	if p.Yes {
		return warned(
			d.say("everything is approved unasked, payments too"),
			d.say("On a phone with real money, leave out --yes and the policy's `yes`."),
		).at(path)
	}
	if _, err := os.Stat(path); err != nil {
		return passed(d.say("the built-in rules")).at(path)
	}
	return passed(d.say("%s (rules: %d, trusted apps: %d)", path, len(p.Rules), len(p.Trusted))).at(path)
}

func (d Doctor) records() Check {
	dir := d.Settings.Runs.Dir
	if d.Settings.NoRecord {
		return passed(d.say("runs are not recorded"))
	}
	if err := tryWriting(dir); err != nil {
		return failed(
			d.say("%s cannot be written to", dir),
			d.say("Choose another folder with --runs-dir, or use --no-record."),
		).because(err).at(dir)
	}
	return passed(dir).at(dir)
}

// tryWriting writes to dir, or to the folder in which it would be made, and
// leaves nothing behind.
func tryWriting(dir string) error {
	f, err := os.CreateTemp(dir, ".doctor-*")
	if parent := filepath.Dir(dir); errors.Is(err, fs.ErrNotExist) && parent != dir {
		return tryWriting(parent)
	} else if err != nil {
		return errors.Unwrap(err) // Without the name of the temporary file.
	}
	_, err = f.WriteString("\n")
	return errors.Join(err, f.Close(), os.Remove(f.Name()))
}
