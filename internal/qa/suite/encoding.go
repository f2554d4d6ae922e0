package suite

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/internal/yamlfile"
)

// decodeCSV returns the text of a CSV file in the suite's encoding.
func (l *loader) decodeCSV(name string, data []byte) (string, error) {
	if len(data) > yamlfile.MaxSize {
		return "", say.Errorf("%s: the file is over the limit of 1 MiB: split it", name)
	}
	enc := l.encoding
	if enc == nil {
		enc = l.guessEncoding(name, data)
	}
	decoded := text.DecodeAs(data, enc)
	if i := strings.IndexAny(decoded, "\x00\ufffd"); i >= 0 {
		return "", say.Errorf(
			`%s:%d: this is not %s text: save the file as "CSV UTF-8", or set the suite's "encoding:"`,
			name, 1+strings.Count(decoded[:i], "\n"), cmp.Or(l.file.Encoding, "UTF-8"))
	}
	return decoded, nil
}

// guessEncoding takes a file for GBK if it is not UTF-8, and most of its bytes
// beyond ASCII come in pairs. The guess can be wrong, and is kept only because
// suites without the key "encoding" rely on it.
func (l *loader) guessEncoding(name string, data []byte) encoding.Encoding {
	guess := simplifiedchinese.GB18030
	if utf8.Valid(data) || !mostlyPairs(data) {
		return unicode.UTF8
	}
	overriddenByMark := text.DecodeAs(data, guess) == text.Decode(data)
	if !overriddenByMark {
		l.warn(`%s: the file is not UTF-8, so it is read as GBK, which is a guess: `+
			`add "encoding: gbk" to the suite, or another such as "encoding: windows-1252"`, name)
	}
	return guess
}

func mostlyPairs(data []byte) bool {
	balance := 0
	for i := 0; i+1 < len(data); i++ {
		if data[i] < utf8.RuneSelf {
			continue
		}
		i++
		if data[i] >= utf8.RuneSelf {
			balance++
		} else {
			balance--
		}
	}
	return balance > 0
}
