package setup

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/phoneagent/phoneagent/internal/atomicfile"
	"github.com/phoneagent/phoneagent/internal/say"
)

const (
	// stallLimit is how long a download may go without a byte.
	stallLimit = 30 * time.Second
	// maxDownload is several times the size of any file that setup offers.
	maxDownload = 64 << 20
)

// Download is a file, with the SHA-256 that its makers publish for it.
type Download struct{ URL, SHA256 string }

func (d Download) name() string { return path.Base(d.URL) }

// fetch saves the file in dir, whole and only if its SHA-256 is right. It calls
// progress as bytes arrive, with a total of -1 if the server gives none.
func (d Download) fetch(ctx context.Context, dir string, progress func(done, total int64)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(stallLimit, func() { cancel(say.Errorf("the server has stopped sending")) })
	defer stall.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, d.URL, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return say.Errorf("%s answers %s", d.URL, response.Status)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(dir, d.name()), func(file io.Writer) error {
		sum := sha256.New()
		count := &counter{report: func(done int64) {
			stall.Reset(stallLimit)
			progress(done, response.ContentLength)
		}}
		if _, err := io.Copy(io.MultiWriter(file, sum, count), io.LimitReader(response.Body, maxDownload)); err != nil {
			return fmt.Errorf("%s: %w", d.URL, err)
		}
		if got := hex.EncodeToString(sum.Sum(nil)); got != d.SHA256 {
			return say.Errorf("%s has the SHA-256 %s in place of %s, so it was thrown away", d.name(), got, d.SHA256)
		}
		return nil
	})
}

// counter reports how much has been written to it so far.
type counter struct {
	done   int64
	report func(done int64)
}

func (c *counter) Write(p []byte) (int, error) {
	c.done += int64(len(p))
	c.report(c.done)
	return len(p), nil
}
