package ocr_test

import (
	"errors"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/phoneagent/phoneagent/internal/dev/ocrtest"
	"github.com/phoneagent/phoneagent/internal/ocr"
	"github.com/phoneagent/phoneagent/screenshot"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

func newReader(t *testing.T) *ocr.Reader {
	r := ocr.NewReader()
	t.Cleanup(r.Close)
	return r
}

func square(side int) *screenshot.Frame { return screenshot.Black(image.Pt(side, side)) }

func TestOneProcessServesUntilItCrashes(t *testing.T) {
	program := ocrtest.Install(t, uitree.Line{Text: "Pay", Bounds: image.Rect(1, 2, 3, 4)})
	r := newReader(t)
	want := []uitree.Line{{Text: "Pay", Bounds: image.Rect(2, 4, 6, 8)}} // The screen is twice the frame's size.
	for _, side := range []int{10, 10, 20, 30} {
		if side == 30 {
			program.CrashOnce()
		}
		got, err := r.Lines(t.Context(), square(side), image.Pt(2*side, 2*side))
		if err != nil || !cmp.Equal(got, want) {
			t.Errorf("side %d: got %v, %v", side, got, err)
		}
	}
	if got := program.Log(); got != "start read read start read" {
		t.Errorf("the program did: %s", got)
	}
}

func TestAProgramThatAlwaysCrashesIsGivenUp(t *testing.T) {
	program := ocrtest.Install(t)
	program.CrashAlways()
	r := newReader(t)
	for range 5 {
		_, err := r.Lines(t.Context(), square(9), image.Pt(9, 9))
		if err == nil || !strings.Contains(err.Error(), "SIGSEGV") {
			t.Errorf("got %v", err)
		}
	}
	if got := program.Log(); got != "start start start start" {
		t.Errorf("the program did: %s", got)
	}
}

func TestFilesAreFoundByTheirUsualNames(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "[ocr]")
	t.Setenv(ocr.DirVariable, dir)
	if _, err := newReader(t).Lines(t.Context(), square(9), image.Pt(9, 9)); !errors.Is(err, ocr.ErrNotInstalled) {
		t.Errorf("with no folder, got %v", err)
	}
	add := func(name string) string {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, nil, 0o600)); err != nil {
			t.Fatal(err)
		}
		return path
	}
	add("ch_ppocr_mobile_v2.0_cls_infer.onnx")
	add("._ch_PP-OCRv4_det_infer.onnx")
	want := ocr.Files{
		Dir:        dir,
		Runtime:    add("onnxruntime-1.24.4/lib/" + strings.ReplaceAll(ocr.RuntimePattern(), "*", ".1.24.4")),
		Detector:   add("ch_PP-OCRv4_det_infer.onnx"),
		Recognizer: add("models/rec.onnx"),
		Keys:       add("ppocr_keys_v1.txt"),
	}
	if diff := cmp.Diff(want, ocr.FindFiles(dir)); diff != "" {
		t.Error(diff)
	}
}

func TestAnIdleReaderLetsAFakeClockRun(t *testing.T) {
	program := ocrtest.Install(t)
	synctest.Test(t, func(t *testing.T) {
		r, size := ocr.NewReader(), image.Pt(8, 8)
		defer r.Close()
		if _, err := r.Lines(t.Context(), screenshot.Black(size), size); err != nil {
			t.Fatal(err)
		}
		var standby ocr.Standby
		standby.Start(t.Context())
		defer standby.Close()
		time.Sleep(time.Hour)
	})
	if got := program.Log(); got != "start read" {
		t.Errorf("the program did %q", got)
	}
}
