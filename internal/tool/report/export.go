package report

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
)

// decision is one row of an export. Columns may be added at the end, and never
// renamed or removed.
type decision struct {
	RunID      string       `json:"run_id"`
	Step       int          `json:"step"`
	Time       time.Time    `json:"time"`
	Device     string       `json:"device"`
	Task       string       `json:"task"`
	App        string       `json:"app"`
	Package    string       `json:"package"`
	Action     string       `json:"action"`
	Label      string       `json:"label"`
	Amount     *float64     `json:"amount"`
	Currency   string       `json:"currency"`
	Recipient  string       `json:"recipient"`
	Text       string       `json:"text"`
	Risk       gate.Risk    `json:"risk"`
	Kind       gate.Kind    `json:"kind"`
	Verdict    gate.Verdict `json:"verdict"`
	Rule       string       `json:"rule"`
	Reason     string       `json:"reason"`
	DecidedBy  string       `json:"decided_by"`
	Choice     gate.Choice  `json:"choice"`
	AnsweredBy string       `json:"answered_by"`
	AnsweredAt string       `json:"answered_at"`
	Status     phone.Status `json:"status"`
	Sent       bool         `json:"sent"`
	Verified   bool         `json:"verified"`
}

const columns = "run_id step time device task app package action label amount currency recipient text " +
	"risk kind verdict rule reason decided_by choice answered_by answered_at status sent verified"

func (d decision) cells() []string {
	var amount string
	if d.Amount != nil {
		amount = strconv.FormatFloat(*d.Amount, 'f', -1, 64)
	}
	cells := []string{
		d.RunID, strconv.Itoa(d.Step), d.Time.Format(time.RFC3339), d.Device, d.Task, d.App, d.Package, d.Action,
		d.Label, amount, d.Currency, d.Recipient, d.Text, string(d.Risk), string(d.Kind), string(d.Verdict), d.Rule,
		d.Reason, d.DecidedBy, string(d.Choice), d.AnsweredBy, d.AnsweredAt, string(d.Status),
		strconv.FormatBool(d.Sent), strconv.FormatBool(d.Verified),
	}
	for i, cell := range cells {
		cells[i] = inert(cell)
	}
	return cells
}

// inert keeps a spreadsheet from reading a cell as a formula, by a leading
// apostrophe. What follows a semicolon gets one too, since in many countries
// that is where a spreadsheet splits a line.
func inert(cell string) string {
	parts := strings.Split(text.Line(cell), ";")
	for i, part := range parts {
		bare := strings.TrimLeftFunc(norm.NFKC.String(part), func(r rune) bool { return r == '"' || r == ' ' || !unicode.IsGraphic(r) })
		if strings.IndexAny(bare, "=+-@") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

// Export writes the decisions of many runs as one table.
type Export struct {
	write func(decision) error
	all   bool
}

// NewExport returns an export in the format "csv" or "jsonl". With all it has
// every step that the gate judged, and not only those that were more than
// ordinary navigation.
func NewExport(w io.Writer, format string, all bool) (*Export, error) {
	switch format {
	case "jsonl":
		enc := json.NewEncoder(w)
		enc.SetEscapeHTML(false)
		return &Export{func(d decision) error { return enc.Encode(d) }, all}, nil
	case "csv":
		table := csv.NewWriter(w)
		write := func(d decision) error { return table.WriteAll([][]string{d.cells()}) }
		return &Export{write, all}, table.WriteAll([][]string{strings.Fields(columns)})
	}
	return nil, fmt.Errorf("format %q is not csv or jsonl", format)
}

// Add writes a run's decisions, each marked with whether the run verified.
func (x *Export) Add(run *journal.Run, verified bool) error {
	rulings, device := run.State().Decisions, run.Device
	for _, e := range run.Timeline() {
		if e.Start != nil {
			device = e.Start.Device.ID
		}
		st := e.Step
		if st == nil {
			continue
		}
		d := st.Decision
		row := decision{
			RunID: run.ID, Step: st.Number, Time: st.Time.UTC(), Device: device, Task: run.Task, App: st.App,
			Package: d.Package, Action: st.Action.String(), Label: d.Label, Amount: d.Amount, Currency: d.Currency,
			Recipient: d.Recipient, Text: d.Text, Risk: d.Risk, Kind: d.Kind, Verdict: d.Verdict, Rule: d.Rule,
			Reason: d.Reason, DecidedBy: "gate", Status: st.Status, Sent: st.Sent, Verified: verified,
		}
		if a := st.Answer; a != nil {
			row.DecidedBy, row.Choice, row.AnsweredBy = a.Channel, a.Choice, a.By
			row.AnsweredAt = a.Time.UTC().Format(time.RFC3339)
		}
		if st.Settles != 0 {
			row.Kind, row.Reason = gate.Kind(phone.AskUnclear), fmt.Sprintf("did step %d take effect?", st.Settles)
		}
		if i := slices.IndexFunc(rulings, func(r phone.Ruling) bool { return r.Step == st.Number }); i >= 0 {
			row.DecidedBy, row.Status = rulings[i].DecidedBy, rulings[i].Status
		} else if st.Answer == nil && (!x.all || d.Verdict == "") {
			continue
		}
		if err := x.write(row); err != nil {
			return err
		}
	}
	return nil
}
