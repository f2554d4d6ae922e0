package async

import "time"

// Queue hands values, in order and from one goroutine, to a reader that may be
// slow. It never holds up the writer, and outlives a panic in the reader.
type Queue[T any] struct {
	jobs   chan func()
	closed chan struct{}
	read   func(T)
}

// NewQueue starts a queue with room for length values. Close it when done.
func NewQueue[T any](length int, read func(T)) *Queue[T] {
	q := &Queue[T]{jobs: make(chan func(), length), closed: make(chan struct{}), read: read}
	go q.run()
	return q
}

func (q *Queue[T]) run() {
	for {
		select {
		case job := <-q.jobs:
			job()
		case <-q.closed:
			for len(q.jobs) > 0 {
				job := <-q.jobs
				job()
			}
			return
		}
	}
}

// Len returns how many values are waiting.
func (q *Queue[T]) Len() int { return len(q.jobs) }

// Put adds a value, or drops it if the queue is full.
func (q *Queue[T]) Put(value T) {
	q.offer(func() {
		defer func() { _ = recover() }()
		q.read(value)
	})
}

func (q *Queue[T]) offer(job func()) (taken bool) {
	select {
	case q.jobs <- job:
		return true
	default:
		return false
	}
}

// Drain waits until the reader has caught up, for at most limit.
func (q *Queue[T]) Drain(limit time.Duration) {
	caughtUp := make(chan struct{})
	taken := q.offer(func() { close(caughtUp) })
	if !taken {
		return
	}
	select {
	case <-caughtUp:
	case <-time.After(limit):
	}
}

// Close ends the queue once the values in it have been read. It does not wait.
func (q *Queue[T]) Close() { close(q.closed) }
