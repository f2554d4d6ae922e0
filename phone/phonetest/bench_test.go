package phonetest_test

import (
	"context"
	"fmt"
	"image"
	"testing"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

// onUSB is a model of a mid-range phone on a cable. Only its tree's time is a
// published measurement.
var onUSB = phonetest.Options{
	Size: image.Pt(1080, 2400),
	Latency: phonetest.Latency{
		Capture: 120 * time.Millisecond, Input: 40 * time.Millisecond, Dump: 40 * time.Millisecond,
		Tree: 2200 * time.Millisecond, Transition: 300 * time.Millisecond, BytesPerSecond: 35e6,
	},
}

// benchThinks is a quick model's time for one reply.
const benchThinks = 2500 * time.Millisecond

// move is a tap on a label, or else another action.
type move struct {
	label  string
	action actions.Action
}

// BenchmarkTask gives the figures in docs/performance.md. It runs on the real
// clock, and takes about 45 s for each task.
func BenchmarkTask(b *testing.B) {
	back, more := move{action: actions.Back{}}, move{label: "More deals"}
	down := move{action: actions.Swipe{From: actions.Point{X: 500, Y: 750}, To: actions.Point{X: 500, Y: 350}}}
	typing := func(text string) move { return move{action: actions.Type{Text: text}} }
	b.Run("still", func(b *testing.B) {
		benchmarkTask(b, phonetest.PageHome, []move{
			{action: actions.Launch{App: "Settings"}}, {label: "Licences"}, down, down, back, {label: "Storage"},
			{action: actions.Launch{App: "Shop"}}, {label: "Green tea"}, back,
			{label: "Search products"}, typing("mug"), {label: "Ceramic mug"},
		})
	})
	b.Run("carousel", func(b *testing.B) {
		benchmarkTask(b, phonetest.PageCarousel, []move{
			more, more, more, more, {label: "Note"}, typing("会议室 3"), back, more, more, more, more, more,
		})
	})
}

func benchmarkTask(b *testing.B, start phonetest.Page, moves []move) {
	b.Helper()
	for b.Loop() {
		options := onUSB
		options.Page = start
		m := &timedModel{phone: phonetest.NewPhone(options), moves: moves}
		began := time.Now()
		agent, err := phone.New(phone.Config{Device: phonetest.Open(b, m.phone), Model: m, Confirm: approve})
		if err != nil {
			b.Fatal(err)
		}
		if result, err := agent.Run(b.Context(), "take the tour"); result.Outcome != phone.Finished {
			b.Fatal(result.Outcome, result.Message, err)
		}
		l, pixels := options.Latency, options.Size.X*options.Size.Y
		transfer := time.Duration(4*pixels) * time.Second / time.Duration(l.BytesPerSecond)
		floor := l.Input + l.Transition + l.Capture + transfer
		step := m.asked[len(m.asked)-1].Sub(m.asked[0])/time.Duration(len(moves)) - benchThinks
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(step.Milliseconds()), "ms/step")
		b.ReportMetric(float64(floor.Milliseconds()), "floor-ms")
		b.ReportMetric(float64(m.asked[0].Sub(began).Milliseconds()), "first-request-ms")
		b.ReportMetric(float64(len(m.asked)), "model-calls")
		b.ReportMetric(float64(m.bytes/len(m.asked)/1000), "KB/image")
	}
}

// timedModel makes its moves in order, and repeats one that did not reach the phone.
type timedModel struct {
	phone *phonetest.Phone
	moves []move

	next, inputs int
	asked        []time.Time
	bytes        int
}

func (m *timedModel) Next(_ context.Context, p phone.Prompt) (phone.Reply, error) {
	m.asked = append(m.asked, time.Now())
	m.bytes += len(p.Image.Data)
	if inputs := len(m.phone.Inputs()); inputs > m.inputs {
		m.inputs = inputs
		m.next++
	}
	if m.next == len(m.moves) {
		return phone.Reply{Action: actions.Finish{Message: "done"}}, nil
	}
	time.Sleep(benchThinks)
	next := m.moves[m.next]
	if next.action != nil {
		return phone.Reply{Action: next.action}, nil
	}
	at, ok := m.phone.Find(next.label)
	if !ok {
		return phone.Reply{}, fmt.Errorf("page %s has no %q", m.phone.Page(), next.label)
	}
	return phone.Reply{Action: actions.Tap{At: at}}, nil
}
