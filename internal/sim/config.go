package sim

import (
	"image"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/internal/sim/stock"
	"github.com/phoneagent/phoneagent/prompts"
)

// Config describes a phone. Package phonetest documents the fields, and fills
// in what is left out.
type Config struct {
	Serial  string
	Lang    prompts.Lang
	Size    image.Point
	Android int
	Quirks  []string
	Locked  bool // It starts on the lock screen.
	Bank    stock.BankOptions
}

// Latency is how slow a phone is.
type Latency struct {
	Command        time.Duration
	Capture        time.Duration
	Input          time.Duration
	Dump           time.Duration
	Tree           time.Duration
	Lag            time.Duration
	Transition     time.Duration
	BytesPerSecond int
}

// The ways in which a phone can differ from the usual.
const (
	Caret            = "caret"
	Clock            = "clock"
	Foldable         = "foldable"
	Landscape        = "landscape"
	Resized          = "resized"
	Banner           = "banner"
	RGBX             = "rgbx"
	RGB888           = "rgb888"
	RGB565           = "rgb565"
	BGRA             = "bgra"
	NotUTF8          = "not-utf8"
	StaleANR         = "stale-anr"
	HexFlags         = "hex-flags"
	RefusesSecure    = "refuses-secure"
	CapturesSecure   = "captures-secure"
	FewTools         = "few-tools"
	NoTree           = "no-tree"
	WorkProfile      = "work-profile"
	ClonedApp        = "cloned-app"
	Xiaomi           = "xiaomi"
	Vivo             = "vivo"
	OPPO             = "oppo"
	NoADBKeyboard    = "no-adb-keyboard"
	DisabledKeyboard = "disabled-keyboard"
	SlowKeyboard     = "slow-keyboard"
	OldKeyboard      = "old-keyboard"
	SecureKeyboard   = "secure-keyboard"
	Samsung          = "samsung"
	Huawei           = "huawei"
	NoKeyCombination = "no-key-combination"
	LeakCanary       = "leak-canary"
	OtherDisplay     = "other-display"
	Crashing         = "crashing"
	BusyDumps        = "busy-dumps"
	Unauthorized     = "unauthorized"
)

func (c Config) has(quirk string) bool { return slices.Contains(c.Quirks, quirk) }

func (c Config) sdk() int {
	const first = 7
	levels := []int{24, 26, 28, 29, 30, 31, 33, 34, 35, 36}
	return levels[min(max(c.Android-first, 0), len(levels)-1)]
}

func (c Config) maker() string {
	switch {
	case c.has(Xiaomi), c.has(SecureKeyboard), c.has(ClonedApp):
		return "Xiaomi"
	case c.has(Vivo):
		return "vivo"
	case c.has(OPPO):
		return "OPPO"
	case c.has(Huawei):
		return "HUAWEI"
	case c.has(HexFlags), c.has(Samsung):
		return "samsung"
	}
	return "phoneagent"
}

func (c Config) missingTools() []string {
	switch {
	case c.has(FewTools):
		return []string{"gzip", "md5sum", "head", "tail"}
	case c.Android < 8:
		return []string{"gzip", "head -c"}
	case c.Android == 8:
		return []string{"head -c"}
	}
	return nil
}

// panel is the size of a capture, which is not that of the screen if a user
// has overridden it.
func (c Config) panel() image.Point {
	if c.has(Resized) {
		return c.Size.Mul(4).Div(3)
	}
	return c.Size
}
