//go:build unix

package ppocr

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/phoneagent/phoneagent/internal/dev/testenv"
	"github.com/phoneagent/phoneagent/internal/ocr"
	"github.com/phoneagent/phoneagent/internal/sketch"
	"github.com/phoneagent/phoneagent/screenshot"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

var screens = flag.String("screens", "", "the benchmark reads the PNG files in this folder, in place of a drawn page")

// TestMain lets the test binary stand in for the program.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == ocr.Program {
		os.Exit(Main("", os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}
	os.Exit(m.Run())
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func installed(t testing.TB) ocr.Files {
	t.Helper()
	files := ocr.FindFiles(ocr.Dir())
	if err := files.Check(); err != nil {
		testenv.Missing(t, fmt.Sprintf("PP-OCR (%v)", err))
	}
	return files
}

// dialog is a payment's dialog, whose two buttons are close together.
var dialog = []uitree.Line{
	{Text: "Send $2,500.00 to Alice Wong?", Bounds: image.Rect(40, 60, 680, 130)},
	{Text: "确认支付", Bounds: image.Rect(200, 200, 520, 290)},
	{Text: "CANCEL", Bounds: image.Rect(330, 360, 490, 430)},
	{Text: "DELETE", Bounds: image.Rect(500, 360, 660, 430)},
}

func drawDialog() *image.RGBA {
	canvas := sketch.New(image.Pt(720, 480))
	canvas.Box(canvas.Rect, 0, sketch.RGB(0xffffff))
	canvas.Box(dialog[1].Bounds, 16, sketch.RGB(0x07c160))
	for i, ink := range []uint32{0x202020, 0xffffff, 0x1a5fd0, 0x1a5fd0} {
		canvas.Text(dialog[i].Bounds, dialog[i].Text,
			sketch.Style{Size: 34, Color: sketch.RGB(ink), Align: sketch.Center})
	}
	return canvas.RGBA
}

func expectDialog(t *testing.T, lines []uitree.Line) {
	t.Helper()
	sameLine := cmp.Comparer(func(a, b uitree.Line) bool {
		middle := func(line uitree.Line) image.Point { return line.Bounds.Min.Add(line.Bounds.Max).Div(2) }
		return a.Text == b.Text && middle(a).In(b.Bounds) && middle(b).In(a.Bounds)
	})
	if diff := cmp.Diff(dialog, lines, sameLine); diff != "" {
		t.Error(diff)
	}
}

func TestTheProgramReadsADialog(t *testing.T) {
	installed(t)
	self, err := os.Executable()
	must(t, err)
	bin := t.TempDir()
	must(t, os.Symlink(self, filepath.Join(bin, ocr.Program)))
	t.Setenv("PATH", bin)
	reader := ocr.NewReader()
	defer reader.Close()

	frame := screenshot.New(drawDialog())
	lines, err := reader.Lines(t.Context(), frame, frame.Bounds().Size())
	must(t, err)
	expectDialog(t, lines)
	for _, size := range []image.Point{{1, 1}, {3, 900}} {
		if lines, err := reader.Lines(t.Context(), screenshot.Black(size), size); lines == nil || len(lines) > 0 {
			t.Errorf("a blank %v gave %v, %v", size, lines, err)
		}
	}
}

// RapidOCR's recognizer has its keys in its metadata, and other copies in a file.
func TestKeysMayBeInTheModel(t *testing.T) {
	files := installed(t)
	if files.Keys != "" {
		model, err := os.ReadFile(files.Recognizer)
		must(t, err)
		keys, err := os.ReadFile(files.Keys)
		must(t, err)
		const keyField, valueField, metadataField = 1, 2, 14
		entry := appendField(appendField(nil, keyField, []byte("character")), valueField, keys)
		files.Recognizer, files.Keys = filepath.Join(t.TempDir(), "rec.onnx"), ""
		must(t, os.WriteFile(files.Recognizer, appendField(model, metadataField, entry), 0o600))
	}
	e, err := load(files)
	must(t, err)
	lines, err := e.read(drawDialog())
	must(t, err)
	expectDialog(t, lines)

	e.alphabet = e.alphabet[:100]
	if _, err := e.read(drawDialog()); err == nil || !strings.Contains(err.Error(), "use the keys that come with it") {
		t.Errorf("another model's keys gave %v", err)
	}
}

func appendField(message []byte, number protowire.Number, value []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(message, number, protowire.BytesType), value)
}

func TestABrokenFileIsNamed(t *testing.T) {
	good := installed(t)
	broken := filepath.Join(t.TempDir(), "broken")
	must(t, os.WriteFile(broken, []byte("<html>Not found</html>"), 0o600))
	noRuntime, noDetector := good, good
	noRuntime.Runtime, noDetector.Detector = broken, broken
	for _, files := range []ocr.Files{noRuntime, noDetector} {
		if _, err := load(files); err == nil || !strings.HasPrefix(err.Error(), "cannot load "+broken) {
			t.Errorf("got %v", err)
		}
	}
}

func TestAnEmptyFolderIsExplained(t *testing.T) {
	t.Setenv(ocr.DirVariable, t.TempDir())
	var stderr bytes.Buffer
	code := Main("", []string{ocr.ServeFlag}, nil, nil, &stderr)
	if code != 1 || !strings.Contains(stderr.String(), `*rec*.onnx: run "phoneagent setup"`) {
		t.Errorf("exit %d: %s", code, &stderr)
	}
}

func TestNeighboursInOneBoxAreParted(t *testing.T) {
	img, box := drawDialog(), image.Rect(330, 372, 660, 418)
	glyphs := []glyph{
		{text: "N", x: 380, score: 1}, {text: "o", x: 420, score: 1},
		{text: "G", x: 540, score: 1, spaceBefore: 0.9}, {text: "o", x: 560, score: 1},
		{text: "2", x: 620, score: 1, spaceBefore: 0.1},
	}
	lines := arrange(glyphs, img, box)
	if len(lines) != 2 || lines[0].Text != "No" || lines[1].Text != "Go 2" ||
		lines[0].Bounds.Overlaps(lines[1].Bounds) {
		t.Errorf("got %v", lines)
	}
}

// BenchmarkRead reports the median processor time of reading a whole screen.
func BenchmarkRead(b *testing.B) {
	e, err := load(installed(b))
	must(b, err)
	paths, err := filepath.Glob(filepath.Join(*screens, "*.png"))
	must(b, err)
	img := drawList()
	var times []time.Duration
	for b.Loop() {
		if len(paths) > 0 {
			b.StopTimer()
			img, err = openImage(paths[len(times)%len(paths)])
			must(b, err)
			b.StartTimer()
		}
		before := processorTime(b)
		_, err := e.read(img)
		must(b, err)
		times = append(times, processorTime(b)-before)
	}
	slices.Sort(times)
	b.ReportMetric(float64(times[len(times)/2].Milliseconds()), "median-cpu-ms")
}

// drawList returns a phone's screen with 20 short lines. That is about as much
// text as the median of 336 screenshots of real apps has.
func drawList() *image.RGBA {
	canvas := sketch.New(image.Pt(1080, 2400))
	canvas.Box(canvas.Rect, 0, sketch.RGB(0xffffff))
	for row := range 10 {
		box, style := image.Rect(48, 0, 1032, 100).Add(image.Pt(0, 100+190*row)), sketch.Style{Size: 44}
		style.Color = sketch.RGB(0x202020)
		canvas.Text(box, fmt.Sprintf("Order %d", 471+row), style)
		canvas.Text(box.Add(image.Pt(0, 80)), fmt.Sprintf("%d 分钟后", 20+row), style)
	}
	return canvas.RGBA
}

func processorTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
