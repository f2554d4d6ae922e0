package apk

import (
	"encoding/binary"
	"iter"
	"strings"
	"unicode/utf16"
)

// Android's binary XML and its resource table are both trees of chunks.
const (
	chunkStrings     = 0x0001
	chunkElement     = 0x0102
	chunkResourceMap = 0x0180
	chunkPackage     = 0x0200
	chunkType        = 0x0201

	chunkHeader = 8
	maxString   = 1024 // Bytes or UTF-16 units; far more than a name has.
)

type chunk struct {
	kind             int64
	start, body, end int64
}

func (r *reader) chunk(at, limit int64) chunk {
	c := chunk{kind: r.u16(at), start: at, body: at + r.u16(at+2), end: at + r.u32(at+4)}
	if c.body < at+chunkHeader || c.end < c.body || c.end > limit {
		r.fail(errMalformed)
	}
	return c
}

func (r *reader) root() chunk { return r.chunk(0, r.src.Size()) }

func (r *reader) children(parent chunk) iter.Seq[chunk] {
	return func(yield func(chunk) bool) {
		for at := parent.body; at+chunkHeader <= parent.end; {
			c := r.chunk(at, parent.end)
			if r.err != nil || !yield(c) {
				return
			}
			at = c.end
		}
	}
}

// text returns string i of a pool, or "" if there is none or it is too long.
func (r *reader) text(pool chunk, i int64) string {
	const utf8Flag = 0x100
	if pool.kind != chunkStrings || i >= r.u32(pool.start+8) {
		return ""
	}
	at := pool.start + r.u32(pool.start+20) + r.u32(pool.body+4*i)
	if r.u32(pool.start+16)&utf8Flag != 0 {
		_, at = r.shortLength(at) // In characters.
		n, at := r.shortLength(at)
		if n > maxString {
			return ""
		}
		return strings.ToValidUTF8(string(r.bytes(at, int(n))), "")
	}
	n := r.u16(at)
	if n > maxString {
		return ""
	}
	data, units := r.bytes(at+2, 2*int(n)), make([]uint16, n)
	for i := range units {
		units[i] = binary.LittleEndian.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}

// shortLength reads a length of one byte, or of two if its top bit is set.
func (r *reader) shortLength(at int64) (n, next int64) {
	n = r.u8(at)
	if n&0x80 == 0 {
		return n, at + 1
	}
	return n&0x7f<<8 | r.u8(at+1), at + 2
}

// value is a typed resource value.
type value struct{ kind, data int64 }

const (
	valueReference        = 0x01
	valueString           = 0x03
	valueDynamicReference = 0x07
)

func (r *reader) value(at int64) value { return value{r.u8(at + 3), r.u32(at + 4)} }

func (v value) reference() bool { return v.kind == valueReference || v.kind == valueDynamicReference }
