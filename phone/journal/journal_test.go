package journal_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
	"github.com/phoneagent/phoneagent/screenshot"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func frame(content string) *screenshot.Image {
	return &screenshot.Image{Data: []byte(content), MIME: "image/png", Size: image.Pt(360, 800)}
}

func start(task string) phone.Record {
	given := &phone.Start{Task: task, Device: phone.DeviceInfo{ID: "A1"}}
	return phone.Record{Kind: phone.RecordStart, Time: time.Now(), Start: given}
}

func end(o phone.Outcome) phone.Record {
	return phone.Record{Kind: phone.RecordEnd, Time: time.Now(), Result: &phone.Result{Outcome: o}}
}

// payment is the intent and the step of an approved payment.
func payment(number int, screen string) (intent, step phone.Record) {
	st := phone.Step{
		Number: number, Spent: true, By: phone.ByModel, Reasoning: "点击<支付>", Status: phone.StatusUnknown, Sent: true,
		Action:   actions.Value{Action: actions.Tap{At: actions.Point{X: 500, Y: 900}}},
		Decision: gate.Decision{Verdict: gate.Ask, Risk: gate.Irreversible, Kind: gate.Payment, Amount: new(25.5)},
		Answer:   &phone.Answer{Choice: gate.Yes, Channel: "terminal"},
	}
	intent = phone.Record{
		Kind: phone.RecordIntent, Time: time.Now(), Step: new(st), Image: frame(screen),
		Memory: gate.Memory{Irreversible: number},
	}
	st.Status, step = phone.StatusDone, intent
	step.Kind, step.Step = phone.RecordStep, &st
	return intent, step
}

// story is six records, the first and the last without a frame.
func story(o phone.Outcome) []phone.Record {
	intent1, step1 := payment(1, "first screen")
	intent2, step2 := payment(2, "second screen")
	return []phone.Record{start("pay twice"), intent1, step1, intent2, step2, end(o)}
}

// begin returns a journal that is still open.
func begin(t testing.TB, root string, records ...phone.Record) *journal.Journal {
	t.Helper()
	j, err := journal.Create(root)
	check(t, err)
	t.Cleanup(func() { check(t, j.Close()) })
	for _, r := range records {
		check(t, j.Record(t.Context(), r))
	}
	return j
}

// record returns the folder of a run whose process is gone.
func record(t testing.TB, root string, records ...phone.Record) string {
	t.Helper()
	j := begin(t, root, records...)
	check(t, j.Close())
	return j.Dir()
}

func read(t testing.TB, dir string) *journal.Run {
	t.Helper()
	run, err := journal.Read(dir)
	check(t, err)
	return run
}

func contents(t testing.TB, dir string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, "journal.jsonl"))
	check(t, err)
	return data
}

func rewrite(t testing.TB, dir string, data []byte) {
	t.Helper()
	check(t, os.WriteFile(filepath.Join(dir, "journal.jsonl"), data, 0o600))
}

func TestRecordsComeBack(t *testing.T) {
	want := story(phone.Finished)
	j := begin(t, t.TempDir(), want...)
	run := read(t, j.Dir())
	check(t, run.Verify(j.Head()))
	var got []phone.Record
	for _, e := range run.Entries {
		var err error
		e.Image, err = run.Image(e.Frame)
		check(t, err)
		got = append(got, e.Record)
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Error(diff)
	}
	if !bytes.Contains(contents(t, j.Dir()), []byte("点击<支付>")) {
		t.Error("text is escaped, so grep does not find it")
	}
}

func TestOnlyTheOwnerCanRead(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no modes")
	}
	root := filepath.Join(t.TempDir(), "runs")
	record(t, root, story(phone.Finished)...)
	check(t, filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		check(t, err)
		info, err := d.Info()
		if err == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		return err
	}))
}

func TestAFrameIsStoredOnce(t *testing.T) {
	intent1, step1 := payment(1, "same")
	intent2, step2 := payment(2, "same")
	dir := record(t, t.TempDir(), start("x"), intent1, step1, intent2, step2)
	frames, err := os.ReadDir(filepath.Join(dir, "frames"))
	if err != nil || len(frames) != 1 {
		t.Errorf("frames: %v, %v; want one", frames, err)
	}
}

func TestARunThatNeverStartedLeavesNothing(t *testing.T) {
	root := t.TempDir()
	record(t, root)
	if err := begin(t, root).Record(t.Context(), end(phone.Failed)); err == nil {
		t.Error("a journal began with an end")
	}
	if left, err := os.ReadDir(root); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, %v", left, err)
	}
}

func TestAFailedWriteFailsForGood(t *testing.T) {
	j := begin(t, t.TempDir(), start("x"))
	frames := filepath.Join(j.Dir(), "frames")
	check(t, os.Remove(frames))
	intent, _ := payment(1, "screen")
	if j.Record(t.Context(), intent) == nil {
		t.Fatal("an intent was recorded without its frame")
	}
	check(t, os.Mkdir(frames, 0o700))
	if j.Record(t.Context(), intent) == nil {
		t.Error("a journal with a gap went on")
	}
}

func TestAnInterruptedRunCanRecordItsEnd(t *testing.T) {
	j := begin(t, t.TempDir(), start("x"))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	check(t, j.Record(ctx, end(phone.Interrupted)))
	check(t, j.Close())
	if err := j.Record(t.Context(), start("x")); !errors.Is(err, os.ErrClosed) {
		t.Errorf("Record after Close: %v", err)
	}
}

func TestANewerFormatIsRefused(t *testing.T) {
	for _, line := range []string{`{"format":2,"kind":"start"}`, `{"format":2,"seq":"one"}`} {
		dir := record(t, t.TempDir(), start("x"))
		rewrite(t, dir, append(contents(t, dir), line+"\n"...))
		_, err1 := journal.Read(dir)
		_, _, err2 := journal.Resume(dir)
		if !errors.Is(err1, journal.ErrNewerFormat) || !errors.Is(err2, journal.ErrNewerFormat) {
			t.Errorf("%s: Read: %v; Resume: %v", line, err1, err2)
		}
	}
}

func FuzzRead(f *testing.F) {
	dir := record(f, f.TempDir(), story(phone.Finished)...)
	f.Add(contents(f, dir))
	f.Add([]byte(`{"format":1,"kind":"intent","frame":{"file":"../x"},"step":{}}` + "\n{"))
	f.Fuzz(func(t *testing.T, data []byte) {
		rewrite(t, dir, data)
		if runs, err := journal.List(filepath.Dir(dir)); err != nil || len(runs) != 1 {
			t.Fatalf("List: %v, %v", runs, err)
		}
		if run, err := journal.Read(dir); err == nil {
			_, _ = run.State(), run.Timeline()
			if run.Verify("") == nil && !bytes.Contains(data, []byte(run.Head())) {
				t.Error("a journal verified without holding its head")
			}
		}
	})
}

// BenchmarkStep reports how long a run waits for the two records of a step with
// a new frame of 200 kB. The pause stands for the model.
func BenchmarkStep(b *testing.B) {
	j := begin(b, b.TempDir(), start("x"))
	pixels := string(make([]byte, 200_000))
	var waited time.Duration
	for n := 1; b.Loop(); n++ {
		intent, step := payment(n, fmt.Sprint(n, pixels))
		began := time.Now()
		check(b, errors.Join(j.Record(b.Context(), intent), j.Record(b.Context(), step)))
		waited += time.Since(began)
		time.Sleep(20 * time.Millisecond)
	}
	b.ReportMetric(float64(waited)/float64(b.N), "ns/op")
}
