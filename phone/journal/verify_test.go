package journal_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
)

func wantDamage(t *testing.T, err error, line int, words string) {
	t.Helper()
	if d, ok := errors.AsType[*journal.DamageError](err); !ok || d.Line != line || !strings.Contains(d.Problem, words) {
		t.Errorf("got %v; want damage at line %d that says %q", err, line, words)
	}
}

func TestVerifyNamesThePlace(t *testing.T) {
	another := append([]phone.Record{start("another")}, story(phone.Stopped)[1:]...)
	other := slices.Collect(bytes.Lines(contents(t, record(t, t.TempDir(), another...))))
	replace := func(line int, from, to string) func([][]byte) [][]byte {
		return func(l [][]byte) [][]byte {
			l[line] = bytes.Replace(l[line], []byte(from), []byte(to), 1)
			return l
		}
	}
	for _, tt := range []struct {
		name  string
		edit  func(lines [][]byte) [][]byte
		line  int
		words string
	}{
		{"amount", replace(2, "25.5", "2.55"), 3, "changed"},
		{"last line", replace(5, "stopped", "stuck"), 6, "changed"},
		{"only a space", func(l [][]byte) [][]byte { l[1] = append([]byte(" "), l[1]...); return l }, 2, "changed"},
		{"first removed", func(l [][]byte) [][]byte { return l[1:] }, 1, "removed"},
		{"middle removed", func(l [][]byte) [][]byte { return slices.Delete(l, 3, 5) }, 4, "removed"},
		{"swapped", func(l [][]byte) [][]byte { l[1], l[2] = l[2], l[1]; return l }, 2, "reordered"},
		{"doubled", func(l [][]byte) [][]byte { return append(l, l[5]) }, 7, "added"},
		{"from another run", func(l [][]byte) [][]byte { l[3] = other[3]; return l }, 4, "replaced"},
		{"half a line", func(l [][]byte) [][]byte { l[2] = append(l[2][:40:40], '\n'); return l }, 3, "not a record"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			dir := record(t, t.TempDir(), story(phone.Stopped)...)
			rewrite(t, dir, bytes.Join(tt.edit(slices.Collect(bytes.Lines(contents(t, dir)))), nil))
			wantDamage(t, read(t, dir).Verify(""), tt.line, tt.words)
			_, _, err := journal.Resume(dir)
			wantDamage(t, err, tt.line, tt.words)
		})
	}
}

func TestNoChangedByteGoesUnnoticed(t *testing.T) {
	dir := record(t, t.TempDir(), start("x"), end(phone.Finished))
	data := contents(t, dir)
	for i := range len(data) - 1 {
		changed := slices.Clone(data)
		changed[i] ^= 0x20 // JSON's field names match in either case.
		rewrite(t, dir, changed)
		if run, err := journal.Read(dir); err == nil && run.Verify("") == nil {
			t.Fatalf("byte %d, after %q, was changed unnoticed", i, data[max(i-20, 0):i])
		}
	}
	rewrite(t, dir, append(data, "and more"...))
	wantDamage(t, read(t, dir).Verify(""), 3, "added")
}

func framePath(t *testing.T, dir string, line int) string {
	return filepath.Join(dir, "frames", read(t, dir).Entries[line-1].Frame.File)
}

func TestVerifyChecksFrames(t *testing.T) {
	dir := record(t, t.TempDir(), story(phone.Finished)...)
	check(t, os.Remove(framePath(t, dir, 4)))
	wantDamage(t, read(t, dir).Verify(""), 4, "removed")
	check(t, os.WriteFile(framePath(t, dir, 2), []byte("first scream"), 0o600))
	wantDamage(t, read(t, dir).Verify(""), 2, "changed")
}

func TestOnlyTheHeadShowsAShortenedJournal(t *testing.T) {
	dir := record(t, t.TempDir(), story(phone.Finished)...)
	whole := read(t, dir)
	check(t, whole.Verify(strings.ToUpper(whole.Head())))
	wantDamage(t, whole.Verify(whole.Entries[2].Hash), 4, "added after")

	rewrite(t, dir, bytes.Join(slices.Collect(bytes.Lines(contents(t, dir)))[:3], nil))
	check(t, read(t, dir).Verify(""))
	wantDamage(t, read(t, dir).Verify(whole.Head()), 3, "removed from the end")
}
