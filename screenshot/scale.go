package screenshot

import (
	"bytes"
	"encoding/binary"
	"image"
	"runtime"
	"sync"
)

// Fit returns size scaled down, in proportion, to a long side of at most
// maxSide. A maxSide of zero or less leaves it as it is.
func Fit(size image.Point, maxSide int) image.Point {
	long := max(size.X, size.Y)
	if maxSide <= 0 || long <= maxSide {
		return size
	}
	return image.Pt(max((size.X*maxSide+long/2)/long, 1), max((size.Y*maxSide+long/2)/long, 1))
}

// span is the run of source pixels under one pixel of the result, and how much
// each counts. The weights add up to 256.
type span struct {
	first   int
	weights []uint64
}

func spans(from, to int) []span {
	out := make([]span, to)
	weights := make([]uint64, 0, from+to)
	for i := range out {
		lo, hi := i*from, (i+1)*from // In units of 1/to of a source pixel.
		start, given := len(weights), 0
		for s := lo / to; s*to < hi; s++ {
			due := ((min((s+1)*to, hi)-lo)*256 + from/2) / from
			weights = append(weights, uint64(due-given))
			given = due
		}
		out[i] = span{first: lo / to, weights: weights[start:]}
	}
	return out
}

// scale draws f into dst, giving each pixel the mean of the area that it
// covers, which keeps thin strokes. General image libraries would need the
// frame in one piece, and a second copy between their two passes.
func (f *Frame) scale(dst *image.RGBA) {
	size := dst.Rect.Size()
	cols, rows := spans(f.size.X, size.X), spans(f.size.Y, size.Y)
	parts := min(runtime.GOMAXPROCS(0), 4)
	var wg sync.WaitGroup
	for p := range parts {
		wg.Go(func() {
			line := make([]uint64, f.size.X)
			var flat []byte // The source of the last row, if it had just one.
			for y := size.Y * p / parts; y < size.Y*(p+1)/parts; y++ {
				out := dst.Pix[y*dst.Stride:][:size.X*4]
				only := f.onlyRow(rows[y])
				if only != nil && bytes.Equal(only, flat) {
					copy(out, dst.Pix[(y-1)*dst.Stride:])
					continue
				}
				flat = only
				f.blendRows(line, rows[y])
				blendColumns(out, line, cols)
			}
		})
	}
	wg.Wait()
}

// onlyRow returns the row that all of s's rows equal, or nil.
func (f *Frame) onlyRow(s span) []byte {
	row := f.row(s.first)
	for i := 1; i < len(s.weights); i++ {
		if !bytes.Equal(row, f.row(s.first+i)) {
			return nil
		}
	}
	return row
}

// A pixel's channels sit in the four 16-bit lanes of a uint64, so that one
// multiplication weighs them all.
const (
	lanes = 0x00ff00ff00ff00ff
	half  = 0x0080008000800080
)

// blendRows sets line to the weighted mean of the rows of s, with each channel in
// the low byte of its lane.
func (f *Frame) blendRows(line []uint64, s span) {
	if len(s.weights) == 2 { // This is the usual case, and takes one pass.
		upper, lower := f.row(s.first), f.row(s.first+1)
		upperWeight, lowerWeight := s.weights[0], s.weights[1]
		for x := range line {
			line[x] = (spread(upper, x)*upperWeight + spread(lower, x)*lowerWeight + half) >> 8 & lanes
		}
		return
	}
	clear(line)
	for i, weight := range s.weights {
		row := f.row(s.first + i)
		for x := range line {
			line[x] += spread(row, x) * weight
		}
	}
	for x, sum := range line {
		line[x] = (sum + half) >> 8 & lanes
	}
}

// spread returns pixel x of row with each channel in a lane of its own.
func spread(row []byte, x int) uint64 {
	v := uint64(binary.LittleEndian.Uint32(row[x*4 : x*4+4]))
	return v&0x00ff00ff | v&0xff00ff00<<24
}

func blendColumns(out []byte, line []uint64, cols []span) {
	for x := range cols {
		weights := cols[x].weights
		sum := uint64(half)
		for i, pixel := range line[cols[x].first:][:len(weights)] {
			sum += pixel * weights[i]
		}
		sum = sum >> 8 & lanes
		binary.LittleEndian.PutUint32(out[x*4:x*4+4], uint32(sum|sum>>24)|0xff000000)
	}
}
