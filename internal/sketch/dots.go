package sketch

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"image"
	"io"
	"sync"

	"golang.org/x/image/math/fixed"
)

// packedDots is FaceSC of github.com/hajimehoshi/bitmapfont, under the terms in
// FONT.txt. To import that package would link its five other faces too.
//
// Unpacked, it has a record for each character up to U+FFFF: a byte for the
// width, and then the rows of dots from the top, a bit each.
//
//go:generate go test -run TestDots -update
//go:embed dots.gz
var packedDots []byte

const (
	dotRows    = 16
	dotAscent  = 12 // Rows above the baseline.
	recordSize = 1 + dotRows*bitmapSize/8
	lastDotted = 0xffff
)

var dotRecords = sync.OnceValue(func() []byte {
	records := make([]byte, (lastDotted+1)*recordSize)
	r, err := gzip.NewReader(bytes.NewReader(packedDots))
	if err == nil {
		_, err = io.ReadFull(r, records)
	}
	if err != nil {
		panic("sketch: a built-in font is damaged: " + err.Error())
	}
	return records
})

// dotted returns a character of the CJK font, or a question mark in its place.
func dotted(char rune) glyph {
	if char > lastDotted {
		char = '?'
	}
	record := dotRecords()[int(char)*recordSize:]
	width, bits := int(record[0]), record[1:]
	mask := image.NewAlpha(image.Rect(0, -dotAscent, width, dotRows-dotAscent))
	for i := range mask.Pix {
		if bits[i/8]&(1<<(i%8)) != 0 {
			mask.Pix[i] = 0xff
		}
	}
	return glyph{mask: mask, advance: fixed.I(width)}
}
