package yamlfile

import "github.com/goccy/go-yaml/token"

const (
	maxDepth = 100
	maxKeys  = 1000
	// A 1 MiB file of ordinary lines has about half as many tokens.
	maxTokens = 250_000
	// For each key or item with no value, the parser moves all later tokens.
	maxBlanks = 5000
)

// tooDeep finds runaway nesting before the parser, whose cost grows with the
// square of the depth.
func tooDeep(tokens token.Tokens) *token.Token {
	brackets, dashes := 0, 0
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets--
		case token.SequenceEntryType:
			dashes++
		default:
			dashes = 0
		}
		if brackets+dashes > maxDepth {
			return t
		}
	}
	return nil
}

// tooWide finds a runaway mapping before the parser, whose cost also grows with
// the square of the number of keys that are written one under another.
func tooWide(tokens token.Tokens) *token.Token {
	type block struct{ column, keys int }
	var open []block
	line, column, brackets := 0, 0, 0 // Column is where the line's key would begin.
	for _, t := range tokens {
		if at := placeOf(t); brackets == 0 && t.Type != token.CommentType &&
			(at.line != line || t.PreviousType() == token.SequenceEntryType) {
			line, column = at.line, at.column
			for len(open) > 0 && open[len(open)-1].column > column {
				open = open[:len(open)-1]
			}
		}
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets--
		case token.MappingValueType, token.MappingKeyType:
			if brackets > 0 {
				continue
			}
			if len(open) == 0 || open[len(open)-1].column < column {
				open = append(open, block{column: column})
			}
			innermost := &open[len(open)-1]
			innermost.keys++
			if innermost.keys > maxKeys {
				return t
			}
		}
	}
	return nil
}

// tooMany returns the token at which there are more values, or more that are
// left blank, than the parser can read quickly.
func tooMany(tokens token.Tokens) *token.Token {
	blanks := 0
	for i, t := range tokens {
		if isBlank(t) {
			blanks++
		}
		if i >= maxTokens || blanks > maxBlanks {
			return t
		}
	}
	return nil
}

// isBlank reports whether t is a colon or a dash that no value follows.
func isBlank(t *token.Token) bool {
	opener := t
	switch {
	case t.Next == nil:
		return false
	case t.Type == token.MappingValueType && t.Prev != nil:
		opener = t.Prev
	case t.Type != token.SequenceEntryType:
		return false
	}
	next := t.Next.Position
	endsInBraces := t.Next.Type == token.CollectEntryType || t.Next.Type == token.MappingEndType
	notIndented := next.Line > t.Position.Line && next.Column <= opener.Position.Column
	return endsInBraces || notIndented
}
