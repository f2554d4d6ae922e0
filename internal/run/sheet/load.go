package sheet

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

const (
	maxFile   = 16 << 20
	maxErrors = 10 // How many of a file's mistakes are reported at once.

	// How an xlsx file begins, and how an xls file or an xlsx file with a password does.
	zipMagic      = "PK\x03\x04"
	compoundMagic = "\xd0\xcf\x11\xe0"
)

// Load reads the file that --rows names. A CSV file is Unicode, unless encoding names another.
func Load(path, encoding string, want Columns) ([]Row, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	var rows []Row
	var errs []error
	if bytes.HasPrefix(data, []byte(zipMagic)) || bytes.HasPrefix(data, []byte(compoundMagic)) {
		rows, errs = readWorkbook(path, data, want)
	} else {
		decoded, err := decode(path, data, encoding)
		if err != nil {
			return nil, err
		}
		rows, errs = ReadCSV(path, decoded, want)
	}
	for i, row := range rows {
		if err := row.doubt(want.Names, i == len(rows)-1); err != nil {
			errs = append(errs, fmt.Errorf("%s:%d: %w", path, row.Line, err))
		}
	}
	if more := len(errs) - maxErrors; more > 0 {
		errs = append(errs[:maxErrors], say.Errorf("%s: and %d more", path, more))
	}
	if errs != nil {
		return nil, errors.Join(errs...)
	}
	return rows, nil
}

func readFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxFile+1))
	if len(data) > maxFile {
		return nil, say.Errorf("%s is over the limit of 16 MiB: split it", path)
	}
	return data, err
}

func decode(path string, data []byte, name string) (string, error) {
	name = cmp.Or(name, "UTF-8")
	encoding, err := htmlindex.Get(name)
	if err != nil {
		return "", say.Errorf("--encoding %q is unknown: write one such as gbk or windows-1252", name)
	}
	decoded := text.DecodeAs(data, encoding)
	if i := strings.IndexAny(decoded, "\x00\ufffd"); i >= 0 {
		return "", say.Errorf(`%s:%d: this is not %s text: save the file as "CSV UTF-8", `+
			"or name its encoding, as in --encoding gbk or --encoding windows-1252",
			path, 1+strings.Count(decoded[:i], "\n"), name)
	}
	return decoded, nil
}

var (
	// What a spreadsheet shows in place of a value.
	formulaError = regexp.MustCompile(`^(#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!)|#{3,})$`)
	// A rule or a code fence, as comes with a table that was pasted from a chat.
	decoration = regexp.MustCompile("^[-=:_`]{3,}$")
)

// doubt returns why the row may not be what its author meant, or nil.
func (r Row) doubt(names []string, last bool) error {
	if r.alone {
		return say.Errorf("the line has one cell, like a note: remove it, " +
			"or if it is a row, put it straight under the last one and end it with the separator")
	}
	for i, value := range r.Values {
		switch {
		case formulaError.MatchString(value):
			return say.Errorf("%s is %s, which is a spreadsheet's error: enter the value", names[i], value)
		case decoration.MatchString(value), last && total.MatchString(value):
			return say.Errorf("%s is %s, so the line does not look like a row: remove it", names[i], value)
		case strings.Contains(value, "{{"):
			return say.Errorf("%s holds {{, and only the task may name a column or a secret: remove it", names[i])
		}
	}
	return nil
}
