package phone

import (
	"time"

	"github.com/phoneagent/phoneagent/screenshot"
)

// EventKind says what an [Event] reports. Ignore the kinds that you do not know.
type EventKind string

// The kinds of event, with the fields that each sets.
const (
	EventStarted   EventKind = "started"   // Start
	EventObserved  EventKind = "observed"  // Image, and Step with its Number, App, Screen and Protected
	EventThinking  EventKind = "thinking"  // the model is being asked
	EventReasoning EventKind = "reasoning" // Text, the next piece
	EventDecided   EventKind = "decided"   // Step with its Action and Decision, before anything is asked or sent
	EventAsked     EventKind = "asked"     // Question
	EventAnswered  EventKind = "answered"  // Question, and Answer unless none came
	EventStep      EventKind = "step"      // Step, complete
	EventWarning   EventKind = "warning"   // Text, in the run's language; Question, if it holds only while that is open
	EventProgress  EventKind = "progress"  // Text, on what is being copied or waited for
	EventPaused    EventKind = "paused"
	EventContinued EventKind = "continued"
	// EventResuming says that the open takeover will end by itself at Until,
	// since the screen is ordinary again. A zero Until calls that off.
	EventResuming EventKind = "resuming"
	EventEnded    EventKind = "ended" // Result
)

// Event reports progress, for display. Secrets and codes are masked in it.
// What it points to must not be changed.
type Event struct {
	Kind     EventKind         `json:"kind"`
	Time     time.Time         `json:"time"`
	Text     string            `json:"text,omitempty"`
	Until    time.Time         `json:"until,omitzero"`
	Start    *Start            `json:"start,omitempty"`
	Step     *Step             `json:"step,omitempty"`
	Question *Question         `json:"question,omitempty"`
	Answer   *Answer           `json:"answer,omitempty"`
	Result   *Result           `json:"result,omitempty"`
	Image    *screenshot.Image `json:"-"`
}
