package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

// choreTimeout is how long the phone has for its part of a set-up or a teardown.
const choreTimeout = time.Minute

// choreFile is a step of a set-up or a teardown, as the file has it.
type choreFile struct {
	Do      string `yaml:"do,short"`
	Grant   string `yaml:"grant"`
	Link    string `yaml:"link"`
	Command argv   `yaml:"command"`
}

// Usage implements [yamlfile.Explainer].
func (choreFile) Usage() say.Phrase {
	return `a set-up step is one of launch, stop, clear, ` +
		`"grant: PERMISSION", "link: URL" and "command: PROGRAM ARGUMENTS"`
}

// chore is a step of a set-up or a teardown. One field is set, besides at.
type chore struct {
	at      string // Its place in the file.
	app     phone.Setup
	link    string
	command argv
}

// onApp reports whether c is one that a run can perform before its first step.
func (c chore) onApp() bool { return c.app.Kind != "" }

func (f choreFile) resolve(pkg string) (chore, error) {
	kinds := map[string]phone.InputKind{
		"launch": phone.InputLaunch, "stop": phone.InputStopApp, "clear": phone.InputClearApp,
	}
	given := slices.DeleteFunc([]string{f.Do, f.Grant, f.Link, strings.Join(f.Command, " ")}, func(value string) bool {
		return value == ""
	})
	switch {
	case len(given) > 1:
		return chore{}, say.Errorf("these are several steps: begin each with a dash")
	case f.Link != "":
		return chore{link: f.Link}, nil
	case f.Command != nil:
		return chore{command: f.Command}, f.Command.validate()
	case f.Grant != "":
		permission, err := permissionName(f.Grant)
		return chore{app: phone.Setup{Kind: phone.InputGrant, Package: pkg, Permission: permission}}, err
	case kinds[f.Do] != "":
		return chore{app: phone.Setup{Kind: kinds[f.Do], Package: pkg}}, nil
	}
	return chore{}, say.Errorf(f.Usage())
}

// permissionName returns Android's full name for a permission as a suite writes it.
func permissionName(written string) (string, error) {
	if strings.Contains(written, ".") {
		return written, nil
	}
	common := map[string]string{
		"camera": "CAMERA", "notifications": "POST_NOTIFICATIONS", "location": "ACCESS_FINE_LOCATION",
		"microphone": "RECORD_AUDIO", "contacts": "READ_CONTACTS",
	}
	name := cmp.Or(common[strings.ToLower(written)], written)
	// A group such as "sms" is several permissions, of which Android grants only those that the app declares.
	if !strings.Contains(name, "_") && name != strings.ToUpper(name) {
		return "", say.Errorf("%q is not one permission: write Android's name, such as READ_SMS, or one of %s",
			written, strings.Join(slices.Sorted(maps.Keys(common)), ", "))
	}
	return "android.permission." + strings.ToUpper(name), nil
}

// chores reads the list at this place in the file. Where there is none, it returns inherited.
func (l *loader) chores(at string, written []choreFile, inherited []chore) []chore {
	if written == nil {
		return inherited
	}
	var chores []chore
	for i, f := range written {
		c, err := f.resolve(l.file.App.Package)
		c.at = fmt.Sprintf("%s[%d]", at, i)
		if err != nil {
			l.fail(c.at, "%w", err)
			continue
		}
		chores = append(chores, c)
	}
	return chores
}

func bindChores(chores []chore, vars flow.Vars) []chore {
	bound := slices.Clone(chores)
	for i, c := range bound {
		bound[i].link, bound[i].command = vars.Expand(c.link), c.command.mapText(vars.Expand)
	}
	return bound
}

// batches puts neighbouring chores on the app together, so that they share a
// record. Any other chore is alone in its batch.
func batches(chores []chore) [][]chore {
	var all [][]chore
	for i, c := range chores {
		if i > 0 && c.onApp() && chores[i-1].onApp() {
			all[len(all)-1] = append(all[len(all)-1], c)
		} else {
			all = append(all, []chore{c})
		}
	}
	return all
}

func appSetup(batch []chore) []phone.Setup {
	var steps []phone.Setup
	for _, c := range batch {
		steps = append(steps, c.app)
	}
	return steps
}

// setUp performs the case's set-up, but leaves the chores on the app with which
// it ends to the first run, so that they are in that run's record.
func (t *activeAttempt) setUp(ctx context.Context) Verdict {
	all := batches(t.c.setup)
	for i, batch := range all {
		if i == len(all)-1 && batch[0].onApp() && t.c.steps[0].task != "" {
			t.left.Setup = appSetup(batch)
			break
		}
		if v := t.perform(ctx, "setup", batch); v.Status != Passed {
			return v
		}
	}
	return Verdict{Status: Passed}
}

// tearDown tries all of the case's teardown, even after an interrupt. A failure
// breaks a case that had passed, and is added to the reason of any other.
func (t *activeAttempt) tearDown(ctx context.Context) {
	t.tearingDown = true
	for _, batch := range batches(t.c.teardown) {
		switch v := t.perform(context.WithoutCancel(ctx), "teardown", batch); {
		case v.Status == Passed:
		case t.Status == Passed:
			t.Verdict = v
		default:
			t.Reason += "\n" + v.Reason
		}
	}
}

// perform carries out one batch of the part of the case that key names.
func (t *activeAttempt) perform(ctx context.Context, key string, batch []chore) Verdict {
	if command := batch[0].command; command != nil {
		if _, err := command.run(ctx, t.c.Suite); err != nil {
			return Verdict{Broken, CauseCommand, key + ": " + say.Error(t.lang, err)}
		}
		return Verdict{Status: Passed}
	}
	bounded, cancel := context.WithTimeout(ctx, choreTimeout)
	defer cancel()
	if link := batch[0].link; link != "" {
		step, err := t.openLink(bounded, link)
		reason := say.In(t.lang, "%s: %s did not open: %s", key, link, step.Remark)
		switch {
		case step.Status == phone.StatusRefused:
			return Verdict{Failed, CauseRefused, reason}
		case err != nil:
			return t.phoneBroke(ctx, fmt.Errorf("%s: %w", key, err))
		case step.Status == phone.StatusFailed:
			return Verdict{Failed, CauseCheck, reason}
		case step.Status != phone.StatusDone:
			return t.phoneBroke(ctx, errors.New(reason))
		}
		return Verdict{Status: Passed}
	}
	terms := t.terms
	terms.Setup = appSetup(batch)
	session, err := t.open(bounded, say.In(t.lang, "chore::%s of %s", key, t.c.Name), terms)
	if err == nil {
		_, err = session.Close(bounded)
	}
	if err != nil {
		return t.phoneBroke(ctx, fmt.Errorf("%s: %w", key, err))
	}
	return Verdict{Status: Passed}
}

func (t *activeAttempt) open(ctx context.Context, task string, terms host.Terms) (*host.Session, error) {
	return t.runner.Host.Open(ctx, host.Job{
		Device: t.dev, State: phone.State{Task: task}, Typed: true, Terms: &terms, Layers: []host.Layer{t},
	})
}

// openLink sends a link through the gate, like any other action.
func (t *activeAttempt) openLink(ctx context.Context, link string) (phone.Step, error) {
	session, err := t.open(ctx, say.In(t.lang, "link::open %s", link), t.terms)
	if err != nil {
		return phone.Step{}, err
	}
	var step phone.Step
	obs, err := session.Observe(ctx)
	if err == nil {
		step, err = session.Act(ctx, obs, actions.OpenLink{URL: link})
	}
	_, closeErr := session.Close(ctx)
	return step, cmp.Or(err, closeErr)
}
