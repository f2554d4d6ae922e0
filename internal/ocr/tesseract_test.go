package ocr

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/phoneagent/phoneagent/internal/dev/testenv"
	"github.com/phoneagent/phoneagent/internal/sketch"
)

var phoneSize = image.Pt(1080, 2400)

func needTesseract(t *testing.T, language string) {
	t.Helper()
	if languages, err := TesseractLanguages(t.Context()); !slices.Contains(languages, language) {
		testenv.Missing(t, fmt.Sprintf("tesseract with %s (%v)", language, err))
	}
}

func TestTesseractReadsButtons(t *testing.T) {
	for file, tt := range map[string]struct{ language, want string }{
		"english":     {"eng", "Paynow"},
		"simplified":  {"chi_sim", "确认支付"},
		"traditional": {"chi_tra", "确认轉帳"},
		"narrow":      {"chi_sim", "发送"},
	} {
		t.Run(file, func(t *testing.T) {
			needTesseract(t, tt.language)
			button, err := imaging.Open("testdata/" + file + ".png")
			if err != nil {
				t.Fatal(err)
			}
			screen := imaging.PasteCenter(imaging.New(phoneSize.X, phoneSize.Y, color.White), button)
			got, err := TextAt(t.Context(), screen, phoneSize, phoneSize.Div(2), image.Rectangle{})
			if err != nil || strings.NewReplacer(" ", "", "確", "确", "認", "认").Replace(got) != tt.want {
				t.Errorf("got %q, %v", got, err)
			}
		})
	}
}

func TestTesseractReadsOnlyTheTextUnderTheFinger(t *testing.T) {
	needTesseract(t, "eng")
	question := image.Rect(100, 1100, 980, 1170)
	cancel, del := image.Rect(520, 1180, 740, 1280), image.Rect(750, 1180, 970, 1280)
	canvas := sketch.New(phoneSize)
	canvas.Box(canvas.Rect, 0, sketch.RGB(0xffffff))
	style := sketch.Style{Size: 42, Color: sketch.RGB(0x202020), Align: sketch.Center}
	canvas.Text(question, "Are you sure about these three photos?", style)
	canvas.Text(cancel, "CANCEL", style)
	canvas.Text(del, "DELETE", style)
	for want, finger := range map[string]image.Point{"CANCEL": {700, 1230}, "DELETE": {790, 1250}} {
		if got, err := TextAt(t.Context(), canvas, phoneSize, finger, image.Rectangle{}); got != want || err != nil {
			t.Errorf("at %v: got %q, %v; want %q", finger, got, err, want)
		}
	}
}

func TestABlankImageNeedsNoTesseract(t *testing.T) {
	t.Setenv("PATH", "")
	for _, size := range []image.Point{{1, 1}, {3, 200}, {300, 100}} {
		blank := image.NewRGBA(image.Rectangle{Max: size})
		if got, err := TextAt(t.Context(), blank, size, size.Div(2), image.Rectangle{}); got != "" || err != nil {
			t.Errorf("%v: got %q, %v", size, got, err)
		}
	}
}
