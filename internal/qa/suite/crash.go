package suite

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

// logTimeout is how long the phone has to give a case's log.
const logTimeout = 30 * time.Second

// watchApp starts the time in which a crash of the suite's app counts against the attempt.
func (t *activeAttempt) watchApp(ctx context.Context) {
	reader, ok := t.dev.(phone.LogReader)
	if !ok {
		return
	}
	t.logReader, t.logRequest = reader, phone.LogRequest{Package: t.c.Suite.App.Package, Since: time.Now()}
	// The two clocks are compared only roughly, so the last case's crash can seem to be later than now.
	if earlier := t.readCrashes(ctx); len(earlier) > 0 {
		t.logRequest.Since = earlier[len(earlier)-1].Time.Add(time.Millisecond)
	}
}

func (t *activeAttempt) readCrashes(ctx context.Context) []phone.Crash {
	if t.logReader == nil {
		return nil
	}
	crashes, err := t.logReader.Crashes(ctx, t.logRequest)
	t.unwatched = err
	return crashes
}

// crashed reports whether the app has crashed since the attempt began, and keeps the first crash.
func (t *activeAttempt) crashed(ctx context.Context) bool {
	if t.Crash != nil && t.Crash.Stack != "" {
		return true
	}
	// Android logs a stack after the event, so a crash that has none is read again.
	if crashes := t.readCrashes(ctx); len(crashes) > 0 {
		t.Crash = &crashes[0]
	}
	return t.Crash != nil
}

// unlessCrashed returns v if the app has not crashed. Otherwise whatever v says is only an effect of the crash.
func (t *activeAttempt) unlessCrashed(ctx context.Context, v Verdict) Verdict {
	if !t.crashed(ctx) {
		return v
	}
	reason := describeCrash(*t.Crash).In(t.lang)
	if t.lastInput != "" {
		reason += "\n" + say.In(t.lang, "after: %s", t.lastInput)
	}
	if stack := t.stack(); stack != "" {
		reason += "\n" + stack
	}
	return Verdict{Failed, CauseCrash, reason}
}

// describeCrash is [phone.Crash.String] in any language.
func describeCrash(c phone.Crash) say.Text {
	kinds := map[phone.CrashKind]say.Phrase{
		phone.CrashNative: "%s crashed in native code",
		phone.CrashANR:    "%s stopped responding (ANR)",
		phone.CrashDied:   "%s ended by itself",
	}
	what := say.Textf(cmp.Or(kinds[c.Kind], "%s crashed"), c.Process)
	if c.Cause == "" {
		return what
	}
	return say.Textf("%s: %s", what, c.Cause)
}

// stack returns that of the attempt's crash, if any, without the line that repeats its cause.
func (a Attempt) stack() string {
	if a.Crash == nil {
		return ""
	}
	return strings.ReplaceAll(strings.TrimPrefix(a.Crash.Stack, a.Crash.Cause+"\n"), "\t", "  ")
}

// keepLog gives an attempt that did not pass the app's log.
func (t *activeAttempt) keepLog(ctx context.Context) {
	if t.logReader == nil || t.PhoneLost {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, logTimeout)
	defer cancel()
	t.Log, _ = t.logReader.Log(ctx, t.logRequest) // The verdict stands without it.
}

// hideAppText masks what the app wrote: with hide, and wherever it repeats a password from the case's task.
func (t *activeAttempt) hideAppText(hide func(string) string) {
	const separator = "\n\x00\n"
	var texts []*string
	if t.Crash != nil {
		texts = append(texts, &t.Reason, &t.Crash.Cause, &t.Crash.Stack)
	}
	for i := range t.Log {
		texts = append(texts, &t.Log[i].Tag, &t.Log[i].Text)
	}
	if len(texts) == 0 {
		return
	}
	task := t.c.Task()
	inTask := phone.TaskHasPassword(task)
	for _, text := range texts {
		*text = hide(*text)
		if inTask {
			_, *text, _ = strings.Cut(phone.MaskTask(task+separator+*text), separator)
		}
	}
}

// crashGuard is a layer that ends a run once the app has crashed, before the
// model or a flow can launch it again and carry on.
type crashGuard struct {
	attempt *activeAttempt
	model   phone.Model
}

// Wrap implements [host.Layer].
func (g crashGuard) Wrap(seams host.Seams) host.Seams {
	g.model = seams.Model
	seams.Model = g
	if summarizer, ok := g.model.(phone.Summarizer); ok {
		seams.Model = summarizingGuard{g, summarizer}
	}
	return seams
}

type summarizingGuard struct {
	crashGuard
	phone.Summarizer
}

// Next implements [phone.Model].
func (g crashGuard) Next(ctx context.Context, p phone.Prompt) (phone.Reply, error) {
	if g.attempt.crashed(ctx) {
		message := say.In(g.attempt.runLang(), "The app under test crashed.")
		return phone.Reply{Action: actions.Finish{Failed: true, Message: message}}, nil
	}
	return g.model.Next(ctx, p)
}

// String is the model's name in the run's record.
func (g crashGuard) String() string {
	if name, ok := g.model.(fmt.Stringer); ok {
		return name.String()
	}
	return ""
}
