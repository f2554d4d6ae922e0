package config

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/phoneagent/phoneagent/internal/say"
)

const day = 24 * time.Hour

// Duration is a length of time as people write it: "90s", "1h30m", "30d", or
// a bare number of seconds. It is a flag value and a YAML value.
type Duration time.Duration

// Set implements pflag.Value.
func (d *Duration) Set(text string) error {
	text = strings.ReplaceAll(text, " ", "")
	number, unit := text, time.Second
	if days, ok := strings.CutSuffix(text, "d"); ok {
		number, unit = days, day
	}
	parsed, err := time.ParseDuration(text)
	if n, nerr := strconv.ParseFloat(number, 64); nerr == nil && math.Abs(n*float64(unit)) < math.MaxInt64 {
		parsed, err = time.Duration(n*float64(unit)), nil
	}
	if err != nil || parsed < 0 {
		return say.Errorf("%q is not a length of time such as 30s, 5m, 2h or 7d", text)
	}
	*d = Duration(parsed)
	return nil
}

func (d Duration) String() string {
	switch t := time.Duration(d); {
	case t == 0:
		return "0"
	case t%day == 0:
		return fmt.Sprintf("%dd", t/day)
	case t%time.Hour == 0:
		return fmt.Sprintf("%dh", t/time.Hour)
	case t%time.Minute == 0:
		return fmt.Sprintf("%dm", t/time.Minute)
	default:
		return t.String()
	}
}

// Type implements pflag.Value.
func (Duration) Type() string { return "TIME" }

// MarshalText implements [encoding.TextMarshaler].
func (d Duration) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (d *Duration) UnmarshalText(text []byte) error { return d.Set(string(text)) }

// Size is a number of bytes, such as "500MB". It is a flag value and a YAML value.
type Size int64

// Set implements pflag.Value.
func (s *Size) Set(text string) error {
	n, err := humanize.ParseBytes(text)
	if err != nil || n > math.MaxInt64 {
		return say.Errorf("%q is not a size such as 500MB or 2GB", text)
	}
	*s = Size(n)
	return nil
}

func (s Size) String() string { return humanize.Bytes(uint64(s)) }

// Type implements pflag.Value.
func (Size) Type() string { return "SIZE" }

// MarshalText implements [encoding.TextMarshaler].
func (s Size) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *Size) UnmarshalText(text []byte) error { return s.Set(string(text)) }

// optionalInt is a flag whose absence differs from every number.
type optionalInt struct{ n **int }

func (o optionalInt) Set(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 {
		return say.Errorf("it must be a whole number, 0 or more")
	}
	*o.n = &n
	return nil
}

func (o optionalInt) String() string {
	if *o.n == nil {
		return ""
	}
	return strconv.Itoa(**o.n)
}

func (optionalInt) Type() string { return "N" }
