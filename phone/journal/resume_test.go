package journal_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
)

// resume goes on with a run, records a start and then records, and closes it.
func resume(t *testing.T, dir string, records ...phone.Record) phone.State {
	t.Helper()
	j, state, err := journal.Resume(dir)
	check(t, err)
	for _, r := range append([]phone.Record{start(state.Task)}, records...) {
		check(t, j.Record(t.Context(), r))
	}
	check(t, j.Close())
	check(t, read(t, dir).Verify(j.Head()))
	return state
}

func TestAnIntentWithoutItsStepIsUnknown(t *testing.T) {
	dir := record(t, t.TempDir(), story("")[:4]...)
	timeline := read(t, dir).Timeline()
	if len(timeline) != 3 || timeline[1].Step.Status != phone.StatusDone ||
		timeline[2].Step.Status != phone.StatusUnknown {
		t.Errorf("timeline: %+v", timeline)
	}
	state := resume(t, dir)
	sent := state.Irreversible()
	if state.Steps != 2 || state.Memory.Irreversible != 2 || len(sent) != 2 || sent[1].Status != phone.StatusUnknown {
		t.Errorf("state: %+v", state)
	}
}

func TestATornLineIsACutOffRunAndIsKept(t *testing.T) {
	for _, tt := range []struct {
		name    string
		missing int // Bytes, from the end of the last line.
		padding int // The zeros that a file system can leave after a power cut.
		records int
	}{
		{"only the newline", 1, 0, 5},
		{"the last brace", 2, 0, 4},
		{"much of the line", 300, 0, 4},
		{"zeros", 300, 4096, 4},
	} {
		t.Run(tt.name, func(t *testing.T) {
			dir := record(t, t.TempDir(), story("")[:5]...)
			data := contents(t, dir)
			data = append(data[:len(data)-tt.missing], make([]byte, tt.padding)...)
			rewrite(t, dir, data)
			run := read(t, dir)
			if err := run.Verify(""); err != nil || run.Outcome != journal.CutOff || len(run.Entries) != tt.records {
				t.Fatalf("%v, %s, %d records", err, run.Outcome, len(run.Entries))
			}

			j, _, err := journal.Resume(dir)
			check(t, errors.Join(err, j.Close()))
			if !bytes.Equal(contents(t, dir), data) {
				t.Error("a resumption that recorded nothing changed the journal")
			}

			resume(t, dir, end(phone.Finished))
			if tt.records == 5 {
				return
			}
			kept, _ := filepath.Glob(filepath.Join(dir, "*.torn"))
			if len(kept) != 1 {
				t.Fatalf("kept: %v", kept)
			}
			if torn, _ := os.ReadFile(kept[0]); !bytes.Equal(torn, data[bytes.LastIndexByte(data, '\n')+1:]) {
				t.Errorf("kept %q", torn)
			}
			check(t, os.Remove(kept[0]))
			wantDamage(t, read(t, dir).Verify(""), 5, "removed")
		})
	}
}

func TestAPowerCutMayLoseOnlyTheNewestFrame(t *testing.T) {
	dir := record(t, t.TempDir(), story("")[:4]...)
	check(t, os.Truncate(framePath(t, dir, 4), 0))
	resume(t, dir, end(phone.Stopped))
	intent, step := payment(3, "second screen")
	resume(t, dir, intent, step)
	if _, err := read(t, dir).Image(read(t, dir).Entries[3].Frame); err != nil {
		t.Errorf("the same screen came again and was not stored: %v", err)
	}

	dir = record(t, t.TempDir(), story("")[:4]...)
	check(t, os.Remove(framePath(t, dir, 2)))
	wantDamage(t, read(t, dir).Verify(""), 2, "removed")

	dir = record(t, t.TempDir(), story("")[:4]...)
	resume(t, dir)
	check(t, os.Remove(framePath(t, dir, 4)))
	wantDamage(t, read(t, dir).Verify(""), 4, "removed")
}

func TestWhatCanBeResumed(t *testing.T) {
	for outcome, want := range map[phone.Outcome]error{
		phone.Finished: journal.ErrFinished, phone.Refused: journal.ErrFinished, phone.Previewed: journal.ErrFinished,
		phone.Interrupted: nil, phone.Unanswered: nil, phone.Failed: nil, phone.OutOfSteps: nil, phone.Stopped: nil,
	} {
		j, _, err := journal.Resume(record(t, t.TempDir(), start("x"), end(outcome)))
		if !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", outcome, err, want)
		}
		if err == nil {
			check(t, j.Close())
		}
	}
	if _, _, err := journal.Resume(t.TempDir()); !errors.Is(err, journal.ErrNotFound) {
		t.Errorf("an empty folder: %v", err)
	}
}

func TestResumeHasTheLatestStart(t *testing.T) {
	later := start("x")
	later.Start.Device.ID = "B2"
	j, _, err := journal.Resume(record(t, t.TempDir(), start("x"), end(phone.Failed), later))
	check(t, errors.Join(err, j.Close()))
	if id := j.Start().Device.ID; id != "B2" {
		t.Errorf("phone %s", id)
	}
}

func TestALiveRunIsLeftAlone(t *testing.T) {
	root := t.TempDir()
	j := begin(t, root, start("x"))
	if _, _, err := journal.Resume(j.Dir()); !errors.Is(err, journal.ErrRunning) {
		t.Errorf("Resume: %v", err)
	}
	pruned, err := journal.Prune(t.Context(), root, journal.PruneOptions{MaxBytes: 1})
	if err != nil || len(pruned) > 0 {
		t.Errorf("Prune: %v, %v", pruned, err)
	}
	if runs, err := journal.List(root); err != nil || runs[0].Outcome != journal.Running {
		t.Errorf("List: %v, %v", runs, err)
	}
}
