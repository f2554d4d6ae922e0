package text

// Tone is what the colour of a text means.
type Tone int

// The tones.
const (
	Plain Tone = iota
	Good
	Warn
	Bad
	Faint
)

// Layout fits text to the width and the colours of the stream that it is for.
type Layout interface {
	// Paint colours text, if the stream takes colour.
	Paint(tone Tone, text string) string
	// Hang wraps text, with first before its first line and rest before the others.
	Hang(first, rest string, tone Tone, text string) string
}
