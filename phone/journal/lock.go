package journal

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/phoneagent/phoneagent/internal/say"
)

// ErrRunning means that a process is still writing the run.
var ErrRunning = say.Errorf("it is still running")

// acquire takes a run for this process. The system lets go if the process dies.
// It tries for a moment, since running holds the lock while it looks.
func acquire(dir string) (*flock.Flock, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
	defer cancel()
	lock := flock.New(filepath.Join(dir, lockName), flock.SetPermissions(fileMode))
	_, err := lock.TryLockContext(ctx, 5*time.Millisecond)
	if errors.Is(err, context.DeadlineExceeded) {
		err = ErrRunning
	}
	if err != nil {
		return nil, say.Errorf("run %s: %w", filepath.Base(dir), err)
	}
	return lock, nil
}

// running reports whether a process holds the run. It writes nothing.
func running(dir string) bool {
	lock := flock.New(filepath.Join(dir, lockName), flock.SetFlag(os.O_RDONLY))
	free, err := lock.TryRLock()
	_ = lock.Close()
	return err == nil && !free
}
