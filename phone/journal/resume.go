package journal

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

// ErrFinished means that a run has nothing left to resume.
var ErrFinished = say.Errorf("it has finished")

// cut is how a crash left a journal.
type cut struct {
	whole     int64 // The length of its whole lines, each with a newline.
	torn      []byte
	lostFrame string
}

// Resume opens the run in dir to go on with it: pass the journal as the
// recorder, and the state to [phone.Agent.RunFrom]. [Journal.Start] has the
// phone and the policy that were in force.
//
// It refuses a run that is running ([ErrRunning]), has finished ([ErrFinished])
// or does not verify ([*DamageError]). The journal changes only with the next
// record, which first moves a half-written last line to a file of its own.
func Resume(dir string) (*Journal, phone.State, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, phone.State{}, err
	}
	if !isRun(dir) {
		return nil, phone.State{}, say.Errorf("%w in %s", ErrNotFound, dir)
	}
	j := &Journal{dir: dir, stored: map[string]bool{}}
	if j.lock, err = acquire(dir); err != nil {
		return nil, phone.State{}, err
	}
	r, err := read(dir, false)
	if err == nil {
		err = j.follow(r)
	}
	if err != nil {
		return nil, phone.State{}, errors.Join(err, j.Close())
	}
	return j, r.State(), nil
}

// follow readies j to write after the last record of r.
func (j *Journal) follow(r *Run) error {
	if err := r.Verify(""); err != nil {
		return say.Errorf("run %s is not as it was written: %w", r.ID, err)
	}
	if !r.Resumable() {
		return say.Errorf("run %s: %w", r.ID, ErrFinished)
	}
	j.seq, j.head = len(r.Entries), r.Head()
	j.cut = &cut{whole: r.whole, torn: r.torn, lostFrame: r.lostFrame()}
	for _, e := range r.Entries {
		if e.Start != nil {
			j.start = *e.Start
		}
		if e.Frame != nil {
			j.stored[e.Frame.File] = true
		}
		if e.mended != nil {
			delete(j.stored, e.mended.LostFrame)
		}
	}
	delete(j.stored, j.cut.lostFrame)
	if err := os.MkdirAll(filepath.Join(j.dir, framesName), dirMode); err != nil {
		return err
	}
	return j.open()
}

// mend makes the journal end in a whole line, and returns what the next record
// has to say about that, or nil.
func (j *Journal) mend() (*mended, error) {
	c := j.cut
	if c == nil {
		return nil, nil
	}
	j.cut = nil
	m := mended{LostFrame: c.lostFrame}
	if len(c.torn) > 0 {
		m.TornLine = sum(c.torn) + ".torn"
		kept := filepath.Join(j.dir, m.TornLine)
		if err := errors.Join(os.WriteFile(kept, c.torn, fileMode), syncPaths(kept, j.dir)); err != nil {
			return nil, err
		}
	}
	info, err := j.file.Stat()
	switch {
	case err != nil:
	case info.Size() > c.whole:
		err = os.Truncate(j.file.Name(), c.whole)
	case info.Size() < c.whole:
		_, err = j.file.WriteString("\n")
	}
	if m == (mended{}) {
		return nil, err
	}
	return &m, err
}
