package android

import (
	"context"
	"errors"
	"iter"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

const (
	// cleanupTimeout bounds work that goes on after its caller has given up.
	cleanupTimeout = 4 * time.Second

	// The wait before a dump is asked for again doubles from the first to the last.
	firstDumpWait, lastDumpWait = 250 * time.Millisecond, 2 * time.Second
	dumpPatience                = 15 * time.Second // The phone itself gives a service 10 s.
)

func (d *Device) run(ctx context.Context, cmd adb.Command) (adb.Output, error) {
	out, err := d.adb.Run(ctx, d.id, cmd)
	return out, d.linkError(err)
}

func (d *Device) shell(ctx context.Context, line string) (adb.Output, error) {
	return d.run(ctx, adb.Command{Line: line})
}

func (d *Device) linkError(err error) error {
	if errors.Is(err, adb.ErrLink) {
		return say.Errorf("%s: %w: %w", d.id, phone.ErrDisconnected, err)
	}
	return err
}

// dumpsys returns at least the lines of a dump that match pattern. A service
// that is busy cuts its dump short, and is then asked again for a little while.
func (d *Device) dumpsys(ctx context.Context, args, pattern string) (string, error) {
	start := time.Now()
	for wait := firstDumpWait; ; wait *= 2 {
		dump, err := d.dumpOnce(ctx, args, pattern+"|DUMP TIMEOUT")
		lastTry := wait > lastDumpWait || time.Since(start) > dumpPatience
		if err != nil || !timedOut(dump) || lastTry {
			return dump, err
		}
		if err := async.Sleep(ctx, wait); err != nil {
			return "", err
		}
	}
}

// dumpOnce has the phone drop the lines that do not match if it can, since a
// dump may be hundreds of kilobytes.
func (d *Device) dumpOnce(ctx context.Context, args, pattern string) (string, error) {
	line := "dumpsys " + args
	if d.props.has("grep") {
		out, err := d.shell(ctx, line+" | grep -E "+adb.Quote(pattern))
		tookForBinary := strings.Contains(out.Text(), "(standard input)")
		if err != nil || (out.Exit <= 1 && !tookForBinary) {
			return out.Stdout, err
		}
	}
	out, err := d.shell(ctx, line)
	return out.Stdout, err
}

func timedOut(dump string) bool {
	return strings.HasPrefix(dump, "*** SERVICE") || strings.Contains(dump, "\n*** SERVICE")
}

// said returns a command's complaint, short enough for a message.
func said(out adb.Output) say.Sayer {
	if content := strings.Join(strings.Fields(out.Text()), " "); content != "" {
		return say.Verbatim(text.Clip(strings.ToValidUTF8(content, "?"), 240))
	}
	return say.Textf("exit status %d", out.Exit)
}

// lines yields the lines of text that are not blank, trimmed and in valid UTF-8.
func lines(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(text) {
			line = strings.TrimSpace(line)
			if line != "" && !yield(strings.ToValidUTF8(line, "\uFFFD")) {
				return
			}
		}
	}
}

// after returns what follows "key=" in line, where key is a whole word.
func after(line, key string) (rest string, ok bool) {
	for from := 0; ; {
		i := strings.Index(line[from:], key+"=")
		if i < 0 {
			return "", false
		}
		i += from
		from = i + len(key) + 1
		if i == 0 || line[i-1] == ' ' || line[i-1] == '{' {
			return line[from:], true
		}
	}
}

// value returns the word that follows "key=" in line, or "".
func value(line, key string) string {
	rest, _ := after(line, key)
	word, _, _ := strings.Cut(rest, " ")
	return strings.TrimRight(word, ",}")
}

// firstValue returns the first value that key has in a dump, or "".
func firstValue(text, key string) string {
	for line := range lines(text) {
		if v := value(line, key); v != "" {
			return v
		}
	}
	return ""
}
