package journal

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

// The outcomes of a run that has not recorded one.
const (
	Running phone.Outcome = "running" // A process is writing it.
	CutOff  phone.Outcome = "cut_off" // Its process died.
	Damaged phone.Outcome = "damaged" // See [Summary.Problem].
)

// ErrNotFound means that no run has the given name.
var ErrNotFound = say.Errorf("there is no run")

// Summary is a run at a glance.
type Summary struct {
	ID      string        `json:"id"`
	Dir     string        `json:"dir"`
	Task    string        `json:"task"`
	Outcome phone.Outcome `json:"outcome"`
	Message string        `json:"message,omitempty"` // The result's.
	Device  string        `json:"device,omitempty"`
	Model   string        `json:"model,omitempty"`
	Started time.Time     `json:"started,omitzero"`
	Updated time.Time     `json:"updated"`           // The time of its last record.
	Problem string        `json:"problem,omitempty"` // Why it is Damaged.
}

// Resumable reports whether the run stopped short of its end, and can go on.
func (s Summary) Resumable() bool {
	closed := []phone.Outcome{phone.Finished, phone.Refused, phone.Previewed, Running, Damaged}
	return !slices.Contains(closed, s.Outcome)
}

func summarize(dir string, first, last Entry, live, torn bool) Summary {
	s := Summary{ID: filepath.Base(dir), Dir: dir, Outcome: CutOff, Started: first.Time, Updated: last.Time}
	if first.Start != nil {
		s.Task, s.Device, s.Model = first.Start.Task, first.Start.Device.ID, first.Start.Model
	}
	if last.Result != nil {
		s.Outcome, s.Message = last.Result.Outcome, last.Result.Message
	}
	if torn && s.Resumable() { // It died while it was being resumed.
		s.Outcome, s.Message = CutOff, ""
	}
	if live && s.Resumable() {
		s.Outcome, s.Message = Running, ""
	}
	return s
}

// List returns the runs under root, the most recently active first. A root that
// does not exist has none. It reads only the ends of each journal, and verifies
// nothing; a run that cannot be read is listed as [Damaged].
func List(root string) ([]Summary, error) {
	dirs, err := runDirs(root)
	runs := make([]Summary, len(dirs))
	for i, dir := range dirs {
		runs[i] = glance(dir)
	}
	slices.SortStableFunc(runs, func(a, b Summary) int { return b.Updated.Compare(a.Updated) })
	return runs, err
}

// Find returns the folder of the run under root that id names: in full, by a
// prefix that no other has, or as "last" for the first one that [List] returns.
func Find(root, id string) (string, error) {
	if id == "last" {
		runs, err := List(root)
		if len(runs) == 0 {
			return "", cmp.Or(err, say.Errorf("%w in %s yet", ErrNotFound, root))
		}
		return runs[0].Dir, nil
	}
	dirs, err := runDirs(root)
	if err != nil {
		return "", err
	}
	var dir string
	var matches []string
	for _, d := range dirs {
		if name := filepath.Base(d); name == id {
			return d, nil
		} else if id != "" && strings.HasPrefix(name, id) {
			dir, matches = d, append(matches, name)
		}
	}
	switch len(matches) {
	case 0:
		return "", say.Errorf("%w %q in %s", ErrNotFound, id, root)
	case 1:
		return dir, nil
	}
	return "", say.Errorf("%d runs begin with %q, such as %s and %s: give more of the id",
		len(matches), id, matches[0], matches[1])
}

func runDirs(root string) ([]string, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(root)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, say.Errorf("cannot list the runs: %w", err)
	}
	var dirs []string
	for _, e := range entries {
		if dir := filepath.Join(root, e.Name()); e.IsDir() && !strings.HasPrefix(e.Name(), draftPrefix) && isRun(dir) {
			dirs = append(dirs, dir)
		}
	}
	return dirs, nil
}

// isRun reports whether dir holds a run, or what is left of one.
func isRun(dir string) bool {
	has := func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	}
	return has(journalName) || (has(lockName) && has(framesName))
}

// modified returns when the run in dir was last written to.
func modified(dir string) time.Time {
	for _, path := range []string{filepath.Join(dir, journalName), dir} {
		if info, err := os.Stat(path); err == nil {
			return info.ModTime()
		}
	}
	return time.Time{}
}

// glance sums a run up from its first and last lines, or if there is anything
// odd about those, from all of it.
func glance(dir string) Summary {
	live := running(dir)
	if head, tail, err := ends(filepath.Join(dir, journalName)); err == nil {
		first, err1 := decode(head)
		last, err2 := decode(tail)
		if err1 == nil && err2 == nil && first.check(head, 1, "") == nil && sealed(tail, last.Hash) {
			return summarize(dir, first.Entry, last.Entry, live, false)
		}
	}
	r, err := read(dir, live)
	if err != nil {
		problem := errors.Unwrap(err).Error()
		return Summary{ID: filepath.Base(dir), Dir: dir, Outcome: Damaged, Updated: modified(dir), Problem: problem}
	}
	return r.Summary
}

// ends returns the first and the last line of a file, without their newlines.
func ends(path string) (first, last []byte, err error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer f.Close()
	if first, err = bufio.NewReader(f).ReadBytes('\n'); err != nil {
		return nil, nil, err
	}
	size, err := f.Seek(0, io.SeekEnd)
	for n := int64(8 << 10); err == nil; n *= 8 {
		last = make([]byte, min(n, size))
		_, err = f.ReadAt(last, size-int64(len(last)))
		last = bytes.TrimSuffix(last, []byte("\n"))
		if i := bytes.LastIndexByte(last, '\n'); i >= 0 || n >= size {
			return first[:len(first)-1], last[i+1:], err
		}
	}
	return nil, nil, err
}
