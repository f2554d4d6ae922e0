// Package journal keeps the record of a run on disk, and reads it back.
//
// Pass the result of [Create] as [phone.Config.Recorder]. After a crash,
// [Resume] gives the state to go on from. [List], [Read] and [Run.Verify] are
// for looking back.
//
// A run is a folder that only its owner can read, with journal.jsonl and the
// frames. Each line of the journal carries the hash of the line before it and
// of its frame, so the last hash vouches for everything.
package journal

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"
	"golang.org/x/sync/errgroup"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot"
)

// The names in a run's folder, and who may read them.
const (
	journalName = "journal.jsonl"
	lockName    = "lock"
	framesName  = "frames"
	draftPrefix = ".new-" // Of a folder whose first record is being written.

	dirMode  = 0o700
	fileMode = 0o600
)

// Journal is a [phone.Recorder] that writes one run's folder. From its first
// record until Close, the run is listed as running, and can be neither resumed
// nor pruned.
type Journal struct {
	dir string

	mu      sync.Mutex
	file    *os.File // Nil until the first record.
	lock    *flock.Flock
	seq     int
	head    string
	start   phone.Start
	cut     *cut  // What the next record has to mend.
	failure error // Once set, nothing more is written.

	stored    map[string]bool // The frames that are in the folder.
	lastImage *screenshot.Image
	lastFrame *Frame
	flushing  errgroup.Group // Syncs that no input has to wait for.
}

// Create returns the journal of a new run under root. The run's folder appears
// with the first record, so a run that never starts leaves nothing behind.
func Create(root string) (*Journal, error) {
	root, err := filepath.Abs(root)
	if err == nil {
		err = os.MkdirAll(root, dirMode)
	}
	if err != nil {
		return nil, say.Errorf("cannot make the folder for runs: %w", err)
	}
	var id [6]byte
	_, _ = rand.Read(id[:]) // It never fails.
	return &Journal{dir: filepath.Join(root, hex.EncodeToString(id[:])), stored: map[string]bool{}}, nil
}

// ID returns the name of the run.
func (j *Journal) ID() string { return filepath.Base(j.dir) }

// Dir returns the run's folder.
func (j *Journal) Dir() string { return j.dir }

// Head returns the hash of the latest record, or "" if there is none. Kept
// elsewhere, it lets [Run.Verify] notice a journal that was rewritten or shortened.
func (j *Journal) Head() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.head
}

// Start returns what the run was given when it was last started or resumed.
func (j *Journal) Start() phone.Start {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.start
}

// Record implements [phone.Recorder]. An intent and an end are on the disk when
// it returns; any other record is at least safe from the death of the process.
// It writes even if ctx has ended, since that is how an interrupted run ends.
// After one failure, every later call fails too.
func (j *Journal) Record(_ context.Context, r phone.Record) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.failure != nil {
		return j.failure
	}
	if err := j.append(r); err != nil {
		j.failure = say.Errorf("cannot write the record of the run: %w: "+
			"make room or allow writing there, or name another folder with --runs-dir", err)
	}
	return j.failure
}

func (j *Journal) append(r phone.Record) (err error) {
	e := Entry{Seq: j.seq + 1, Record: r}
	if j.file == nil {
		return j.begin(e)
	}
	if e.mended, err = j.mend(); err != nil {
		return err
	}
	var unsynced []string
	if e.Frame, unsynced, err = j.storeFrame(r.Image); err != nil {
		return err
	}
	if r.Kind == phone.RecordEnd { // A run that has ended has all its frames.
		if err := errors.Join(j.flushing.Wait(), syncPaths(unsynced...)); err != nil {
			return err
		}
	} else if len(unsynced) > 0 {
		defer j.flush(unsynced...)
	}
	if err := j.write(j.file, e); err != nil {
		return err
	}
	if r.Kind == phone.RecordIntent || r.Kind == phone.RecordEnd {
		return errors.Join(j.flushing.Wait(), j.file.Sync())
	}
	return nil
}

func (j *Journal) write(f *os.File, e Entry) error {
	line, hash, err := encode(e, j.head)
	if err != nil {
		return err
	}
	if _, err := f.Write(line); err != nil {
		return err
	}
	j.seq, j.head = e.Seq, hash
	if e.Start != nil {
		j.start = *e.Start
	}
	return nil
}

// begin fills the folder under another name, so that whenever the process
// dies, there is either no run or one that opens.
func (j *Journal) begin(first Entry) (err error) {
	if first.Start == nil {
		return say.Errorf("a run begins with a start record, not with %q", first.Kind)
	}
	root := filepath.Dir(j.dir)
	draft := filepath.Join(root, draftPrefix+j.ID())
	defer func() {
		if err != nil {
			j.head = ""
			_ = os.RemoveAll(draft) // The first error is the one to tell.
		}
	}()
	if err := os.MkdirAll(filepath.Join(draft, framesName), dirMode); err != nil {
		return err
	}
	f, err := os.OpenFile(filepath.Join(draft, journalName), os.O_WRONLY|os.O_CREATE|os.O_EXCL, fileMode)
	if err != nil {
		return err
	}
	if err := errors.Join(j.write(f, first), f.Close()); err != nil {
		return err
	}
	if err := os.Rename(draft, j.dir); err != nil {
		return err
	}
	if j.lock, err = acquire(j.dir); err != nil {
		return err
	}
	j.flush(filepath.Join(j.dir, journalName), j.dir, root)
	return j.open()
}

func (j *Journal) open() (err error) {
	j.file, err = os.OpenFile(filepath.Join(j.dir, journalName), os.O_WRONLY|os.O_APPEND, fileMode)
	return err
}

// flush syncs files and folders in the background.
func (j *Journal) flush(paths ...string) {
	j.flushing.Go(func() error { return syncPaths(paths...) })
}

// Close puts everything on the disk and releases the run. It may be called twice.
func (j *Journal) Close() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	err := j.flushing.Wait()
	if j.file != nil {
		err = errors.Join(err, j.file.Sync(), j.file.Close())
	}
	if j.lock != nil {
		err = errors.Join(err, j.lock.Unlock())
	}
	j.file, j.lock = nil, nil
	j.failure = say.Errorf("run %s: %w", j.ID(), os.ErrClosed)
	return err
}
