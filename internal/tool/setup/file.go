package setup

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/phoneagent/phoneagent/internal/atomicfile"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/yamlfile"
)

// readStored returns what the config file itself says, with no defaults. It
// refuses a file that could not be edited, before anyone has typed an answer.
func readStored(path string) (config.Settings, error) {
	data, err := readFile(path)
	if err != nil {
		return config.Settings{}, err
	}
	if _, err := edit(path, data, []entry{{"model", "a trial"}}); err != nil {
		return config.Settings{}, err
	}
	var file config.File
	if err = yamlfile.Decode(path, data, &file); err == nil && file.Lang != "" {
		file.Lang, err = say.ParseLang(string(file.Lang))
	}
	return file.Settings, err
}

// readFile takes a missing file for an empty one.
func readFile(path string) ([]byte, error) {
	data, err := yamlfile.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// update makes the changes in the file as it is now, wholly or not at all, and
// leaves it readable by its owner alone. A link is followed, and stays a link.
func update(path string, changes []entry) error {
	data, err := readFile(path)
	if err != nil {
		return err
	}
	text, err := edit(path, data, changes)
	if err != nil {
		return err
	}
	return savePrivately(path, text)
}

// savePrivately is not [atomicfile.Save], which would keep a mode that lets
// others read the key.
func savePrivately(path, text string) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return say.Errorf("%s is not an ordinary file: name another with --config", path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}
