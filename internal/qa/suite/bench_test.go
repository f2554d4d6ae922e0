package suite

import (
	"context"
	"fmt"
	"image"
	"runtime"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

// BenchmarkRack gives each phone one transfer of the bank's suite, from a
// cleared app to the receipt, with a journal on disk. The simulated phones run
// in this process, so their processor time and memory are counted too.
func BenchmarkRack(b *testing.B) {
	const think = 2 * time.Second
	slow := phonetest.Options{Size: image.Pt(1080, 2400), Latency: phonetest.Latency{
		Command: 20 * time.Millisecond, Capture: 150 * time.Millisecond, Input: 80 * time.Millisecond,
		Dump: 40 * time.Millisecond,
		Tree: 1200 * time.Millisecond, Lag: 50 * time.Millisecond, BytesPerSecond: 35 << 20,
	}}
	s, err := Load(bankSuite)
	if err != nil {
		b.Fatal(err)
	}
	var alone float64
	for _, n := range []int{1, 8, 32} {
		b.Run(fmt.Sprint("phones=", n), func(b *testing.B) {
			debug.FreeOSMemory()
			settings := config.Defaults()
			settings.Runs.Dir = b.TempDir()
			l := newLab(b, slices.Repeat([]phonetest.Options{slow}, n)...)
			l.Host, l.Cases = &host.Host{Settings: settings, Model: slowModel(think)}, slices.Repeat(s.Cases[1:2], n)
			peak := watchHeap()
			for b.Loop() {
				expect(b, l.RunAll(b.Context(), l.Plan), slices.Repeat([]string{"passed"}, n)...)
			}
			rate := float64(n*b.N) / b.Elapsed().Minutes()
			if n == 1 {
				alone = rate
			}
			b.ReportMetric(rate, "cases/min")
			b.ReportMetric(float64(peak())/(1<<20), "peak-heap-MiB")
			if alone > 0 {
				b.ReportMetric(100*rate/(alone*float64(n)), "%-of-linear")
			}
		})
	}
}

func slowModel(think time.Duration) phonetest.Step {
	return func(ctx context.Context, p phone.Prompt) (phone.Reply, error) {
		defer func(done <-chan time.Time) { <-done }(time.After(think))
		return phonetest.DemoModel().Next(ctx, p)
	}
}

// watchHeap samples the heap in use until the returned func asks for its peak.
func watchHeap() (peak func() uint64) {
	result := make(chan uint64)
	go func() {
		var m runtime.MemStats
		for most := uint64(0); ; {
			runtime.ReadMemStats(&m)
			most = max(most, m.HeapInuse)
			select {
			case result <- most:
				return
			case <-time.After(100 * time.Millisecond):
			}
		}
	}()
	return func() uint64 { return <-result }
}
