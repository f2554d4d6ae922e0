package call

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/text"
)

var amountAndUnit = text.Pattern(
	`^(.*?)\s*(?:(ms|msecs?|milliseconds?|毫秒)|(s|secs?|seconds?|秒钟?)|(m|mins?|minutes?|分钟?))?$`)

// The longest that a finger may be held in one place, and may take to move.
const (
	MaxPress = time.Minute
	MaxMove  = 10 * time.Second
)

// Duration returns a length of time in English or Chinese. A bare number is
// seconds, and an absent argument one second.
func (a *Args) Duration(names ...string) time.Duration {
	if !a.Has(names...) {
		return time.Second
	}
	return a.duration(names, math.Inf(1))
}

// PressTime returns how long a finger is held, or zero if that is not given. A
// bare number is seconds up to [MaxPress], and milliseconds above that.
func (a *Args) PressTime(names ...string) time.Duration {
	return a.duration(names, MaxPress.Seconds())
}

// MoveTime returns how long a finger takes to move, or zero if that is not
// given. A bare number is seconds up to [MaxMove], and milliseconds above that.
func (a *Args) MoveTime(names ...string) time.Duration {
	return a.duration(names, MaxMove.Seconds())
}

func (a *Args) duration(names []string, mostSeconds float64) time.Duration {
	if !a.Has(names...) {
		return 0
	}
	arg, _ := a.need(names, "")
	words := strings.Fields(strings.ToLower(strings.Map(narrow, arg.text)))
	parts := amountAndUnit().FindStringSubmatch(strings.Join(words, " "))
	n, ok := amount(parts[1])
	if !ok {
		a.Fail(`%s=%q is not a length of time: write one number of seconds, such as 2`,
			names[0], text.Clip(arg.text, 40))
		return 0
	}
	unit := time.Second
	bare := parts[2]+parts[3]+parts[4] == ""
	switch {
	case parts[2] != "", bare && n > mostSeconds:
		unit = time.Millisecond
	case parts[4] != "":
		unit = time.Minute
	}
	const longest = 1 << 62 // Keeps an absurd wait from overflowing into a valid one.
	return time.Duration(max(min(math.Round(n*float64(unit)), longest), -longest))
}

// amount reads digits, an English word up to ten, or a Chinese numeral below a hundred.
func amount(s string) (float64, bool) {
	if n, ok := number(s); ok {
		return n, true
	}
	if n := slices.Index(strings.Fields("zero one two three four five six seven eight nine ten"), s); n >= 0 {
		return float64(n), true
	}
	if s == "半" || s == "half a" {
		return 0.5, true
	}
	digit := func(s string) int {
		return slices.Index(strings.Split("零一二三四五六七八九", ""), strings.ReplaceAll(s, "两", "二"))
	}
	tens, ones, compound := strings.Cut(s, "十")
	if !compound {
		return float64(digit(s)), digit(s) >= 0
	}
	t, o := 1, 0
	if tens != "" {
		t = digit(tens)
	}
	if ones != "" {
		o = digit(ones)
	}
	return float64(10*t + o), t > 0 && o >= 0
}
