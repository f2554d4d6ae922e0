package text

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader returns r as UTF-8, without its byte order mark. It reads UTF-16 if
// the mark says so. What cannot be decoded becomes U+FFFD.
func NewReader(r io.Reader) io.Reader { return newReader(r, unicode.UTF8) }

// Decode is [NewReader] for bytes.
func Decode(data []byte) string { return DecodeAs(data, unicode.UTF8) }

// DecodeAs is [Decode] for bytes that are in enc unless they have a byte order mark.
func DecodeAs(data []byte, enc encoding.Encoding) string {
	decoded, _ := io.ReadAll(newReader(bytes.NewReader(data), enc)) // A decoder replaces what it cannot read.
	return string(decoded)
}

func newReader(r io.Reader, enc encoding.Encoding) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(enc.NewDecoder()))
}
