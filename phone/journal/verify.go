package journal

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/phone"
)

// DamageError names the first place at which a run is not as it was written.
type DamageError struct {
	Line    int    // Of journal.jsonl, from 1.
	Problem string // Completes the sentence "Line 3 ...".
}

func (e *DamageError) Error() string {
	return fmt.Sprintf("%s line %d %s", journalName, e.Line, e.Problem)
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
		return &DamageError{Line: at + 1, Problem: "and what follows were added after the given head: " +
			"if the run was resumed, give the head that it printed last"}
	}
	return &DamageError{Line: last, Problem: "ends the journal, and no line has the given head: " +
		"records were removed from the end, the journal was rewritten, or the head is another run's"}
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
				return &DamageError{Line: e.Seq, Problem: fmt.Sprintf("names %s, which %v", e.mended.TornLine, err)}
			}
		}
		if e.Frame != nil && !checked[e.Frame.File] {
			checked[e.Frame.File] = true
			if _, err := r.Image(e.Frame); err != nil {
				return &DamageError{Line: e.Seq, Problem: "has lost its frame: " + err.Error()}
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
