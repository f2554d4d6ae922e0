package report

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/say"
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
	PartOf     int          `json:"part_of"`
	Takeover   bool         `json:"takeover"`
}

const columns = "run_id step time device task app package action label amount currency recipient text " +
	"risk kind verdict rule reason decided_by choice answered_by answered_at status sent verified part_of takeover"

func (d decision) cells() []string {
	var amount string
	if d.Amount != nil {
		amount = strconv.FormatFloat(*d.Amount, 'f', -1, 64)
	}
	cells := []string{
		d.RunID, strconv.Itoa(d.Step), d.Time.Format(time.RFC3339), d.Device, d.Task, d.App, d.Package, d.Action,
		d.Label, amount, d.Currency, d.Recipient, d.Text, string(d.Risk), string(d.Kind), string(d.Verdict), d.Rule,
		d.Reason, d.DecidedBy, string(d.Choice), d.AnsweredBy, d.AnsweredAt, string(d.Status),
		strconv.FormatBool(d.Sent), strconv.FormatBool(d.Verified), strconv.Itoa(d.PartOf),
		strconv.FormatBool(d.Takeover),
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
	skipped := func(r rune) bool { return r == '"' || r == ' ' || !unicode.IsGraphic(r) }
	parts := strings.Split(text.Line(cell), ";")
	for i, part := range parts {
		bare := strings.TrimLeftFunc(norm.NFKC.String(part), skipped)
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
		return &Export{func(d decision) error { return text.WriteJSON(w, d) }, all}, nil
	case "csv":
		table := csv.NewWriter(w)
		write := func(d decision) error { return table.WriteAll([][]string{d.cells()}) }
		return &Export{write, all}, table.WriteAll([][]string{strings.Fields(columns)})
	}
	return nil, say.Errorf("format %q is not csv or jsonl", format)
}

// Add writes the decisions of a run, whose account is a.
func (x *Export) Add(run *journal.Run, a Account) error {
	device := run.Device
	for _, e := range run.Timeline() {
		var row decision
		var notable bool
		switch {
		case e.Start != nil:
			device = e.Start.Device.ID
		case e.Takeover != nil:
			row, notable = rowOf(*e.Takeover), true
			row.Takeover = true
		case e.Step != nil:
			row, notable = a.row(*e.Step)
		}
		if wanted := notable || (x.all && row.Verdict != ""); !wanted {
			continue
		}
		row.RunID, row.Device, row.Task, row.Verified = a.ID, device, a.Task, a.Outcome != journal.Damaged
		if err := x.write(row); err != nil {
			return err
		}
	}
	return nil
}

// row returns a step's row, and whether it was more than ordinary navigation. A
// payment's amount is on its first row alone, so that the column adds up.
func (a Account) row(st phone.Step) (decision, bool) {
	ruling, notable := a.Ruling(st.Number)
	deed, listed := rulingOn(st.Number, a.Result.Irreversible)
	switch {
	case listed:
		ruling = deed
	case ruling.Sent && ruling.Decision.PartOf != 0:
		ruling.Decision.Amount = nil
	case !notable:
		ruling = phone.Ruling{
			Step: st.Number, Time: st.Time, App: st.App, Action: st.Action,
			Decision: st.Decision, Status: st.Status, Sent: st.Sent, DecidedBy: "gate",
		}
	}
	row := rowOf(ruling)
	row.Takeover = !st.Sent && slices.ContainsFunc(a.Result.Takeovers, func(r phone.Ruling) bool {
		return r.Time.Equal(st.Time)
	})
	if answer := st.Answer; answer != nil {
		row.DecidedBy, row.Choice, row.AnsweredBy = answer.Channel, answer.Choice, answer.By
		row.AnsweredAt = answer.Time.UTC().Format(time.RFC3339)
	}
	if st.Settles != 0 {
		row.Kind, row.Reason = gate.Kind(phone.AskUnclear), fmt.Sprintf("did step %d take effect?", st.Settles)
	}
	return row, notable || row.Takeover || st.Answer != nil
}

func rowOf(r phone.Ruling) decision {
	d := r.Decision
	return decision{
		Step: r.Step, Time: r.Time.UTC(), App: r.App, Package: d.Package, Action: r.Action.String(),
		Label: d.Label, Amount: d.Amount, Currency: d.Currency, Recipient: d.Recipient, Text: d.Text,
		Risk: d.Risk, Kind: d.Kind, Verdict: d.Verdict, Rule: d.Rule, Reason: d.Reason,
		DecidedBy: r.DecidedBy, Status: r.Status, Sent: r.Sent, PartOf: d.PartOf,
	}
}
