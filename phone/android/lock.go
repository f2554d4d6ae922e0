package android

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/phoneagent/phoneagent/internal/say"
)

// lock keeps other runs off one phone. The system drops it if the process dies.
type lock struct {
	file *flock.Flock
	base string // The path of this phone's files, without an extension.
}

func acquire(dir, server, identity, id, holder string) (*lock, error) {
	dir = filepath.Join(dir, "phones")
	sum := sha256.Sum256([]byte(server + "\n" + identity))
	l := &lock{base: filepath.Join(dir, fmt.Sprintf("%x", sum[:12]))}
	l.file = flock.New(l.base + ".lock")
	err := os.MkdirAll(dir, 0o700)
	locked := false
	if err == nil {
		locked, err = l.file.TryLock()
	}
	if err != nil {
		return nil, say.Errorf("locking phone %s: %w: make %s writable", id, err, dir)
	}
	if !locked {
		return nil, say.Errorf("phone %s is in use by %s: wait for it to end, stop it, or choose another phone",
			id, l.holder())
	}
	fields := []string{filepath.Base(os.Args[0]), strconv.Itoa(os.Getpid()), time.Now().Format(time.DateTime), holder}
	self := strings.Join(fields, "\t")
	_ = os.WriteFile(l.holderFile(), []byte(self), 0o600) // Without it, only a message is poorer.
	return l, nil
}

// holderFile has the holder's program, pid, start and purpose, with tabs between.
// It is apart from the lock because Windows lets nobody read a locked file.
func (l *lock) holderFile() string { return l.base + ".holder" }

// keyboardFile exists while the phone is owed its own keyboard.
func (l *lock) keyboardFile() string { return l.base + ".keyboard.json" }

func (l *lock) holder() say.Sayer {
	content, _ := os.ReadFile(l.holderFile())
	if len(content) == 0 {
		return say.Phrase("another run")
	}
	fields := strings.SplitN(string(content), "\t", 4)
	if len(fields) < 4 { // An earlier release writes a sentence.
		return say.Verbatim(content)
	}
	program, pid, since, purpose := fields[0], fields[1], fields[2], fields[3]
	if purpose == "" {
		return say.Textf("%s (pid %s, since %s)", program, pid, since)
	}
	return say.Textf("%s (pid %s, since %s), for %s", program, pid, since, purpose)
}

func (l *lock) release() error {
	_ = os.Remove(l.holderFile())
	return l.file.Unlock()
}
