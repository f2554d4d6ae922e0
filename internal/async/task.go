// Package async holds the small tools for work in the background: a [Task]
// with a result for later, a [Queue] for a reader that may be slow, and a
// [Sleep] that can be cancelled.
package async

import (
	"context"
	"sync"
	"time"

	"github.com/phoneagent/phoneagent/internal/say"
)

// Task is work that goes on in the background, with a result for later. A panic
// in the work becomes its error.
type Task[T any] struct {
	done  chan struct{}
	value T
	err   error
}

// Start runs work as a member of group.
func Start[T any](group *sync.WaitGroup, work func() (T, error)) *Task[T] {
	t := &Task[T]{done: make(chan struct{})}
	group.Go(func() {
		defer close(t.done)
		t.err = Catch(func() (err error) {
			t.value, err = work()
			return err
		})
	})
	return t
}

// Detach runs work that nothing has to wait for, such as a caller's func that
// may ignore its context and never return.
func Detach[T any](work func() (T, error)) *Task[T] {
	return Start(new(sync.WaitGroup), work)
}

// Ready reports whether the work has ended.
func (t *Task[T]) Ready() bool {
	select {
	case <-t.done:
		return true
	default:
		return false
	}
}

// Result waits for the work to end, however long that takes.
func (t *Task[T]) Result() (T, error) {
	<-t.done
	return t.value, t.err
}

// Wait returns the result, or the cause of ctx if that ends first. A result
// that is ready is returned even if ctx has ended.
func (t *Task[T]) Wait(ctx context.Context) (T, error) {
	select {
	case <-t.done:
	case <-ctx.Done():
	}
	if !t.Ready() {
		var zero T
		return zero, context.Cause(ctx)
	}
	return t.value, t.err
}

// Catch makes an error of a panic in a caller's code, so that a run still ends
// with an account of what it has done.
func Catch(work func() error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = say.Errorf("panic: %v", p)
		}
	}()
	return work()
}

// Sleep waits for d, or until ctx ends. It returns the error of ctx.
func Sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
