package android

import (
	"maps"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

// Android's key codes.
const (
	keyNothing       = 0 // Counts as activity, and does nothing else.
	keyA             = 29
	keyEnter         = 66
	keyDelete        = 67
	keyForwardDelete = 112
	keyCtrl          = 113
	keyEnd           = 123
	keyWake          = 224
)

var keyCodes = map[string]int{
	"home": 3, "back": 4, "menu": 82, "search": 84, "power": 26,
	"recents": 187, "recent": 187, "app_switch": 187,
	"enter": keyEnter, "tab": 61, "space": 62, "escape": 111, "esc": 111,
	"delete": keyDelete, "del": keyDelete, "backspace": keyDelete, "forward_del": keyForwardDelete,
	"up": 19, "down": 20, "left": 21, "right": 22,
	"dpad_up": 19, "dpad_down": 20, "dpad_left": 21, "dpad_right": 22, "dpad_center": 23,
	"page_up": 92, "page_down": 93, "move_home": 122, "move_end": keyEnd,
	"volume_up": 24, "volume_down": 25, "volume_mute": 164,
	"media_play_pause": 85, "media_next": 87, "media_previous": 88,
}

// CheckKey returns an error that lists the keys, unless name is one that can be pressed.
func (*Device) CheckKey(name string) error {
	_, err := keyCode(name)
	return err
}

func keyCode(name string) (int, error) {
	code, ok := keyCodes[strings.TrimPrefix(strings.ToLower(name), "keycode_")]
	if !ok {
		known := strings.Join(slices.Sorted(maps.Keys(keyCodes)), ", ")
		return 0, say.Errorf("there is no key called %q: use one of %s", text.Clip(name, 40), known)
	}
	return code, nil
}
