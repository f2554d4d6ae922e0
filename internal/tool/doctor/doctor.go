// Package doctor finds out what would keep a task from running, and says how to
// mend it. Start with [Doctor.Examine].
//
// Every check runs even if another fails, and each ends in bounded time.
// Nothing on the phone is changed, the model sees only a generated screen, and
// no result holds the API key.
package doctor

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone/android"
)

// How long one check may take.
const (
	localLimit = 10 * time.Second
	phoneLimit = 25 * time.Second // adb may have to start, and uiautomator waits 10 s for a still screen.
	modelLimit = 60 * time.Second // A server may have to load the model.
)

// Doctor examines one set of settings.
type Doctor struct {
	Settings config.Settings
	// SettingsErr is what went wrong in reading the settings, which then hold
	// all that could be read.
	SettingsErr error
	// NotifiersErr is what went wrong in setting up the notifiers that they name.
	NotifiersErr error
	Adb          android.Options // Which adb server has the phones.
	System       System
	Getenv       func(string) string
}

// Report is the result of every check, always in the same order.
type Report struct {
	OK     bool    `json:"ok"` // No check has failed.
	Checks []Check `json:"checks"`
}

// Examine runs all the checks.
func (d Doctor) Examine(ctx context.Context) Report {
	checks := sideBySide(ctx, d.computer, d.phone, d.Model, d.Guard)
	return Report{OK: count(checks, Failed) == 0, Checks: checks}
}

// examination is one check, or several that depend on one another.
type examination func(context.Context) []Check

// sideBySide returns the results in the order of the examinations.
func sideBySide(ctx context.Context, all ...examination) []Check {
	results := make([][]Check, len(all))
	var wg sync.WaitGroup
	for i, examine := range all {
		wg.Go(func() { results[i] = examine(ctx) })
	}
	wg.Wait()
	return slices.Concat(results...)
}

// single makes an examination of one check, and gives it a time limit.
func (d Doctor) single(id ID, limit time.Duration, check func(context.Context) Check) examination {
	return func(ctx context.Context) []Check {
		ctx, cancel := within(ctx, limit)
		defer cancel()
		return []Check{d.finish(id, check(ctx))}
	}
}

func within(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, limit, say.Errorf("no answer within %s", words.Duration(limit)))
}

// finish names a result, words its cause, and hides the key wherever a server has quoted it.
func (d Doctor) finish(id ID, c Check) Check {
	c.ID, c.Needed = id, !id.optional()
	if c.cause != nil {
		c.Detail = strings.TrimSpace(say.Error(d.Settings.Display(), c.cause) + "\n" + c.Detail)
		c.cause = nil
	}
	for _, text := range []*string{&c.Summary, &c.Detail, &c.Cure, &c.Address} {
		*text = d.hideKey(*text)
	}
	return c
}

// hideKey leaves a short key alone: that is a placeholder, such as "ollama",
// and hiding it would only garble the text.
func (d Doctor) hideKey(text string) string {
	const shortest = 8
	for _, key := range []string{d.Settings.APIKey, d.Settings.Guard.APIKey} {
		key = strings.TrimSpace(key)
		if len(key) >= shortest {
			text = strings.ReplaceAll(text, key, "***")
		}
	}
	return text
}

// skip returns checks that could not run, all for one reason.
func (d Doctor) skip(why string, ids ...ID) []Check {
	checks := make([]Check, len(ids))
	for i, id := range ids {
		checks[i] = d.finish(id, Check{Status: Skipped, Summary: why})
	}
	return checks
}

// say formats the text that is in the user's language.
func (d Doctor) say(p say.Phrase, args ...any) string {
	return say.In(d.Settings.Display(), p, args...)
}

// prompt formats text that a model is shown.
func (d Doctor) prompt(p say.Phrase, args ...any) string {
	return say.In(d.Settings.Lang, p, args...)
}
