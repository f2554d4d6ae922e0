package sim

import (
	"bytes"
	"context"
	"crypto/md5"
	"fmt"
	"image"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/phoneagent/phoneagent/internal/sim/shell"
)

func newPhone(android int, page string, quirks ...string) *Phone {
	p := New(Config{Serial: "test", Size: image.Pt(180, 400), Android: android, Quirks: quirks})
	p.Show(page)
	return p
}

// sh returns both streams of a command line, and its exit code.
func sh(p *Phone, line string) (string, int) {
	var stdout, stderr bytes.Buffer
	code := p.run(context.Background(), line,
		shell.Call{Stdin: strings.NewReader(""), Stdout: &stdout, Stderr: &stderr})
	return stdout.String() + stderr.String(), code
}

func TestCaptures(t *testing.T) {
	const pixels = 180 * 400
	for _, tt := range []struct {
		phone      *Phone
		size, code int
	}{
		{newPhone(7, "home"), 12 + 4*pixels, 0},
		{newPhone(9, "home", RGB565), 16 + 2*pixels, 0},
		{newPhone(7, "bank/statement"), 0, 0},
		{newPhone(13, "bank/statement"), 0, 1},
		{newPhone(14, "bank/statement"), 16 + 4*pixels, 0},
		{newPhone(16, "bank/statement", RefusesSecure), len("Failed to take screenshot. Status: -1\n"), 1},
	} {
		if out, code := sh(tt.phone, "screencap"); len(out) != tt.size || code != tt.code {
			t.Errorf("%+v on %s: %d bytes, exit %d; want %d, %d",
				tt.phone.config, tt.phone.Page(), len(out), code, tt.size, tt.code)
		}
	}
}

func TestPipesAgreeWithTheCapture(t *testing.T) {
	p := newPhone(14, "home")
	for _, page := range []string{"home", "shop", "home"} {
		p.Show(page)
		raw, _ := sh(p, "screencap")
		if got, _ := sh(p, "screencap | md5sum"); got != fmt.Sprintf("%x  -\n", md5.Sum([]byte(raw))) {
			t.Errorf("%s: md5sum gave %q", page, got)
		}
		if got, _ := sh(p, "screencap | tail -c +7001 | head -c 900"); got != raw[7000:7900] {
			t.Errorf("%s: the strip is not part of the capture", page)
		}
	}
}

func TestWhatTheCommandsSay(t *testing.T) {
	for _, tt := range []struct {
		phone      *Phone
		line, want string
	}{
		{newPhone(7, "bank/statement"), "dumpsys window visible", "fl=#1802100 "},
		{newPhone(9, "bank/statement"), "dumpsys window visible", "LAYOUT_IN_SCREEN SECURE "},
		{newPhone(16, "bank/statement", HexFlags), "dumpsys window visible", " fl=1802100\n"},
		{newPhone(9, "shop"), "dumpsys window visible | grep mCurrentFocus", "com.example.shop/"},
		{newPhone(9, "shop"), "dumpsys window displays | grep mCurrentFocus || echo none", "none"},
		{newPhone(11, "shop"), "dumpsys window displays | grep mCurrentFocus", "com.example.shop/"},
		{newPhone(14, "home", Resized), "wm size", "Physical size: 240x533\nOverride size: 180x400"},
		{newPhone(14, "bank/code"), "uiautomator dump /data/x; cat /data/x", "could not get idle state"},
		{newPhone(14, "bank/statement"), "uiautomator dump /data/x; cat /data/x", `text="Closing balance"`},
		{newPhone(7, "home"), "command -v gzip || echo none", "none"},
		{newPhone(14, "bank/code"), "input text 绿", "NullPointerException"},
		{newPhone(14, "home", DisabledKeyboard), "ime set " + adbKeyboard, "cannot be selected"},
		{newPhone(14, "home", WorkProfile), "am start --user 0 -n com.company.bank.test/.MainActivity", "Error type 3"},
	} {
		if got, _ := sh(tt.phone, tt.line); !strings.Contains(got, tt.want) {
			t.Errorf("%+v: %s gave %q, want %q in it", tt.phone.config, tt.line, got, tt.want)
		}
	}
}

func TestTheScreenInTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// story takes a capture every 250 ms, and gives equal ones the same letter.
		story := func(p *Phone) (letters string) {
			seen := map[string]string{}
			for range 6 {
				pixels := string(read(p, p.capturable).raw())
				if seen[pixels] == "" {
					seen[pixels] = string(rune('a' + len(seen)))
				}
				letters += seen[pixels]
				time.Sleep(250 * time.Millisecond)
			}
			return letters
		}
		check := func(name string, p *Phone, want string) {
			if got := story(p); got != want {
				t.Errorf("%s: the captures went %s, want %s", name, got, want)
			}
		}
		check("still", newPhone(14, "shop"), "aaaaaa")
		check("video", newPhone(14, "video"), "abcdef")
		check("clock", newPhone(14, "shop", Clock), "aaaabb")

		caret := newPhone(14, "bank/login", Caret)
		caret.Touch(image.Pt(90, 122))
		check("caret", caret, "aabbaa")

		slow := newPhone(14, "shop")
		slow.SetLatency(Latency{Lag: 400 * time.Millisecond, Transition: 500 * time.Millisecond})
		slow.inputKeys(t.Context(), []string{"3"})
		check("late transition", slow, "aabcdd")
	})
}

func BenchmarkCommands(b *testing.B) {
	p := New(Config{Size: image.Pt(360, 800), Android: 14})
	p.Show("bank")
	for _, line := range []string{
		"screencap | md5sum", "screencap | gzip -1", "screencap | tail -c +500000 | head -c 90000",
		"dumpsys window visible | grep -E 'Window|fl='", "input tap 1 1; screencap",
	} {
		b.Run(line, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				p.run(b.Context(), line,
					shell.Call{Stdin: strings.NewReader(""), Stdout: io.Discard, Stderr: io.Discard})
			}
		})
	}
}
