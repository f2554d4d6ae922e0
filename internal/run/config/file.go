package config

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/yamlfile"
)

// FormatVersion is the newest version of the config file that can be read.
const FormatVersion = 1

// File is the config file: the settings, and the version of their format.
type File struct {
	Version  int `yaml:"version,omitempty"`
	Settings `yaml:",inline"`
}

// read lays the config file over s. Only a file that the user named has to exist.
func (s *Settings) read(named string) error {
	s.File = cmp.Or(named, s.File)
	data, err := yamlfile.ReadFile(s.File)
	if named == "" && errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return say.Errorf("reading the config: %w", err)
	}
	parsed, err := yamlfile.Parse(s.File, data)
	if err != nil {
		return err
	}
	file := File{Settings: *s}
	if err := parsed.Decode(&file); err != nil {
		return err
	}
	if file.Version > FormatVersion {
		return parsed.Errorf("version", "version %d is for a newer phoneagent: upgrade it", file.Version)
	}
	if key, err := file.check(); err != nil {
		return parsed.Errorf(key, "%s: %w", key, err)
	}
	if file.Guard.Model == "" && file.Guard != (Guard{}) {
		return parsed.Errorf("guard", "guard has no model, so nothing would be checked: add model, or remove guard")
	}
	*s = file.Settings
	for _, path := range s.paths() {
		*path = relativeTo(filepath.Dir(s.File), *path)
	}
	if path, inFile := strings.CutPrefix(s.Instructions, "@"); inFile {
		s.Instructions = "@" + relativeTo(filepath.Dir(s.File), path)
	}
	return nil
}

// paths returns the settings that name a file or a folder.
func (s *Settings) paths() []*string {
	paths := []*string{&s.SystemPrompt, &s.Policy, &s.Runs.Dir, &s.Console.TLSCert, &s.Console.TLSKey}
	for i := range s.Schedules {
		paths = append(paths, &s.Schedules[i].Flow)
	}
	return paths
}

// relativeTo reads a path as the writer of a file in dir meant it.
func relativeTo(dir, path string) string {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/"); ok {
		return filepath.Join(xdg.Home, rest)
	}
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}
