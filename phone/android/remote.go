package android

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/say"
)

const (
	blockSize    = 64 << 10
	maxReadAhead = 32   // Blocks in one request.
	maxBlocks    = 1536 // Of one file: 96 MiB.
)

// openFile returns a file on the phone, to be read in ranges until ctx ends, by
// one goroutine.
func (d *Device) openFile(ctx context.Context, path string) (*io.SectionReader, error) {
	out, err := d.shell(ctx, "stat -c %s "+adb.Quote(path))
	if err != nil {
		return nil, err
	}
	size, err := strconv.ParseInt(strings.TrimSpace(out.Stdout), 10, 64)
	if err != nil || size <= 0 {
		return nil, say.Errorf("%s cannot be read: %s", path, said(out))
	}
	fetch := func(first, count int64) (string, error) {
		line := fmt.Sprintf("dd if=%s bs=%d skip=%d count=%d", adb.Quote(path), blockSize, first, count)
		out, err := d.shell(ctx, line)
		if want := min(count*blockSize, size-first*blockSize); err == nil && int64(len(out.Stdout)) != want {
			err = say.Errorf("%s cannot be read: %s", path, said(adb.Output{Stderr: out.Stderr, Exit: out.Exit}))
		}
		return out.Stdout, err
	}
	return io.NewSectionReader(&blockReader{fetch: fetch, blocks: map[int64]string{}}, 0, size), nil
}

// blockReader turns small reads into few round trips. It keeps what it fetched,
// and fetches more at a time while reads go forward.
type blockReader struct {
	fetch       func(first, count int64) (string, error)
	blocks      map[int64]string
	next, ahead int64 // The block after the last fetch, and that fetch's length.
}

func (r *blockReader) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		at := offset + int64(n)
		block, err := r.block(at / blockSize)
		if err != nil {
			return n, err
		}
		if at%blockSize >= int64(len(block)) {
			return n, io.EOF
		}
		n += copy(p[n:], block[at%blockSize:])
	}
	return n, nil
}

func (r *blockReader) block(i int64) (string, error) {
	if block, ok := r.blocks[i]; ok {
		return block, nil
	}
	if len(r.blocks) >= maxBlocks {
		return "", say.Errorf("more than %d MiB of one file would have to be read", maxBlocks*blockSize>>20)
	}
	r.ahead = min(4*r.ahead, maxReadAhead)
	if i < r.next || i > r.next+1 || r.ahead == 0 {
		r.ahead = 1
	}
	data, err := r.fetch(i, r.ahead)
	if err != nil {
		return "", err
	}
	for r.next = i; data != ""; r.next++ {
		n := min(blockSize, len(data))
		r.blocks[r.next], data = data[:n], data[n:]
	}
	return r.blocks[i], nil
}
