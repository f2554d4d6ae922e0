// Package apk reads from an Android package which app it is ([Identify]), the
// name under its icon ([Labels]) and who signed it ([Signers]). These read only
// the ranges that they need, since the file may be on the phone and hundreds of
// megabytes. [OpenBuild] gathers the APKs of one app on this computer.
//
// Every byte comes from an app's author, and none is trusted.
package apk

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/phoneagent/phoneagent/internal/say"
)

const (
	maxManifest = 8 << 20
	maxTable    = 64 << 20 // Only a compressed table has to be held whole.
)

var errMalformed = say.Errorf("the APK is malformed")

// entry returns one file of an APK. One that is stored is not read until it is used.
func entry(archive *zip.Reader, apk io.ReaderAt, name string, limit int64) (*io.SectionReader, error) {
	for _, f := range archive.File {
		if f.Name != name {
			continue
		}
		if f.Method == zip.Store {
			offset, err := f.DataOffset()
			return io.NewSectionReader(apk, offset, int64(uint32(f.CompressedSize64))), err
		}
		if f.UncompressedSize64 > uint64(limit) {
			return nil, say.Errorf("%s is over %d MiB", name, limit>>20)
		}
		r, err := f.Open()
		if err != nil {
			return nil, err
		}
		data, err := io.ReadAll(r) // It fails past the stated size.
		return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), errors.Join(err, r.Close())
	}
	return nil, say.Errorf("the APK has no %s", name)
}

// reader reads little-endian numbers at offsets. After the first failure it
// gives zeros, so a parser needs to check err only before it trusts a result.
type reader struct {
	src *io.SectionReader
	err error
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// bytes returns n bytes, which are zeros after a failure. The caller bounds n.
func (r *reader) bytes(offset int64, n int) []byte {
	b := make([]byte, n)
	if offset < 0 || offset > r.src.Size()-int64(n) {
		r.fail(errMalformed)
	}
	if r.err == nil && n > 0 {
		if got, err := r.src.ReadAt(b, offset); got < n {
			r.fail(err)
			clear(b)
		}
	}
	return b
}

func (r *reader) u8(offset int64) int64 { return int64(r.bytes(offset, 1)[0]) }

func (r *reader) u16(offset int64) int64 {
	return int64(binary.LittleEndian.Uint16(r.bytes(offset, 2)))
}

func (r *reader) u32(offset int64) int64 {
	return int64(binary.LittleEndian.Uint32(r.bytes(offset, 4)))
}
