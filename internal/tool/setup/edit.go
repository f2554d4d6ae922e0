package setup

import (
	"reflect"
	"strconv"
	"unicode/utf8"

	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/yamlfile"
)

// entry is a key at the top of the config file, and its text.
type entry struct{ key, value string }

func (e entry) String() string { return e.key + ": " + strconv.Quote(e.value) }

// edit returns a config file with the changes in it, and all else as it was. An
// edit counts only if it reads back as the settings that were meant.
func edit(name string, data []byte, changes []entry) (string, error) {
	var want, got config.File
	if err := yamlfile.Decode(name, data, &want); err != nil {
		return "", err
	}
	draft := yamlfile.NewDraft(data)
	if draft.Empty() {
		want.Version = config.FormatVersion
		draft = draft.Set("version", strconv.Itoa(config.FormatVersion))
	}
	for _, e := range changes {
		if !utf8.ValidString(e.value) { // YAML would read its escapes as other characters.
			return "", say.Errorf("the value for %s is not UTF-8 text", e.key)
		}
		draft = draft.Set(e.key, strconv.Quote(e.value))
		if err := yamlfile.Decode(name, []byte(e.String()), &want); err != nil {
			return "", err
		}
	}
	if yamlfile.Decode(name, draft.Bytes(), &got) != nil || !reflect.DeepEqual(got, want) {
		return "", say.Errorf(
			"%s cannot be edited safely, and is unchanged: write it with one key a line, or set it up by hand", name)
	}
	return string(draft.Bytes()), nil
}
