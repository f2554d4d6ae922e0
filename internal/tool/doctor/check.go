package doctor

import (
	"time"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/prompts"
)

// Check is the result of one check. Its texts are for people, and may quote a
// phone or a server.
type Check struct {
	ID      ID     `json:"id"`
	Status  Status `json:"status"`
	Needed  bool   `json:"needed"` // No task runs without it. An optional check never fails: it warns.
	Summary string `json:"summary"`
	Detail  string `json:"detail,omitempty"` // The error or the reply.
	Cure    string `json:"cure,omitempty"`
	Address string `json:"address,omitempty"` // The server or the file that was tried.

	Elapsed time.Duration `json:"elapsed_ns,omitempty"` // How long the capture, the reading or the reply took.
	Aim     *Shot         `json:"aim,omitempty"`

	cause error // [Doctor.finish] puts it at the head of Detail.
}

// Status is how a check ended.
type Status string

// The statuses.
const (
	Passed  Status = "ok"
	Warned  Status = "warn"
	Failed  Status = "fail"
	Skipped Status = "skipped" // It could not run, and the summary says why.
)

// ID names a check.
type ID string

// The checks, in the order of a report.
const (
	Config  ID = "config"
	Policy  ID = "policy"
	Records ID = "records"
	OCR     ID = "ocr"

	Adb      ID = "adb"
	Phone    ID = "device"
	Capture  ID = "capture"
	Input    ID = "input"
	Keyboard ID = "keyboard"
	Tree     ID = "tree"

	Endpoint  ID = "endpoint"
	Key       ID = "key"
	ModelName ID = "model"
	Aim       ID = "aim"

	GuardModel ID = "guard"
)

func (id ID) optional() bool { return id == OCR || id == Keyboard || id == Tree }

func (id ID) title(l prompts.Lang) string {
	titles := map[ID]say.Phrase{
		Config: "Config", Policy: "Policy", Records: "Records", OCR: "OCR",
		Adb: "adb", Phone: "Phone", Capture: "Capture", Input: "Input",
		Keyboard: "Keyboard", Tree: "UI tree",
		Endpoint: "Server", Key: "API key", ModelName: "Model", Aim: "Aim",
		GuardModel: "Guard",
	}
	return titles[id].In(l)
}

func count(checks []Check, s Status) (n int) {
	for _, c := range checks {
		if c.Status == s {
			n++
		}
	}
	return n
}

func passed(summary string) Check       { return Check{Status: Passed, Summary: summary} }
func warned(summary, cure string) Check { return Check{Status: Warned, Summary: summary, Cure: cure} }
func failed(summary, cure string) Check { return Check{Status: Failed, Summary: summary, Cure: cure} }

func (c Check) because(err error) Check {
	c.cause = err
	return c
}

func (c Check) at(address string) Check {
	c.Address = address
	return c
}
