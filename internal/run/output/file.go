package output

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/answer"
	"github.com/phoneagent/phoneagent/internal/atomicfile"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

// File is the path that --output names. Its extension decides the format.
type File string

func (f File) extension() string { return strings.ToLower(filepath.Ext(string(f))) }

// IsJSON reports whether the file holds JSON.
func (f File) IsJSON() bool { return f.extension() == ".json" }

// Check finds out before a run whether the file can be written, and is none of the run's inputs.
func (f File) Check(inputs ...string) error {
	if slices.Contains([]string{".xlsx", ".xls", ".ods", ".numbers"}, f.extension()) {
		return say.Errorf("%s cannot be written in that format: name a .csv file, which a spreadsheet opens", f)
	}
	if info, err := os.Stat(string(f)); err == nil {
		for _, input := range inputs {
			if other, err := os.Stat(input); err == nil && os.SameFile(info, other) {
				return say.Errorf("%s is read by this run, and would be lost: name another file", f)
			}
		}
		if info.IsDir() {
			return say.Errorf("%s is a folder: name a file", f)
		}
		if !info.Mode().IsRegular() {
			return nil
		}
	}
	probe, err := os.CreateTemp(filepath.Dir(string(f)), ".phoneagent-*")
	if err != nil {
		return say.Errorf("%s cannot be written (%w): name a folder that you can write to", f, errors.Unwrap(err))
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// Write replaces the file with one run's answer.
func (f File) Write(data json.RawMessage) error {
	whole := answer.Value{JSON: data}
	isProse := whole.IsString() && f.extension() != ".csv"
	switch {
	case f.IsJSON():
		return f.replace(func(w *bufio.Writer) error { return writeIndented(w, data) })
	case isProse:
		return f.replace(func(w *bufio.Writer) error {
			_, err := w.WriteString(text.Clean(whole.Text()) + "\n")
			return err
		})
	}
	columns, rows := Table(data)
	return f.WriteTable(columns, func(yield func(Row, error) bool) {
		for _, row := range rows {
			if !yield(row, nil) {
				return
			}
		}
	})
}

// WriteTable replaces the file with a table, of which it holds one row at a time.
// After an error the file is as it was.
func (f File) WriteTable(columns []string, rows iter.Seq2[Row, error]) error {
	write := writeText
	switch f.extension() {
	case ".json":
		write = writeJSON
	case ".csv":
		write = writeCSV
	case ".md", ".markdown":
		write = writeMarkdown
	}
	return f.replace(func(w *bufio.Writer) (err error) {
		write(w, columns, func(yield func(Row) bool) {
			for row, rowErr := range rows {
				err = rowErr
				if err != nil || !yield(row) {
					return
				}
			}
		})
		return err
	})
}

// replace has write fill a buffer, which keeps the first error of the disk for its Flush.
func (f File) replace(write func(*bufio.Writer) error) error {
	return atomicfile.Write(string(f), func(w io.Writer) error {
		buffered := bufio.NewWriter(w)
		return errors.Join(write(buffered), buffered.Flush())
	})
}

func writeIndented(w io.Writer, data []byte) error {
	var indented bytes.Buffer
	err := json.Indent(&indented, data, "", "  ")
	fmt.Fprintln(w, indented.String())
	return err
}
