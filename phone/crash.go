package phone

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/prompts"
)

// LogReader is a [Device] that can read the phone's log. It never clears it.
// Nothing that it returns is masked.
type LogReader interface {
	// Crashes returns an app's crashes, oldest first.
	Crashes(ctx context.Context, req LogRequest) ([]Crash, error)
	// Log returns what the app's own processes wrote, oldest first. Of a long log
	// it returns the end.
	Log(ctx context.Context, req LogRequest) ([]LogLine, error)
}

// LogRequest names an app and a stretch of time that lasts until now.
type LogRequest struct {
	Package string
	// Since is by this computer's clock, as are the times in the answer. What
	// happened just before it may be included, since the two clocks are compared
	// over the link.
	Since time.Time
}

// LogLine is one line of the phone's log.
type LogLine struct {
	Time  time.Time `json:"time"`
	Level string    `json:"level"` // V, D, I, W, E or F.
	Tag   string    `json:"tag"`
	Text  string    `json:"text"`
}

// String is as "14:03:07.250 E Transfer: no such payee".
func (l LogLine) String() string {
	return fmt.Sprintf("%s %s %s: %s", l.Time.Format("15:04:05.000"), l.Level, l.Tag, l.Text)
}

// CrashKind is the way in which an app failed.
type CrashKind string

// The kinds of crash.
const (
	CrashException CrashKind = "exception" // An exception that nothing caught.
	CrashNative    CrashKind = "native"    // A fatal signal.
	CrashANR       CrashKind = "anr"       // It did not respond. It may have lived on.
	CrashDied      CrashKind = "died"      // Its process ended while in use, and nothing had asked it to.
)

// Crash is one failure of an app. Its texts are the app's own.
type Crash struct {
	Kind    CrashKind `json:"kind"`
	Time    time.Time `json:"time"`
	Process string    `json:"process"` // The package, perhaps with a colon and more.
	PID     int       `json:"pid"`
	Cause   string    `json:"cause,omitempty"` // One line: the exception, the signal or Android's reason.
	Stack   string    `json:"stack,omitempty"` // Empty if the phone kept none.
}

// String is one line, as "com.example.bank crashed: java.lang.NullPointerException".
func (c Crash) String() string {
	return strings.TrimSuffix(say.In(prompts.English, c.Kind.phrase(), c.Process)+": "+c.Cause, ": ")
}

func (k CrashKind) phrase() say.Phrase {
	switch k {
	case CrashNative:
		return "%s crashed in native code"
	case CrashANR:
		return "%s stopped responding (ANR)"
	case CrashDied:
		return "%s ended by itself"
	}
	return "%s crashed"
}
