package ocr

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/phoneagent/phoneagent/internal/dev/testenv"
)

func TestReadsButtons(t *testing.T) {
	languages, err := Languages(t.Context())
	for file, tt := range map[string]struct{ language, want string }{
		"english":     {"eng", "Paynow"},
		"simplified":  {"chi_sim", "确认支付"},
		"traditional": {"chi_tra", "确认轉帳"},
		"narrow":      {"chi_sim", "发送"},
	} {
		t.Run(file, func(t *testing.T) {
			if !slices.Contains(languages, tt.language) {
				testenv.Missing(t, fmt.Sprintf("tesseract with %s (%v)", tt.language, err))
			}
			img, err := imaging.Open("testdata/" + file + ".png")
			if err != nil {
				t.Fatal(err)
			}
			// A crop keeps the screen's coordinates.
			moved := imaging.Clone(img)
			moved.Rect = moved.Rect.Add(image.Pt(100, 2000))
			got, err := Read(t.Context(), moved)
			if err != nil || strings.NewReplacer(" ", "", "確", "确", "認", "认").Replace(got) != tt.want {
				t.Errorf("got %q, %v", got, err)
			}
		})
	}
}

func TestABlankImageNeedsNoProgram(t *testing.T) {
	t.Setenv("PATH", "")
	for _, size := range []image.Point{{}, {1, 1}, {3, 200}, {300, 100}} {
		if got, err := Read(t.Context(), image.NewRGBA(image.Rectangle{Max: size})); got != "" || err != nil || Available() {
			t.Errorf("%v: got %q, %v", size, got, err)
		}
	}
}
