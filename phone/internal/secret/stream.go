package secret

import (
	"strings"
	"sync"
	"unicode/utf8"
)

// Stream masks reasoning that arrives in pieces. A value may be cut in
// two, so the stream holds back whatever could still turn into one.
type Stream struct {
	vault *Vault
	emit  func(text string)

	mu      sync.Mutex
	context string // The end of what was emitted, unmasked.
	held    string
}

// Stream returns a stream that passes masked text to emit.
func (v *Vault) Stream(emit func(text string)) *Stream { return &Stream{vault: v, emit: emit} }

// Write takes the next piece.
func (m *Stream) Write(piece string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.held += piece
	const longestWord = 64
	word := strings.LastIndexFunc(m.held, func(r rune) bool { return r <= ' ' || r > '~' })
	if word >= 0 {
		_, size := utf8.DecodeRuneInString(m.held[word:])
		word += size
	}
	if word = max(word, 0); len(m.held)-word > longestWord {
		word = len(m.held)
	}
	m.release(m.vault.safeCut(m.held, word))
}

// Flush emits what was held back.
func (m *Stream) Flush() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.release(len(m.held))
}

func (m *Stream) release(n int) {
	if n == 0 {
		return
	}
	const lookBack = 64
	text := m.held[:n]
	m.held, m.context = m.held[n:], m.context[max(len(m.context)-lookBack, 0):]+text
	m.vault.Suspect(m.context)
	m.emit(m.vault.Mask(text, ForRecord))
}

// safeCut moves cut back until it splits no value in text, whole or begun.
func (v *Vault) safeCut(text string, cut int) int {
	v.mu.Lock()
	defer v.mu.Unlock()
	for moved := true; moved; {
		moved = false
		for _, c := range v.covers {
			for i := range cut {
				if n, whole := c.opens(text[i:]); i+n > cut || n > 0 && !whole {
					cut, moved = i, true
					break
				}
			}
		}
	}
	return cut
}
