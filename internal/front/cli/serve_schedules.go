package cli

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrg/xdg"

	"github.com/phoneagent/phoneagent/internal/front/console"
	"github.com/phoneagent/phoneagent/internal/front/notify"
	"github.com/phoneagent/phoneagent/internal/front/schedule"
	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

// scheduledRuns joins the schedules to the console's queue and the notifiers.
type scheduledRuns struct {
	*app
	host *host.Host
}

// openSchedules is a channel. It comes after the console and the notifiers, and
// is stopped once the console has closed and ctx has ended.
func (a *app) openSchedules(ctx context.Context, h *host.Host) (stop func(), err error) {
	r := scheduledRuns{a, h}
	var jobs []schedule.Job
	for _, s := range schedulesOf(h.Settings) {
		job, err := r.job(s)
		if err != nil {
			return nil, exit.Misusef("%s: schedule %s: %w", h.Settings.File, s.Name, err)
		}
		jobs = append(jobs, job)
	}
	if len(jobs) == 0 {
		return nil, nil
	}
	file, err := scheduleState(h.Settings)
	if err != nil {
		return nil, err
	}
	scheduler, err := schedule.Open(jobs, schedule.Options{
		File: file, Lang: h.Settings.Display(), Warn: a.complain,
		OnChange: a.console.ShowSchedules, OnMissed: r.reportMissed, OnCutOff: r.reportUnfollowed,
	})
	if errors.Is(err, schedule.ErrTaken) {
		a.complain(say.Errorf("%w, so this one runs none", err))
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	a.console.SetScheduler(scheduler)
	scheduler.Start(ctx)
	return scheduler.Close, nil
}

// schedulesOf returns the schedules to run. The demo moves them to its own
// phones, and has one to show if the user has none.
func schedulesOf(s config.Settings) []config.Schedule {
	if !s.Demo {
		return s.Schedules
	}
	all := slices.Clone(s.Schedules)
	if len(all) == 0 {
		task := say.In(s.Display(), "Search the shop for coffee")
		all = append(all, config.Schedule{Name: say.In(s.Display(), "morning"), Cron: "0 8 * * *", Task: task})
	}
	for i := range all {
		if !strings.HasPrefix(all[i].DeviceID, "demo-") {
			all[i].DeviceID = cmp.Or(s.DeviceID, "demo-1")
		}
	}
	return all
}

// scheduleState names the file that remembers the schedules of one config file.
// The demo has another, so that it uses up no real time, and none for its sample.
func scheduleState(s config.Settings) (string, error) {
	if len(s.Schedules) == 0 {
		return "", nil
	}
	path, err := filepath.Abs(s.File)
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	sum := sha256.Sum256([]byte(path))
	name := fmt.Sprintf("%x.json", sum[:8])
	if s.Demo {
		name = "demo-" + name
	}
	return filepath.Join(xdg.StateHome, "phoneagent", "schedules", name), err
}

// job reads all that a schedule needs, so that a mistake shows now and not at its time.
func (r scheduledRuns) job(s config.Schedule) (schedule.Job, error) {
	job, terms := schedule.Job{Schedule: s}, r.host.Terms()
	secrets := flow.SecretNames(s.Task)
	var played *flow.Flow
	var err error
	if s.Flow != "" {
		played, err = flow.Load(s.Flow)
		if err != nil {
			return job, err
		}
		job.Task, secrets = played.Vars.Expand(played.Task), played.Secrets()
	}
	terms.Secrets = maps.Clone(terms.Secrets)
	for _, name := range secrets {
		terms.Secrets[name], err = r.host.Secret(name)
		if err != nil {
			return job, err
		}
	}
	job.Run = func() host.Result {
		return r.run(job, func(j *host.Job) {
			j.Schedule, j.Terms = s.Name, &terms
			if played != nil {
				j.Layers = append(j.Layers, flow.NewTape(flow.Options{Flow: played, Task: played.Task}))
			}
		})
	}
	return job, nil
}

// run takes a job through its phone's queue.
func (r scheduledRuns) run(job schedule.Job, prepare func(*host.Job)) host.Result {
	var ran *host.Result
	shown := r.console.Submit(console.Job{Device: job.DeviceID, Task: job.Task}, func(j *host.Job) {
		prepare(j)
		j.OnEnd = append(j.OnEnd, func(result host.Result) { ran = &result })
	})
	if ran == nil {
		shown.Irreversible = []phone.Ruling{} // It never reached the phone.
		result := host.Result{Result: shown, Device: job.DeviceID}
		r.reportUnfollowed(job, result)
		return result
	}
	r.logEnding(job, *ran)
	return *ran
}

// reportUnfollowed tells of an ending that the notifiers did not hear of from the host.
func (r scheduledRuns) reportUnfollowed(job schedule.Job, result host.Result) {
	r.logEnding(job, result)
	if r.notifying != nil {
		r.notifying.Ended(r.host.Settings.Display(), job.Name, job.Task, result)
	}
}

func (r scheduledRuns) logEnding(job schedule.Job, result host.Result) {
	r.log(job.Name, words.Join(words.Outcome(r.host.Settings.Display(), result.Outcome), result.Message))
}

func (r scheduledRuns) reportMissed(name string, m schedule.Missed) {
	lang := r.host.Settings.Display()
	r.log(name, say.In(lang, "missed %[1]s (%[2]d in all): %[3]s", m.First.Format("2006-01-02 15:04"), m.Count, m.Why))
	if r.notifying != nil {
		r.notifying.Missed(lang, notify.Missed{Schedule: name, First: m.First, Count: m.Count, Why: m.Why})
	}
}

func (r scheduledRuns) log(name, news string) {
	fmt.Fprint(r.Stderr, say.In(r.host.Settings.Display(), "Schedule %s: %s\n", name, text.Line(news)))
}
