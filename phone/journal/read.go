package journal

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

// Run is a journal that has been read.
type Run struct {
	Summary
	// Entries has each record that could be read, sound or not: see [Run.Verify].
	Entries []Entry

	damage *DamageError // The first break in the chain.
	whole  int64        // The length of the journal without torn.
	torn   []byte       // A last line that has no end.
}

// Read reads the run in dir, which may still be running. It reads as much of a
// damaged run as it can, and fails only if that is nothing.
func Read(dir string) (*Run, error) {
	return read(dir, running(dir))
}

func read(dir string, live bool) (*Run, error) {
	id := filepath.Base(dir)
	data, err := os.ReadFile(filepath.Join(dir, journalName))
	if err != nil {
		return nil, say.Errorf("run %s: %w", id, err)
	}
	r := &Run{}
	if err := r.parse(data); err != nil {
		return nil, say.Errorf("run %s: %w", id, err)
	}
	r.Summary = summarize(dir, r.Entries[0], r.Entries[len(r.Entries)-1], live, len(r.torn) > 0)
	if len(r.torn) > 0 && r.damage == nil && r.Outcome != CutOff && r.Outcome != Running {
		r.damage = damageAt(len(r.Entries)+1, say.Errorf("was added after the run had finished"))
	}
	if r.damage != nil {
		r.Outcome, r.Problem = Damaged, r.damage.Error()
	}
	return r, nil
}

func (r *Run) parse(data []byte) error {
	number, prev := 0, ""
	for text := range bytes.Lines(data) {
		number++
		text, ended := bytes.CutSuffix(text, []byte("\n"))
		l, err := decode(text)
		if errors.Is(err, ErrNewerFormat) {
			return err
		}
		// A write that is cut short leaves the beginning of a line, which is
		// never JSON unless only the newline is missing.
		if !ended && err != nil {
			r.torn = text
			break
		}
		r.whole += int64(len(text)) + 1
		problem := say.Errorf("is not a record")
		if err == nil {
			problem = l.check(text, number, prev)
			r.Entries, prev = append(r.Entries, l.Entry), l.Hash
		}
		if problem != nil && r.damage == nil {
			r.damage = damageAt(number, problem)
		}
	}
	if len(r.Entries) == 0 {
		return damageAt(1, say.Errorf("is not a record, and no other line is"))
	}
	return nil
}

// check says what is wrong with l, as line number of a journal, or returns nil.
func (l line) check(text []byte, number int, prev string) error {
	switch {
	case !sealed(text, l.Hash):
		return say.Errorf("was changed: it does not match its hash")
	case l.Seq != number:
		return say.Errorf("holds record %d: records were removed, added or reordered", l.Seq)
	case l.Prev != prev:
		return say.Errorf("does not follow from the line before it: one of the two was replaced")
	case number == 1 && l.Start == nil:
		return say.Errorf("is not the start of a run")
	}
	return nil
}

// Head returns the hash of the last record.
func (r *Run) Head() string { return r.Entries[len(r.Entries)-1].Hash }

// State returns where the run stood at its last record.
func (r *Run) State() phone.State {
	var s phone.State
	for _, e := range r.Entries {
		s.Apply(e.Record)
	}
	return s
}

// Timeline returns the entries with each step once. An intent stays only if
// its result was never recorded, and then has [phone.StatusUnknown]. Likewise
// the opening of a takeover stays only if its step was never recorded.
func (r *Run) Timeline() []Entry {
	var line []Entry
	for _, e := range r.Entries {
		if e.Step == nil {
			line = append(line, e)
			continue
		}
		last := len(line) - 1
		if last >= 0 && line[last].Step != nil && line[last].Step.Number == e.Step.Number {
			line = line[:last]
		}
		if e.Kind == phone.RecordIntent {
			e.Step = new(*e.Step)
			e.Step.Status, e.Step.Sent = phone.StatusUnknown, true
		}
		if !e.Step.Sent {
			line = slices.DeleteFunc(line, func(earlier Entry) bool {
				return earlier.Takeover != nil && earlier.Takeover.Time.Equal(e.Step.Time)
			})
		}
		line = append(line, e)
	}
	return line
}
