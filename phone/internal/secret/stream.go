package secret

import (
	"strings"
	"sync"
	"unicode/utf8"
)

const (
	// longestWord is how many bytes of an unfinished word a stream holds back.
	longestWord = 64
	// lookBack is how many emitted bytes a stream keeps, since the words that
	// announce a code come before it.
	lookBack = 64
)

// Stream masks a model's reasoning as it arrives in pieces. A value may be cut
// in two, so the stream holds back whatever could still turn into one.
type Stream struct {
	vault *Vault
	emit  func(text string)

	mu      sync.Mutex
	emitted string // The end of what was emitted, unmasked.
	held    string
}

// Stream returns a stream that passes masked text to emit.
func (v *Vault) Stream(emit func(text string)) *Stream { return &Stream{vault: v, emit: emit} }

// Write takes the next piece.
func (s *Stream) Write(piece string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.held += piece
	cut := len(s.held)
	for {
		earlier := s.vault.safeCut(s.held, lastWordStart(s.held[:cut]))
		if earlier == cut {
			break
		}
		cut = earlier
	}
	s.release(cut)
}

// Flush emits what was held back.
func (s *Stream) Flush() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.release(len(s.held))
}

// lastWordStart returns where the ASCII word at the end of text begins, or the
// length of text if that word is too long to be a code.
func lastWordStart(text string) int {
	start := len(strings.TrimRightFunc(text, func(r rune) bool { return r > ' ' && r < utf8.RuneSelf }))
	if len(text)-start > longestWord {
		return len(text)
	}
	return start
}

func (s *Stream) release(n int) {
	if n == 0 {
		return
	}
	text := s.held[:n]
	s.held = s.held[n:]
	s.emitted = s.emitted[max(len(s.emitted)-lookBack, 0):] + text
	s.vault.Suspect(s.emitted)
	s.emit(s.vault.Mask(text, ForRecord))
}

// safeCut moves cut back until it splits no value in text, whole or begun.
func (v *Vault) safeCut(text string, cut int) int {
	v.mu.Lock()
	defer v.mu.Unlock()
	for i := cut - 1; i >= 0; i-- {
		for _, c := range v.covers {
			n, whole := c.opens(text[i:])
			begun := n > 0 && !whole
			if begun || i+n > cut {
				cut = i
			}
		}
	}
	return cut
}
