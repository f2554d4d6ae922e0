package answer

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"
)

// Value is a part of the data. Unlike a Go map, it keeps the order of an
// object's keys, and numbers as they were written.
type Value struct {
	Key  string // Its name in an object, or its index in a list.
	Path string // Its place in the data, as a JSON Pointer such as /0/price.
	JSON json.RawMessage
}

// IsList reports whether v is a JSON array.
func (v Value) IsList() bool { return bytes.HasPrefix(v.JSON, []byte("[")) }

// IsObject reports whether v is a JSON object.
func (v Value) IsObject() bool { return bytes.HasPrefix(v.JSON, []byte("{")) }

// IsString reports whether v is a JSON string.
func (v Value) IsString() bool { return bytes.HasPrefix(v.JSON, []byte(`"`)) }

// IsNumber reports whether v is a JSON number.
func (v Value) IsNumber() bool {
	return len(v.JSON) > 0 && strings.IndexByte("-0123456789", v.JSON[0]) >= 0
}

// Text returns a string without its quotes, nothing for null, and otherwise the JSON.
func (v Value) Text() string {
	var s string
	if json.Unmarshal(v.JSON, &s) == nil {
		return s
	}
	return string(v.JSON)
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// Parts returns the items of a list, or the members of an object.
func (v Value) Parts() (parts []Value) {
	if !v.IsList() && !v.IsObject() {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(v.JSON))
	_, _ = decoder.Token() // The opening bracket.
	for decoder.More() {
		part := Value{Key: strconv.Itoa(len(parts))}
		if v.IsObject() {
			key, _ := decoder.Token()
			part.Key, _ = key.(string)
		}
		if decoder.Decode(&part.JSON) != nil {
			break
		}
		part.Path = v.Path + "/" + pointerEscapes.Replace(part.Key)
		parts = append(parts, part)
	}
	return parts
}

// Quote returns s as a JSON string.
func Quote(s string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // Any string can be encoded.
	return strings.TrimSpace(quoted.String())
}

// Map returns the JSON with f applied to each string and number. One that f changes becomes a string.
func (v Value) Map(f func(string) string) json.RawMessage {
	var parts []string
	for _, part := range v.Parts() {
		mapped := string(part.Map(f))
		if v.IsObject() {
			mapped = Quote(part.Key) + ":" + mapped
		}
		parts = append(parts, mapped)
	}
	switch {
	case v.IsList():
		return json.RawMessage("[" + strings.Join(parts, ",") + "]")
	case v.IsObject():
		return json.RawMessage("{" + strings.Join(parts, ",") + "}")
	case checkable(v) && f(v.Text()) != v.Text():
		return json.RawMessage(Quote(f(v.Text())))
	}
	return v.JSON
}
