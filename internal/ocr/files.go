package ocr

import (
	"cmp"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/adrg/xdg"

	"github.com/phoneagent/phoneagent/internal/say"
)

const (
	// Program is the name of the program that runs PP-OCR.
	Program = "phoneagent-ocr"
	// DirVariable is the environment variable that names the folder of [Files].
	DirVariable = "PHONE_AGENT_OCR_DIR"
)

// Dir returns the folder that has the runtime and the models, or is to have them.
func Dir() string {
	return cmp.Or(os.Getenv(DirVariable), filepath.Join(xdg.DataHome, "phoneagent", "ocr"))
}

// Files are the paths of what PP-OCR needs. One that was not found is empty.
type Files struct {
	Dir                  string
	Runtime              string // ONNX Runtime's shared library.
	Detector, Recognizer string // The models that find lines, and that read them.
	Keys                 string // The recognizer's alphabet, unless its own file has that.
}

const (
	detectorPattern   = "*det*.onnx"
	recognizerPattern = "*rec*.onnx"
)

// RuntimePattern matches the name of ONNX Runtime's library on this system.
func RuntimePattern() string {
	switch runtime.GOOS {
	case "windows":
		return "onnxruntime.dll"
	case "darwin":
		return "libonnxruntime*.dylib"
	}
	return "libonnxruntime.so*"
}

// FindFiles looks for the files by the names that their makers give them. They
// may lie up to two folders below dir, as in an archive that was unpacked there.
func FindFiles(dir string) Files {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute // Windows loads a library's neighbours only by an absolute path.
	}
	return Files{
		Dir:        dir,
		Runtime:    findFile(dir, RuntimePattern()),
		Detector:   findFile(dir, detectorPattern),
		Recognizer: findFile(dir, recognizerPattern),
		Keys:       cmp.Or(findFile(dir, "*keys*.txt"), findFile(dir, "*dict*.txt")),
	}
}

func findFile(dir, pattern string) string {
	for _, folders := range []string{"", "*/", "*/*/"} {
		names, _ := fs.Glob(os.DirFS(dir), folders+pattern) // Only a malformed pattern is an error.
		for _, name := range names {
			path := filepath.Join(dir, name)
			hidden := strings.HasPrefix(filepath.Base(path), ".") // macOS leaves such twins in archives.
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && !hidden {
				return path
			}
		}
	}
	return ""
}

// Missing returns the name patterns of the files that are needed and not there.
func (f Files) Missing() []string {
	var missing []string
	if f.Runtime == "" {
		missing = append(missing, RuntimePattern())
	}
	if f.Detector == "" {
		missing = append(missing, detectorPattern)
	}
	if f.Recognizer == "" {
		missing = append(missing, recognizerPattern)
	}
	return missing
}

// Check returns an error that names the files that are missing, if any are.
func (f Files) Check() error {
	if missing := f.Missing(); len(missing) > 0 {
		return say.Errorf(`%s has no %s: run "phoneagent setup", or set %s to a folder that has them`,
			f.Dir, strings.Join(missing, ", "), DirVariable)
	}
	return nil
}

// FindProgram returns the path of [Program]: beside the running program, on
// PATH, or in [Dir].
func FindProgram() (string, error) {
	places := []string{Program, filepath.Join(Dir(), Program)}
	if self, err := os.Executable(); err == nil {
		places = append([]string{filepath.Join(filepath.Dir(self), Program)}, places...)
	}
	for _, place := range places {
		if path, err := exec.LookPath(place); err == nil {
			return path, nil
		}
	}
	return "", say.Errorf("%s is neither beside this program nor on PATH: "+
		`copy it from the release's archive, or run "go install ./cmd/%[1]s" in the source`, Program)
}
