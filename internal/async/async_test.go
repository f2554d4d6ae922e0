package async_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/phoneagent/phoneagent/internal/async"
)

func TestATaskKeepsItsResultForALaterWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		task := async.Detach(func() (int, error) { return 7, async.Sleep(t.Context(), time.Minute) })
		tooSlow := errors.New("too slow")
		ctx, cancel := context.WithTimeoutCause(t.Context(), time.Second, tooSlow)
		defer cancel()
		if _, err := task.Wait(ctx); !errors.Is(err, tooSlow) || task.Ready() {
			t.Errorf("an early wait gave %v", err)
		}
		time.Sleep(time.Minute)
		if got, err := task.Wait(ctx); got != 7 || err != nil {
			t.Errorf("a late wait gave %d, %v", got, err)
		}
	})
}

func TestAPanicBecomesAnError(t *testing.T) {
	_, err := async.Detach(func() (int, error) { panic("oh") }).Result()
	if err == nil || err.Error() != "panic: oh" {
		t.Errorf("got %v", err)
	}
}

func TestAQueueOutlivesASlowReaderThatPanics(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var got []int
		q := async.NewQueue(2, func(n int) {
			got = append(got, n)
			time.Sleep(time.Second)
			panic("oh")
		})
		defer q.Close()
		start := time.Now()
		for n := range 5 {
			q.Put(n)
			synctest.Wait()
		}
		if held := time.Since(start); held != 0 {
			t.Errorf("the writer was held up for %v", held)
		}
		time.Sleep(1500 * time.Millisecond)
		q.Drain(time.Minute)
		if !slices.Equal(got, []int{0, 1, 2}) {
			t.Errorf("the reader got %v, want the first value and the two that had room", got)
		}
	})
}
