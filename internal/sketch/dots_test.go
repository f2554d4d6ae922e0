package sketch

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"os"
	"reflect"
	"testing"

	"github.com/hajimehoshi/bitmapfont/v3"
)

var update = flag.Bool("update", false, "write dots.gz anew")

func TestDotsAreThoseOfTheFont(t *testing.T) {
	if *update {
		packDots(t)
	}
	for char := rune(0); char <= lastDotted; char += 31 {
		if want, _ := shape(bitmapfont.FaceSC, char); !reflect.DeepEqual(dotted(char), want) {
			t.Fatalf("%U differs: run go generate", char)
		}
	}
	if !reflect.DeepEqual(dotted('😀'), dotted('?')) {
		t.Error("a character that the font lacks is no question mark")
	}
}

func packDots(t *testing.T) {
	var records []byte
	for char := range rune(lastDotted + 1) {
		g, _ := shape(bitmapfont.FaceSC, char)
		record := [recordSize]byte{byte(g.mask.Rect.Dx())}
		for i, alpha := range g.mask.Pix {
			if alpha != 0 {
				record[1+i/8] |= 1 << (i % 8)
			}
		}
		records = append(records, record[:]...)
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write(records)
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	packedDots = packed.Bytes()
	if err := os.WriteFile("dots.gz", packedDots, 0o644); err != nil {
		t.Fatal(err)
	}
}
