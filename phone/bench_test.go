package phone_test

import (
	"context"
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/phone"
)

// BenchmarkRun shows that neither time per step nor memory grows with a run.
// Nearly all of a step is the 80 ms for which a screen must hold still.
func BenchmarkRun(b *testing.B) {
	for _, steps := range []int{100, 1000} {
		b.Run(fmt.Sprint("steps=", steps), func(b *testing.B) {
			for b.Loop() {
				m := &longModel{steps: steps}
				f := &fakePhone{page: listPage, instant: true}
				start := time.Now()
				result, err := newAgent(b, phone.Config{Device: f, Model: m, MaxSteps: steps}).Run(b.Context(), "go on")
				if result.Outcome != phone.Finished {
					b.Fatal(result.Outcome, err)
				}
				t := result.Timings
				b.ReportMetric(time.Since(start).Seconds()*1000/float64(steps), "ms/step")
				b.ReportMetric((t.Total()-t.Observe-t.Think).Seconds()*1000/float64(steps), "work-ms/step")
				b.ReportMetric(float64(m.heap)/1024, "live-KiB")
			}
		})
	}
}

// longModel taps and scrolls, and weighs the heap before it finishes.
type longModel struct {
	steps, calls int
	heap         uint64
}

func (m *longModel) Next(context.Context, phone.Prompt) (phone.Reply, error) {
	m.calls++
	if m.calls < m.steps {
		action := []actions.Action{tapButton, scroll}[m.calls%2]
		return phone.Reply{Action: action, Reasoning: fmt.Sprint("This is step ", m.calls)}, nil
	}
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	m.heap = stats.HeapAlloc
	return phone.Reply{Action: finish}, nil
}
