package schedule

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
)

const day = 24 * time.Hour

func TestDueTimesAcrossAChangeOfClocks(t *testing.T) {
	for _, tt := range []struct {
		line, zone, after string
		want              []string
	}{
		{"30 2 * * *", "America/New_York", "2026-03-08T00:00:00-05:00", []string{"08 03:00", "09 02:30"}},
		{"30 2 * * *", "Europe/Paris", "2026-03-29T00:00:00+01:00", []string{"29 03:00", "30 02:30"}},
		{"30 1 * * *", "America/New_York", "2026-11-01T00:00:00-04:00", []string{"01 01:30", "02 01:30"}},
		{"30 2 * * *", "Europe/Paris", "2026-10-25T00:00:00+02:00", []string{"25 02:30", "26 02:30"}},
		{"*/30 * * * *", "Europe/Paris", "2026-03-29T01:30:00+01:00", []string{"29 03:00", "29 03:30"}},
		{"@daily", "America/Santiago", "2026-09-05T12:00:00-04:00", []string{"06 01:00", "07 00:00"}},
		// The computer has travelled west since it ran at eight.
		{"0 8 * * *", "Europe/Paris", "2026-06-01T08:00:00+08:00", []string{"02 08:00"}},
	} {
		times, err := newCalendar(config.Schedule{Cron: tt.line, TimeZone: tt.zone})
		check(t, err)
		at, err := time.Parse(time.RFC3339, tt.after)
		check(t, err)
		var got []string
		for range tt.want {
			at = times.next(at)
			got = append(got, at.Format("02 15:04"))
		}
		if !slices.Equal(got, tt.want) {
			t.Errorf("%q in %s after %s: got %q, want %q", tt.line, tt.zone, tt.after, got, tt.want)
		}
	}
}

// lab runs one schedule, due at 08:00 UTC. A bubble's clock starts at midnight.
type lab struct {
	*Scheduler
	t    *testing.T
	file string
	stop func()

	mu     sync.Mutex
	skew   time.Duration
	lasts  time.Duration // How long a run takes.
	runs   int
	missed int
	cutOff int
	status Status
}

func inLab(t *testing.T, test func(*lab)) {
	synctest.Test(t, func(t *testing.T) {
		l := &lab{t: t, file: filepath.Join(t.TempDir(), "state.json")}
		l.start()
		test(l)
		l.stop()
	})
}

func (l *lab) with(do func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	do()
}

func (l *lab) open() (*Scheduler, error) {
	run := func() host.Result {
		var lasts time.Duration
		l.with(func() { l.runs, lasts = l.runs+1, l.lasts })
		time.Sleep(lasts)
		return host.Result{Result: phone.Result{Outcome: phone.Finished}}
	}
	return Open([]Job{{config.Schedule{Name: "a", Cron: "0 8 * * *", TimeZone: "UTC"}, run}}, Options{
		File:     l.file,
		OnChange: func(all []Status) { l.with(func() { l.status = all[0] }) },
		OnMissed: func(_ string, m Missed) { l.with(func() { l.missed += m.Count }) },
		OnCutOff: func(Job, host.Result) { l.with(func() { l.cutOff++ }) },
		Warn:     func(error) {},
		now: func() (now time.Time) {
			l.with(func() { now = time.Now().Add(l.skew) })
			return now
		},
	})
}

func (l *lab) start() {
	s, err := l.open()
	check(l.t, err)
	ctx, cancel := context.WithCancel(l.t.Context())
	s.Start(ctx)
	l.Scheduler, l.stop = s, func() {
		cancel()
		s.Close()
	}
}

func (l *lab) restartAfter(down time.Duration) {
	l.stop()
	time.Sleep(down)
	l.start()
}

func (l *lab) setClock(by time.Duration) { l.with(func() { l.skew += by }) }

// after lets time pass, and checks the totals so far.
func (l *lab) after(d time.Duration, runs, missed int) {
	l.t.Helper()
	time.Sleep(d)
	synctest.Wait()
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.runs != runs || l.missed != missed {
		l.t.Fatalf("%d ran and %d were missed, want %d and %d", l.runs, l.missed, runs, missed)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestARestartNeitherRepeatsNorMakesUp(t *testing.T) {
	inLab(t, func(l *lab) {
		l.after(8*time.Hour-time.Second, 0, 0)
		l.after(time.Second, 1, 0)
		l.restartAfter(0)
		l.after(0, 1, 0)
		l.restartAfter(2*day + time.Second)
		l.after(0, 1, 2)
		l.restartAfter(0)
		l.after(day, 2, 2)
	})
}

func TestASetClockNeitherRepeatsNorMakesUp(t *testing.T) {
	inLab(t, func(l *lab) {
		l.after(9*time.Hour, 1, 0)
		l.setClock(-2 * time.Hour)
		l.after(2*time.Hour, 1, 0)
		l.setClock(-2 * time.Hour)
		l.restartAfter(0)
		l.after(2*time.Hour, 1, 0)
		l.setClock(day)
		l.after(time.Minute, 1, 1)
		l.after(day, 2, 1)
	})
}

func TestAPauseOutlastsARestart(t *testing.T) {
	inLab(t, func(l *lab) {
		check(l.t, l.SetPaused("a", true))
		l.restartAfter(day)
		l.after(day, 0, 0)
		check(l.t, l.RunNow("a"))
		check(l.t, l.SetPaused("a", false))
		l.after(time.Hour, 1, 0)
		l.after(day, 2, 0)
	})
}

func TestRunsDoNotPileUp(t *testing.T) {
	inLab(t, func(l *lab) {
		l.with(func() { l.lasts = 9 * time.Hour })
		check(l.t, l.RunNow("a"))
		if err := l.RunNow("a"); !errors.Is(err, ErrBusy) {
			l.t.Errorf("a second run: got %v, want ErrBusy", err)
		}
		if _, err := l.open(); !errors.Is(err, ErrTaken) {
			l.t.Errorf("a second scheduler: got %v, want ErrTaken", err)
		}
		l.after(10*time.Hour, 1, 1)
	})
}

func TestARunThatACrashCutOffIsReportedOnce(t *testing.T) {
	inLab(t, func(l *lab) {
		l.with(func() { l.lasts = time.Minute })
		l.after(8*time.Hour, 1, 0)
		midway, err := os.ReadFile(l.file)
		check(l.t, err)
		l.stop()
		check(l.t, os.WriteFile(l.file, midway, 0o600))
		l.start()
		l.restartAfter(0)
		l.after(time.Hour, 1, 0)
		if l.cutOff != 1 || l.status.Last.Outcome != journal.CutOff {
			l.t.Errorf("it was reported %d times, and shows as %+v", l.cutOff, l.status.Last)
		}
	})
}

func TestATimeThatCannotBeMarkedAsUsedDoesNotRun(t *testing.T) {
	inLab(t, func(l *lab) {
		check(l.t, os.Remove(l.file))
		check(l.t, os.Mkdir(l.file, 0o700))
		l.after(9*time.Hour, 0, 1)
	})
}
