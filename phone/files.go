package phone

import (
	"context"
	"errors"
	"io"
	"os"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

// MaxFileSize is the size of the largest file that is attached or collected.
const MaxFileSize = 2_000_000_000

var errTooLarge = say.Errorf("it is larger than the limit of 2 GB: copy it with adb")

// FileStore is a [Device] whose shared storage can be read. It takes [InputFile] too.
type FileStore interface {
	// Files lists all that is in Download, Documents, Pictures and DCIM, at any depth.
	Files(ctx context.Context) ([]File, error)
	// ReadFile writes the content of a listed file to w.
	ReadFile(ctx context.Context, name string, w io.Writer) error
}

// File is a file in a phone's shared storage.
type File struct {
	Name     string    `json:"name"` // With its folders, as in "Download/a.pdf".
	Size     int64     `json:"size"`
	Modified time.Time `json:"modified"`
	// In a [Result], Path is where its copy is on the computer, or Error is why there is none.
	Path  string `json:"path,omitempty"`
	Error string `json:"error,omitempty"`
}

// checkFiles reports why the files of c cannot be attached or collected.
func (c Config) checkFiles() error {
	if _, ok := c.Device.(FileStore); !ok && (len(c.Attach) > 0 || c.Collect != "") {
		return say.Errorf("this phone cannot take or give files")
	}
	for _, path := range c.Attach {
		switch info, err := os.Stat(path); {
		case err != nil:
			return say.Errorf("cannot attach %s: %w", path, errors.Unwrap(err))
		case !info.Mode().IsRegular():
			return say.Errorf("cannot attach %s: it is not a file: name each file to attach", path)
		case info.Size() > MaxFileSize:
			return say.Errorf("cannot attach %s: %w", path, errTooLarge)
		}
	}
	if info, err := os.Stat(c.Collect); err == nil && !info.IsDir() {
		return say.Errorf("cannot collect into %s: it is a file: name a folder", c.Collect)
	}
	return nil
}

// progressEvery is the least time between two reports on one file.
const progressEvery = 250 * time.Millisecond

const sayCopying say.Phrase = "Copying %s: %s of %s"

// meter counts the bytes of a file that are written to it, and reports them as events.
type meter struct {
	session  *Session
	file     File
	copied   int64
	reported time.Time
}

// Write fails once the file turns out to be larger than it was said to be.
func (m *meter) Write(p []byte) (int, error) {
	m.copied += int64(len(p))
	if m.copied > m.file.Size {
		return 0, errChanged
	}
	if time.Since(m.reported) >= progressEvery {
		m.reported = time.Now()
		copied, size := humanize.Bytes(uint64(m.copied)), humanize.Bytes(uint64(m.file.Size))
		report := m.session.say(sayCopying, text.Line(m.file.Name), copied, size)
		m.session.events.send(Event{Kind: EventProgress, Text: report})
	}
	return len(p), nil
}

var errChanged = say.Errorf("it changed while it was copied")
