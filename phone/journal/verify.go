package journal

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// DamageError names the first place at which a run is not as it was written.
type DamageError struct {
	Line    int    // Of journal.jsonl, from 1.
	Problem string // Completes the sentence "Line 3 ...".

	problem error // The same, for translating.
}

func damageAt(line int, problem error) *DamageError {
	return &DamageError{Line: line, Problem: problem.Error(), problem: problem}
}

func (e *DamageError) Error() string { return e.In(prompts.English) }

// In returns the error's text in language l.
func (e *DamageError) In(l prompts.Lang) string {
	return say.In(l, "%s line %d %v", journalName, e.Line, cmp.Or(e.problem, errors.New(e.Problem)))
}

// Verify returns a [*DamageError] if a record or a frame was changed, removed
// or reordered. A run that was only cut off passes, and has the outcome [CutOff].
//
// By itself a journal cannot show that its last records were removed, or that
// it was written anew with fresh hashes. For that, pass the hash that
// [Journal.Head] returned when the run ended; otherwise pass "".
func (r *Run) Verify(head string) error {
	if r.damage != nil {
		return r.damage
	}
	if err := r.verifyFiles(); err != nil {
		return err
	}
	head = strings.ToLower(head)
	last := len(r.Entries)
	switch at := slices.IndexFunc(r.Entries, func(e Entry) bool { return e.Hash == head }) + 1; {
	case head == "" || at == last:
		return nil
	case at > 0:
		return damageAt(at+1, say.Errorf("and what follows were added after the given head: "+
			"if the run was resumed, give the head that it printed last"))
	}
	return damageAt(last, say.Errorf("ends the journal, and no line has the given head: "+
		"records were removed from the end, the journal was rewritten, or the head is another run's"))
}

func (r *Run) verifyFiles() error {
	checked := map[string]bool{r.lostFrame(): true}
	for _, e := range r.Entries {
		if e.mended != nil {
			checked[e.mended.LostFrame] = true
		}
	}
	for _, e := range r.Entries {
		if e.mended != nil && e.mended.TornLine != "" {
			if _, err := readByHash(r.Dir, e.mended.TornLine); err != nil {
				return damageAt(e.Seq, say.Errorf("names %s, which %w", e.mended.TornLine, err))
			}
		}
		if e.Frame != nil && !checked[e.Frame.File] {
			checked[e.Frame.File] = true
			if _, err := r.Image(e.Frame); err != nil {
				return damageAt(e.Seq, say.Errorf("has lost its frame: %w", err))
			}
		}
	}
	return nil
}

// lostFrame returns the frame that a power cut kept from the disk, or "". That
// can only be the newest frame of a run that has no end, missing or too short.
func (r *Run) lostFrame() string {
	var newest *Frame
	seen := map[string]bool{}
	for _, e := range r.Entries {
		if e.Frame != nil && !seen[e.Frame.File] {
			newest, seen[e.Frame.File] = e.Frame, true
		}
		if e.Kind == phone.RecordStart || e.Kind == phone.RecordEnd {
			newest = nil
		}
	}
	if newest == nil {
		return ""
	}
	info, err := os.Stat(filepath.Join(r.Dir, framesName, newest.File))
	if err == nil && info.Size() >= int64(newest.Bytes) {
		return ""
	}
	return newest.File
}
