package journal_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
)

// age makes it look as if the run in dir was last written to days ago.
func age(t *testing.T, dir string, days int) string {
	then := time.Now().AddDate(0, 0, -days)
	check(t, os.Chtimes(filepath.Join(dir, "journal.jsonl"), then, then))
	return dir
}

func TestListIsNewestFirstAndHidesNothing(t *testing.T) {
	root := t.TempDir()
	at := func(r phone.Record, hoursAgo int) phone.Record {
		r.Time = time.Now().Add(-time.Duration(hoursAgo) * time.Hour)
		return r
	}
	long := at(end(phone.Finished), 2)
	long.Result.Message = strings.Repeat("long ", 20_000)
	record(t, root, at(start("finished"), 3), long)
	record(t, root, at(start("resumed"), 9), at(end(phone.Failed), 8), at(start("resumed"), 1))
	garbled := record(t, root, start("garbled"))
	rewrite(t, garbled, []byte("\x00\x01\n"))
	age(t, garbled, 1)
	check(t, os.Remove(filepath.Join(record(t, root, start("emptied")), "journal.jsonl")))
	check(t, os.Mkdir(filepath.Join(root, "holiday photos"), 0o700))

	runs, err := journal.List(root)
	check(t, err)
	var got []string
	for _, r := range runs {
		got = append(got, r.Task+":"+string(r.Outcome))
		if (r.Outcome == journal.Damaged) != (r.Problem != "") {
			t.Errorf("%s with the problem %q", r.Outcome, r.Problem)
		}
	}
	if want := []string{":damaged", "resumed:cut_off", "finished:finished", ":damaged"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFind(t *testing.T) {
	root := t.TempDir()
	if _, err := journal.Find(filepath.Join(root, "none"), "last"); !errors.Is(err, journal.ErrNotFound) {
		t.Errorf("last of none: %v", err)
	}
	for i, name := range []string{"ab", "abc1", "abd2"} {
		r := start(name)
		r.Time = r.Time.Add(time.Duration(i) * time.Second)
		check(t, os.Rename(record(t, root, r), filepath.Join(root, name)))
	}
	for id, want := range map[string]string{
		"last": "abd2", "ab": "ab", "abc": "abc1", "a": "", "x": "", "": "", "..": "", "./ab": "",
	} {
		dir, err := journal.Find(root, id)
		if (err != nil) != (want == "") || (err == nil && filepath.Base(dir) != want) {
			t.Errorf("Find(%q) = %q, %v; want %q", id, dir, err, want)
		}
	}
}

func TestPrune(t *testing.T) {
	for _, tt := range []struct {
		name string
		opts journal.PruneOptions
		gone []string
	}{
		{"no limit", journal.PruneOptions{}, nil},
		{"age", journal.PruneOptions{MaxAge: 15 * 24 * time.Hour}, []string{"old"}},
		{"size", journal.PruneOptions{MaxBytes: 150_000}, []string{"old", "middle"}},
		{"dry run", journal.PruneOptions{MaxBytes: 250_000, DryRun: true}, []string{"old"}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			root := t.TempDir()
			intent, _ := payment(1, strings.Repeat("x", 100_000))
			for task, days := range map[string]int{"new": 0, "middle": 10, "old": 20} {
				age(t, record(t, root, start(task), intent), days)
			}
			check(t, os.Rename(age(t, record(t, root, start("kept"), intent), 99), filepath.Join(root, "evidence")))
			foreign := filepath.Join(root, "0123456789ab")
			check(t, os.Mkdir(foreign, 0o700))

			pruned, err := journal.Prune(t.Context(), root, tt.opts)
			check(t, err)
			var gone []string
			for _, p := range pruned {
				gone = append(gone, p.Task)
			}
			want := 5 - len(tt.gone)
			if tt.opts.DryRun {
				want = 5
			}
			if left, _ := os.ReadDir(root); !slices.Equal(gone, tt.gone) || len(left) != want {
				t.Errorf("removed %q and left %v; want %q removed", gone, left, tt.gone)
			}
		})
	}
}
