package android

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"
)

func TestChoosingHowToCapture(t *testing.T) {
	const ms = time.Millisecond
	for _, tt := range []struct {
		tools                  string
		raw, gzip, png, digest time.Duration
		want                   string // What was timed, then the method and whether digests pay.
	}{
		{"gzip md5sum", 250 * ms, 350 * ms, 600 * ms, 120 * ms, "[gzip raw md5sum] raw true"},
		{"gzip md5sum", 2000 * ms, 500 * ms, 700 * ms, 200 * ms, "[gzip raw png md5sum] gzip true"},
		{"gzip md5sum", 200 * ms, 600 * ms, 900 * ms, 450 * ms, "[gzip raw md5sum md5sum] raw false"},
		{"gzip md5sum", 3000 * ms, 1000 * ms, 900 * ms, 300 * ms, "[gzip raw png md5sum png] gzip true"},
		{"md5sum", 3000 * ms, 0, 900 * ms, 300 * ms, "[raw png] png false"},
		{"", 300 * ms, 0, 900 * ms, 0, "[raw] raw false"},
	} {
		costs := map[method]time.Duration{viaRaw: tt.raw, viaGzip: tt.gzip, viaPNG: tt.png, viaDigest: tt.digest}
		var c camera
		c.init(properties{tools: strings.Fields(tt.tools)})
		var timed []method
		for m, limit, ok := c.next(); ok; m, limit, ok = c.next() {
			timed = append(timed, m)
			if limit > 0 && costs[m] > limit {
				costs[m] = never
			}
			c.record(m, costs[m])
		}
		best, digest := c.plan()
		if got := fmt.Sprintf("%v %s %t", timed, best, digest); got != tt.want {
			t.Errorf("%+v: got %s", tt, got)
		}
	}
}

func TestOneSlowLapDoesNotDecide(t *testing.T) {
	var c camera
	c.init(properties{tools: []string{"md5sum"}})
	for _, ms := range []int{300, 650, 150} { // Raw, then the digest twice.
		m, _, _ := c.next()
		c.record(m, time.Duration(ms)*time.Millisecond)
	}
	if _, _, more := c.next(); more || !c.digestPays() {
		t.Errorf("times %v after tries %v", c.times, c.tries)
	}
}

func TestReadingAFileTakesFewRoundTrips(t *testing.T) {
	content := strings.Repeat("0123456789", 1<<20)
	fetches := 0
	r := &blockReader{blocks: map[int64]string{}, fetch: func(first, count int64) (string, error) {
		fetches++
		rest := content[min(first*blockSize, int64(len(content))):]
		return rest[:min(count*blockSize, int64(len(rest)))], nil
	}}
	got, err := io.ReadAll(io.NewSectionReader(r, 3, 1<<30))
	if string(got) != content[3:] || err != nil || fetches > 12 {
		t.Errorf("read %d bytes in %d fetches: %v", len(got), fetches, err)
	}
}
