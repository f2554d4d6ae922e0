package apk

import (
	"encoding/binary"
	"io"

	"github.com/phoneagent/phoneagent/internal/say"
)

const (
	endRecord      = 22 // The zip's last record, without its comment.
	endSignature   = 0x06054b50
	zip64Locator   = 20
	zip64Signature = 0x07064b50
	blockMagic     = "APK Sig Block 42"
	blockFooter    = 8 + len(blockMagic)
	maxBlock       = 16 << 20
)

var errNoBlock = say.Errorf("the APK has only the old JAR signature, " +
	"which cannot be told from a forged one without reading all of it")

// signingBlock returns the APK signing block's values by id.
//
// Android takes a block that breaks any of these rules for no block, and goes by
// the JAR signature. So whatever such a block holds was never verified.
func signingBlock(file *io.SectionReader) (map[uint32][]byte, error) {
	r := &reader{src: file}
	directory := r.centralDirectory()
	footer := r.bytes(directory-int64(blockFooter), blockFooter)
	if r.err != nil {
		return nil, r.err
	}
	if string(footer[8:]) != blockMagic {
		return nil, errNoBlock
	}
	size := binary.LittleEndian.Uint64(footer)
	if size < uint64(blockFooter) || size > maxBlock {
		return nil, errMalformed
	}
	block := r.bytes(directory-int64(size)-8, int(size)+8)
	if binary.LittleEndian.Uint64(block) != size {
		r.fail(errMalformed)
	}
	if r.err != nil {
		return nil, r.err
	}
	return pairs(block[8 : len(block)-blockFooter])
}

// centralDirectory returns the offset of the zip's directory.
func (r *reader) centralDirectory() int64 {
	size := r.src.Size()
	tail := r.bytes(max(size-endRecord-0xffff, 0), int(min(size, endRecord+0xffff)))
	for at := len(tail) - endRecord; at >= 0; at-- {
		record := tail[at:]
		commentSize := int(binary.LittleEndian.Uint16(record[20:]))
		if binary.LittleEndian.Uint32(record) != endSignature || commentSize != len(record)-endRecord {
			continue
		}
		end := size - int64(len(record))
		length, offset := r.u32(end+12), r.u32(end+16)
		if offset+length == end && r.u32(end-zip64Locator) != zip64Signature {
			return offset
		}
		break
	}
	r.fail(errMalformed)
	return 0
}

func pairs(data []byte) (map[uint32][]byte, error) {
	values := map[uint32][]byte{}
	for len(data) > 0 {
		if len(data) < 12 {
			return nil, errMalformed
		}
		n, id := binary.LittleEndian.Uint64(data), binary.LittleEndian.Uint32(data[8:])
		if n < 4 || n > uint64(len(data)-8) {
			return nil, errMalformed
		}
		if _, twice := values[id]; !twice { // Android reads the first.
			values[id] = data[12 : 8+n]
		}
		data = data[8+n:]
	}
	return values, nil
}
