package console

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"reflect"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

var errNotOneObject = say.Errorf("send exactly one object")

// decode reads a body strictly, so that a misspelt field is not taken for an
// answer that leaves it out.
func decode[T any](w http.ResponseWriter, r *http.Request) (T, error) {
	var zero T
	var v *T
	dec := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBody))
	dec.DisallowUnknownFields()
	err := dec.Decode(&v)
	if err == nil {
		if _, end := dec.Token(); v == nil || !errors.Is(end, io.EOF) {
			err = errors.Join(errNotOneObject, end)
		}
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return zero, errTooLarge
	}
	if err != nil {
		return zero, refuse(http.StatusBadRequest, "the body is not the JSON object that this route takes: %v",
			withCure(err, fieldsOf[T]()))
	}
	// The read deadline would otherwise end a request that waits for a phone.
	_ = http.NewResponseController(w).SetReadDeadline(time.Time{})
	return *v, nil
}

// withCure rewords an error of package json, which speaks of Go's types and gives no cure.
func withCure(err error, fields string) error {
	name, unknown := strings.CutPrefix(err.Error(), "json: unknown field ") // This error has no type.
	mistyped, isMistyped := errors.AsType[*json.UnmarshalTypeError](err)
	syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
	switch {
	case errors.Is(err, errNotOneObject), errors.Is(err, io.EOF), isMistyped && mistyped.Field == "":
		return say.Errorf("%w, with fields from: %s", errNotOneObject, fields)
	case unknown:
		return say.Errorf("there is no field %s: choose from %s", text.Clip(name, 80), fields)
	case isMistyped:
		return say.Errorf("the field %s cannot hold a JSON %s: docs/console.md says what it takes",
			text.Clip(mistyped.Field, 80), mistyped.Value)
	case isSyntax:
		return say.Errorf("it stops being JSON at byte %d: check its quotes and commas", syntax.Offset)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return say.Errorf("it ends too soon: close each quote and bracket")
	}
	return err
}

// fieldsOf lists the names that a struct's fields have in JSON.
func fieldsOf[T any]() string {
	var names []string
	for _, field := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		names = append(names, name)
	}
	return strings.Join(names, ", ")
}
