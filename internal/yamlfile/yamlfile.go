// Package yamlfile reads the YAML files that people write: strictly, so that a
// typing mistake is never ignored, and with the line and column in each error.
//
// A struct field's key comes from its yaml tag, or else its json tag. The tag
// option "inline", like embedding, merges a struct's keys into its parent's,
// and "short" names the field that a lone scalar in place of the mapping sets.
// A scalar goes into a string as it was written, so 007 and 1.10 keep their
// zeros, and one item stands for a list of one. Durations are written as "5s",
// and an [encoding.TextUnmarshaler] gets the scalar. Anchors, aliases and
// merge keys work, within a bound on how far they may expand.
package yamlfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

// MaxSize is the size in bytes of the largest file that is read.
const MaxSize = 1 << 20

// Error is a fault at a place in a file. Line and Column count from 1.
type Error struct {
	File         string
	Line, Column int
	Err          error
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d:%d: %v", e.File, e.Line, e.Column, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// File is a parsed file, which still knows where each value was written.
type File struct {
	name string
	root *node
}

// Decode parses data and stores it in what v points to. Name is for errors.
func Decode(name string, data []byte, v any) error {
	f, err := Parse(name, data)
	if err != nil {
		return err
	}
	return f.Decode(v)
}

// ReadFile returns a file's bytes, but no more than [Parse] needs in order to
// see that there are too many.
func ReadFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, MaxSize+1))
}

// Parse reads one YAML document in UTF-8, or in UTF-16 with a byte order mark.
func Parse(name string, data []byte) (*File, error) {
	if len(data) > MaxSize {
		return nil, say.Errorf("%s: the file is over the limit of 1 MiB: shorten or split it", name)
	}
	f := &File{name: name}
	text, err := f.text(data)
	if err != nil {
		return nil, err
	}
	body, err := f.document(text)
	if err != nil {
		return nil, err
	}
	b := builder{file: f, anchors: map[string]*node{}}
	if f.root, err = b.build(body); err != nil {
		return nil, err
	}
	return f, nil
}

// Decode stores the file in what v points to. What the file leaves out, or
// leaves empty, keeps the value that it had.
func (f *File) Decode(v any) error {
	return f.decode(f.root, reflect.ValueOf(v).Elem(), say.Phrase("the file"))
}

// Errorf returns an [*Error] at the value that path names, such as
// "rules[2].verdict", or at the nearest value around it that the file has.
func (f *File) Errorf(path string, format say.Phrase, args ...any) error {
	return f.errorAt(f.root.find(path).place, format, args...)
}

// Line returns the line on which the value that path names begins.
func (f *File) Line(path string) int { return f.root.find(path).line }

// Blank reports whether the mapping that path names has key, with no value, an
// empty list or only spaces. Decoding cannot tell that from a key left out.
func (f *File) Blank(path, key string) bool {
	parent := f.root.find(path)
	i := parent.index(key)
	if i < 0 {
		return false
	}
	value := parent.items[i]
	return len(value.items) == 0 && strings.TrimSpace(value.text) == ""
}

func (f *File) errorAt(p place, format say.Phrase, args ...any) error {
	return &Error{File: f.name, Line: max(p.line, 1), Column: max(p.column, 1), Err: say.Errorf(format, args...)}
}

func (f *File) text(data []byte) (string, error) {
	decoded := text.Decode(data)
	if i := strings.IndexAny(decoded, "\x00\ufffd"); i >= 0 {
		line := decoded[strings.LastIndexByte(decoded[:i], '\n')+1 : i]
		at := place{strings.Count(decoded[:i], "\n") + 1, utf8.RuneCountInString(line) + 1}
		return "", f.errorAt(at, "this is not UTF-8 text: save the file as UTF-8")
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(decoded), nil
}

func (f *File) document(text string) (body ast.Node, err error) {
	// The parser indexes past its tokens on some unfinished documents.
	defer func() {
		if recover() != nil {
			err = f.errorAt(place{}, "this is not valid YAML")
		}
	}()
	tokens := lexer.Tokenize(text + "\n") // Without it, a last word that begins with ! is dropped.
	if t := tooDeep(tokens); t != nil {
		return nil, f.errorAt(placeOf(t), "values are nested more than %d deep", maxDepth)
	}
	if t := tooMany(tokens); t != nil {
		return nil, f.errorAt(placeOf(t), "the file has too many values: split it")
	}
	if t := tooWide(tokens); t != nil {
		return nil, f.errorAt(placeOf(t), "there are more than %d keys side by side: remove some", maxKeys)
	}
	for _, t := range tokens {
		isTag := t.Type == token.TagType && !strings.HasPrefix(t.Value, "!!")
		isPlaceholder := t.Type == token.MappingStartType && t.NextType() == token.MappingStartType
		if isTag || isPlaceholder {
			return nil, f.errorAt(placeOf(t), "a value that begins with ! or {{ must be in quotes")
		}
		if cutsNumber(t) {
			return nil, f.errorAt(placeOf(t.Prev),
				"YAML drops the # and what follows it: "+
					"put the value in quotes, or if that is a comment, a space after the #")
		}
	}
	parsed, err := parser.Parse(tokens, 0)
	if syntax, ok := errors.AsType[yaml.Error](err); ok {
		at := placeOf(syntax.GetToken())
		why := explain(syntax.GetMessage())
		if cure := lookalike(text, at.line); cure != "" {
			why = cure
		}
		return nil, f.errorAt(at, "this is not valid YAML: %s", why)
	} else if err != nil {
		return nil, f.errorAt(place{}, "this is not valid YAML: %w", err)
	}
	for _, doc := range parsed.Docs {
		if doc.Body == nil || doc.Body.Type() == ast.DirectiveType {
			continue
		}
		if body != nil {
			return nil, f.errorAt(placeOf(doc.Body.GetToken()), "a second document begins here: "+
				"remove the --- above it")
		}
		body = doc.Body
	}
	return body, nil
}

// parserMessages are the commonest of the parser's own.
var parserMessages = []say.Phrase{
	"mapping value is not allowed in this context", "value is not allowed in this context",
	"value is not allowed in this context. map key-value is pre-defined",
	"block sequence entries are not allowed in this context", "non-map value is specified", "unexpected key name",
	"could not find end character of double-quoted text", "could not find end character of single-quoted text",
	"sequence end token ']' not found", "could not find flow mapping end token '}'", "could not find flow map content",
	"',' or ']' must be specified", "',' or '}' must be specified",
}

// explain makes the parser's message translatable, and adds a cure to the one for "text: Balance: 12".
func explain(message string) say.Sayer {
	var said say.Sayer = say.Verbatim(message)
	if slices.Contains(parserMessages, say.Phrase(message)) {
		said = say.Phrase(message)
	}
	if strings.Contains(message, "mapping value is not allowed") {
		return say.Textf(`%s: check the indentation, and put a value that has ": " in quotes`, said)
	}
	return said
}

// cutsNumber reports whether t is the comment in "pay invoice #12", which would
// quietly change what a task or a check means.
func cutsNumber(t *token.Token) bool {
	if t.Type != token.CommentType || t.PreviousType() != token.StringType {
		return false
	}
	sameLine := placeOf(t.Prev).line == placeOf(t).line
	return sameLine && strings.IndexAny(t.Value, "0123456789") == 0
}

// lookalike returns the cure for a character in a line, or the next, that is easily typed or pasted by mistake.
func lookalike(text string, line int) say.Phrase {
	lines := strings.Split(text, "\n")
	for _, l := range lines[min(max(line-1, 0), len(lines)):min(line+1, len(lines))] {
		key, _, _ := strings.Cut(l, ": ")
		switch {
		case strings.HasPrefix(strings.TrimLeft(l, " "), "\t"):
			return "indent with spaces, not tabs"
		case strings.HasPrefix(l, "```"):
			return "remove the lines of ``` that were copied with it"
		case strings.ContainsAny(key, "\u00a0\u3000"):
			return "there is a no-break or full-width space here: type an ordinary one"
		case strings.Contains(key, "："):
			return `write ": " in place of the full-width colon`
		}
	}
	return ""
}
