package journal

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

// PruneOptions says which runs [Prune] removes. The zero value removes none.
type PruneOptions struct {
	MaxAge   time.Duration // Remove runs last written to longer ago than this.
	MaxBytes int64         // Remove the oldest until the rest fit in this.
	DryRun   bool          // Only say which.

	_ struct{} // Callers name their fields, so that adding one is safe.
}

// Pruned is a run that was removed.
type Pruned struct {
	Summary
	Bytes int64 `json:"bytes"`
}

// ownName matches the folders that this package names. No other is ever
// removed, so a run is kept for good by renaming it.
var ownName = regexp.MustCompile(`^(` + regexp.QuoteMeta(draftPrefix) + `)?[0-9a-f]{12}$`)

// Prune removes runs under root, oldest first, and returns them. It spares a
// run that is running or was renamed, and goes on past one that it cannot remove.
func Prune(ctx context.Context, root string, o PruneOptions) ([]Pruned, error) {
	runs, total, err := measure(ctx, root)
	if err != nil {
		return nil, err
	}
	pruned := []Pruned{}
	for _, r := range runs {
		old := o.MaxAge > 0 && time.Since(r.Updated) > o.MaxAge
		fits := o.MaxBytes <= 0 || total <= o.MaxBytes
		if ctx.Err() != nil || (fits && !old) {
			break
		}
		if running(r.Dir) {
			continue
		}
		r.Summary = glance(r.Dir)
		if !o.DryRun {
			if failure := remove(r.Dir); failure != nil {
				err = errors.Join(err, failure)
				continue
			}
		}
		pruned, total = append(pruned, r), total-r.Bytes
	}
	if !o.DryRun {
		sweepDrafts(root)
	}
	return pruned, errors.Join(err, ctx.Err())
}

// measure returns the folder, time and size of each run that may be pruned,
// oldest first, and their total size. It opens no journal.
func measure(ctx context.Context, root string) (runs []Pruned, total int64, err error) {
	dirs, err := runDirs(root)
	for _, dir := range dirs {
		if !ownName.MatchString(filepath.Base(dir)) || ctx.Err() != nil {
			continue
		}
		r := Pruned{Summary: Summary{Dir: dir, Updated: modified(dir)}}
		_ = filepath.WalkDir(dir, func(_ string, d fs.DirEntry, err error) error {
			if err == nil && !d.IsDir() {
				if info, err := d.Info(); err == nil {
					r.Bytes += info.Size()
				}
			}
			return nil
		})
		runs, total = append(runs, r), total+r.Bytes
	}
	slices.SortFunc(runs, func(a, b Pruned) int { return a.Updated.Compare(b.Updated) })
	return runs, total, err
}

// remove deletes the journal under the lock, so that the run cannot be resumed
// meanwhile, and the rest after it, since Windows keeps a file that is locked.
func remove(dir string) error {
	lock, err := acquire(dir)
	if errors.Is(err, fs.ErrNotExist) { // Another process was quicker.
		return nil
	}
	if err != nil {
		return err
	}
	if err := errors.Join(os.RemoveAll(filepath.Join(dir, journalName)), lock.Unlock()); err != nil {
		return err
	}
	return os.RemoveAll(dir)
}

// sweepDrafts removes what processes left that died in their first record.
func sweepDrafts(root string) {
	drafts, _ := fs.Glob(os.DirFS(root), draftPrefix+"*")
	for _, name := range drafts {
		if dir := filepath.Join(root, name); ownName.MatchString(name) && time.Since(modified(dir)) > time.Hour {
			_ = os.RemoveAll(dir) // The next call tries again.
		}
	}
}
