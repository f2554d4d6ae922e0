package phone_test

import (
	"context"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/phoneagent/phoneagent/internal/sim"
	"github.com/phoneagent/phoneagent/internal/sim/adbd"
	"github.com/phoneagent/phoneagent/internal/sim/shell"
	"github.com/phoneagent/phoneagent/internal/sim/stock"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/android"
)

// openSim starts a session on a simulated phone that the test can reach into.
func openSim(t testing.TB, p *sim.Phone, cfg phone.Config) *phone.Session {
	t.Helper()
	server := adbd.NewServer()
	t.Cleanup(server.Close)
	server.Add(p.Link)
	device, err := android.Open(t.Context(), android.Options{Dialer: server, Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = device.Close() }) // The link may be down.
	cfg.Device = device
	s, err := phone.Open(t.Context(), cfg, phone.State{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func newSim(version int) *sim.Phone {
	bank := stock.BankOptions{OpenCode: true}
	return sim.New(sim.Config{Serial: "sim", Size: image.Pt(144, 320), Android: version, Bank: bank})
}

func writeFile(t testing.TB, path, content string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// contents returns each file of a folder as "name=content".
func contents(dir string) (all []string) {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		data, _ := os.ReadFile(filepath.Join(dir, e.Name()))
		all = append(all, e.Name()+"="+string(data))
	}
	return all
}

func TestAttachReplacesNothingAndCopiesOnce(t *testing.T) {
	t.Parallel()
	for _, version := range []int{7, 14} {
		const theirs, ours = "Pictures/it's $me.jpg", "Pictures/it's $me (2).jpg"
		p := newSim(version)
		p.Files().Write(sim.Storage+theirs, []byte("old"))
		photo := writeFile(t, filepath.Join(t.TempDir(), "it's $me.jpg"), "new")
		for range 2 {
			result, _ := openSim(t, p, phone.Config{Attach: []string{photo}}).Close(t.Context())
			if told := result.State.History[0]; !told.Keep || !strings.Contains(told.Feedback, "it's $me (2).jpg") {
				t.Errorf("the model is told %+v", told)
			}
		}
		old, _ := p.Files().Read(sim.Storage + theirs)
		added, _ := p.Files().Read(sim.Storage + ours)
		if names := p.Files().Names(); len(names) != 2 || string(old) != "old" || string(added) != "new" {
			t.Errorf("Android %d has %q, with %q and %q", version, names, old, added)
		}
		if unknown := p.Unknown(); len(unknown) > 0 {
			t.Errorf("Android %d does not know %q", version, unknown)
		}
	}
}

func TestCollectBringsOnlyWholeNewFiles(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		p, dir := newSim(14), t.TempDir()
		put := func(name, content string) { p.Files().Write(sim.Storage+name, []byte(content)) }
		put("DCIM/old.jpg", "old")
		writeFile(t, filepath.Join(dir, "a.csv"), "mine")
		s := openSim(t, p, phone.Config{Collect: dir})
		put("Download/a.csv", "first")
		put(`Documents/deep/..\..\b:c.txt`, "hidden")
		put(`Documents/deep/x\..\b:c.txt`, "odd")
		put("Pictures/.thumbnails/1.jpg", "thumbnail")
		put("Download/stuck.zip.crdownload", "half")
		go func() {
			for n := range 100 {
				put("Download/slow.bin", strings.Repeat("x", n+1))
				time.Sleep(time.Second / 2)
			}
		}()

		result, err := s.Close(t.Context())
		want := []string{"a (2).csv=first", "a.csv=mine", "slow.bin=" + strings.Repeat("x", 100), "x_.._b_c.txt=odd"}
		if got := contents(dir); !slices.Equal(got, want) {
			t.Errorf("the folder has %q, want %q", got, want)
		}
		if result.Outcome != phone.Failed || len(result.Files) != 4 || !strings.Contains(fmt.Sprint(err), "stuck.zip") {
			t.Errorf("the run ended %s (%v) with %+v", result.Outcome, err, result.Files)
		}
	})
}

func TestALostLinkLeavesNoHalfFile(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		p, dir := newSim(14), t.TempDir()
		s := openSim(t, p, phone.Config{Collect: dir})
		p.Files().Write(sim.Storage+"Download/big.bin", make([]byte, 1<<20))
		p.Link.SetRate(100 << 10)
		time.AfterFunc(5*time.Second, p.Link.Drop)
		result, err := s.Close(t.Context())
		if left := contents(dir); err == nil || len(left) > 0 || result.Files[0].Error == "" {
			t.Errorf("got %v and %+v, and %d files are left", err, result.Files, len(left))
		}
	})
}

// BenchmarkLargeFile attaches a file and collects another, through the adb
// protocol, with a phone that keeps neither. The heap must not follow the size.
func BenchmarkLargeFile(b *testing.B) {
	for _, megabytes := range []int64{5, 500} {
		b.Run(fmt.Sprint(megabytes, "MB"), func(b *testing.B) {
			size := megabytes * 1_000_000
			local := writeFile(b, filepath.Join(b.TempDir(), "video.mp4"), "")
			if err := os.Truncate(local, size); err != nil {
				b.Fatal(err)
			}
			var peak uint64
			sample := func(phone.Event) {
				var m runtime.MemStats
				runtime.ReadMemStats(&m)
				peak = max(peak, m.HeapInuse)
			}
			b.SetBytes(2 * size)
			for b.Loop() {
				cfg := phone.Config{Attach: []string{local}, Collect: b.TempDir(), OnEvent: sample}
				result, err := openSim(b, streamingPhone(size), cfg).Close(b.Context())
				if err != nil || len(result.Files) != 1 {
					b.Fatalf("got %+v, %v", result.Files, err)
				}
			}
			b.ReportMetric(float64(peak)/1e6, "peak-heap-MB")
		})
	}
}

// streamingPhone drops the file that it is sent, and has one of zeros at its third listing.
func streamingPhone(size int64) *sim.Phone {
	p, listings := newSim(14), 0
	ordinary := p.Link.Shell
	p.Link.Shell = func(ctx context.Context, line string, c shell.Call) int {
		switch command, _, _ := strings.Cut(line, " "); command {
		case "mkdir":
			if n, _ := io.Copy(io.Discard, c.Stdin); n != size {
				return 1
			}
		case "find":
			listings++
			if listings > 2 {
				c.Printf("1 %d %sDownload/big.bin\n", size, sim.Storage)
			}
		case "cat":
			block := make([]byte, 50_000)
			for range size / int64(len(block)) {
				c.Emit(block)
			}
		default:
			return ordinary(ctx, line, c)
		}
		return 0
	}
	return p
}
