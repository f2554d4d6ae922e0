package journal

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

// format is the version of the files that this package writes.
const format = 1

// ErrNewerFormat means that a later version of this package wrote the run.
var ErrNewerFormat = say.Errorf("it was written by a newer phoneagent")

// Entry is a record as the journal holds it. Its Image is nil: see [Run.Image].
type Entry struct {
	Seq int `json:"seq"` // Counts from 1, and is the line's number.
	phone.Record
	Frame *Frame `json:"frame,omitempty"`
	Hash  string `json:"hash,omitempty"`

	mended *mended
}

// mended is what a crash had left unfinished when a run was resumed.
type mended struct {
	TornLine  string `json:"torn_line,omitempty"`  // The file that keeps the half-written line.
	LostFrame string `json:"lost_frame,omitempty"` // A frame that never reached the disk.
}

// line is an Entry in JSON. The hash is its last member, and is the SHA-256 of
// every byte before that member, so nothing has to be encoded again to check it.
type line struct {
	Format int `json:"format"`
	Entry
	Mended *mended `json:"mended,omitempty"`
	Prev   string  `json:"prev"`
}

const hashMember = `,"hash":"`

func sum(data []byte) string {
	s := sha256.Sum256(data)
	return hex.EncodeToString(s[:])
}

// encode returns e as a line, with its newline, that follows the hash prev.
func encode(e Entry, prev string) (text []byte, hash string, err error) {
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(line{Format: format, Entry: e, Mended: e.mended, Prev: prev}); err != nil {
		return nil, "", err
	}
	body := bytes.TrimSuffix(b.Bytes(), []byte("}\n"))
	hash = sum(body)
	return append(body, hashMember+hash+"\"}\n"...), hash, nil
}

// decode reads a line, whether or not its hash is right.
func decode(text []byte) (line, error) {
	var l line
	err := json.Unmarshal(text, &l)
	if err != nil { // A later format may fail to decode, and still say what it is.
		var version struct{ Format int }
		_ = json.Unmarshal(text, &version)
		l.Format = version.Format
	}
	switch {
	case l.Format > format:
		return l, say.Errorf("%w (format %d; this one reads up to %d): upgrade phoneagent",
			ErrNewerFormat, l.Format, format)
	case err != nil:
		return l, err
	case l.Format < 1 || l.Kind == "":
		return l, say.Errorf("it is not a record")
	}
	l.mended = l.Mended
	return l, nil
}

// sealed reports whether text, a line without its newline, has the given hash
// and ends by saying so.
func sealed(text []byte, hash string) bool {
	body, ok := bytes.CutSuffix(text, []byte(hashMember+hash+`"}`))
	return ok && sum(body) == hash
}
