package journal

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/screenshot"
)

// Frame names a picture in a run's frames folder. A picture that comes again
// is stored once.
type Frame struct {
	File   string `json:"file"` // The SHA-256 of its bytes, then ".png" or ".jpg".
	Bytes  int    `json:"bytes"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

// storeFrame writes img unless the folder has it, and returns what is then left
// to sync. It first waits for the frame before,
// so that a power cut can lose none but the newest.
func (j *Journal) storeFrame(img *screenshot.Image) (f *Frame, unsynced []string, err error) {
	if img == nil {
		return nil, nil, nil
	}
	if img == j.lastImage {
		return j.lastFrame, nil, nil
	}
	ext := ".png"
	if img.MIME == "image/jpeg" {
		ext = ".jpg"
	}
	f = &Frame{File: sum(img.Data) + ext, Bytes: len(img.Data), Width: img.Size.X, Height: img.Size.Y}
	if !j.stored[f.File] {
		frames := filepath.Join(j.dir, framesName)
		unsynced = []string{filepath.Join(frames, f.File), frames}
		if err := j.flushing.Wait(); err != nil {
			return nil, nil, err
		}
		if err := os.WriteFile(unsynced[0], img.Data, fileMode); err != nil {
			return nil, nil, err
		}
	}
	j.stored[f.File], j.lastImage, j.lastFrame = true, img, f
	return f, unsynced, nil
}

// Image loads a frame, and fails if it is not the one that was recorded. For a
// nil frame it returns nil.
func (r *Run) Image(f *Frame) (*screenshot.Image, error) {
	if f == nil {
		return nil, nil
	}
	data, err := readByHash(filepath.Join(r.Dir, framesName), f.File)
	if err != nil {
		return nil, fmt.Errorf("%s/%s %w", framesName, f.File, err)
	}
	mime := "image/png"
	if filepath.Ext(f.File) == ".jpg" {
		mime = "image/jpeg"
	}
	return &screenshot.Image{Data: data, MIME: mime, Size: image.Pt(f.Width, f.Height)}, nil
}

// readByHash reads a file that is named after its hash. Its errors complete a
// sentence that begins with the name.
func readByHash(dir, name string) ([]byte, error) {
	data, err := fs.ReadFile(os.DirFS(dir), name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, say.Errorf("was removed")
	case err != nil:
		return nil, say.Errorf("cannot be read: %w", err)
	case sum(data) != strings.TrimSuffix(name, filepath.Ext(name)):
		return nil, say.Errorf("was changed")
	}
	return data, nil
}

// syncPaths puts files, and the names in folders, on the disk.
func syncPaths(paths ...string) error {
	flag := os.O_RDONLY
	if runtime.GOOS == "windows" {
		flag = os.O_RDWR
	}
	for _, path := range paths {
		f, err := os.OpenFile(path, flag, 0)
		if err == nil {
			err = errors.Join(f.Sync(), f.Close())
		}
		// Windows, and some network file systems, cannot sync a folder.
		if err != nil && !isDir(path) {
			return err
		}
	}
	return nil
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
