package report

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"image"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/html"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
	"github.com/phoneagent/phoneagent/prompts"
	"github.com/phoneagent/phoneagent/screenshot"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// recorded returns a run that has text wherever a model or a screen can put
// some: a swipe, a refused payment, and an approved one that a crash left
// unclear and a person settled.
func recorded(t *testing.T, text string) *journal.Run {
	j, err := journal.Create(t.TempDir())
	check(t, err)
	now := time.Now()
	step := func(kind phone.RecordKind, number int, status phone.Status, choice gate.Choice) phone.Record {
		return phone.Record{
			Kind: kind, Time: now,
			Image: &screenshot.Image{Data: []byte{byte(number)}, MIME: "image/png", Size: image.Pt(100, 200)},
			Step: &phone.Step{
				Number: number, Spent: true, Time: now, By: phone.ByModel, Status: status, Sent: choice == gate.Yes,
				App: text, Reasoning: text, Reply: "do(action=", Feedback: "Do not repeat it.", Remark: "Remark: " + text,
				Screen: uitree.Screen{Size: image.Pt(1000, 2000), Package: text},
				Action: actions.Value{Action: actions.Tap{At: actions.Point{X: 250, Y: 900}, Message: text}},
				Decision: gate.Decision{
					Verdict: gate.Ask, Risk: gate.Irreversible, Rule: text, Reason: text,
					Label: text, Recipient: text, Text: text, Amount: new(25.5),
				},
				Answer: &phone.Answer{Choice: choice, Channel: "console", By: text, Time: now},
			},
		}
	}
	swipe := step(phone.RecordStep, 1, phone.StatusDone, "")
	swipe.Step.Action.Action = actions.Swipe{From: actions.Point{X: 500, Y: 800}, To: actions.Point{X: 500, Y: 200}}
	swipe.Step.Decision, swipe.Step.Answer = gate.Decision{Verdict: gate.Allow, Risk: gate.Write}, nil
	given := &phone.Start{Task: text, Model: text, Policy: gate.Policy{OnlyApps: []string{text}}}
	start := phone.Record{Kind: phone.RecordStart, Time: now, Start: given}
	tookEffect := &phone.Answer{Choice: gate.Yes, Channel: "terminal"}
	for _, r := range []phone.Record{
		start, swipe, step(phone.RecordStep, 2, phone.StatusRefused, gate.No),
		step(phone.RecordIntent, 3, phone.StatusUnknown, gate.Yes), start,
		{Kind: phone.RecordStep, Step: &phone.Step{Number: 4, Settles: 3, By: phone.ByHuman, Answer: tookEffect}},
		{Kind: phone.RecordEnd, Time: now, Result: &phone.Result{Outcome: phone.Refused, Message: text}},
	} {
		check(t, j.Record(t.Context(), r))
	}
	check(t, j.Close())
	run, err := journal.Read(j.Dir())
	check(t, err)
	return run
}

func render(t *testing.T, run *journal.Run, lang prompts.Lang) string {
	var b strings.Builder
	check(t, HTML(&b, run, lang))
	return b.String()
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing", part)
		}
	}
}

func TestThePageHasNoWordsThatAreMeantForTheModel(t *testing.T) {
	page := render(t, recorded(t, "Alice"), prompts.English)
	if strings.Contains(page, "do(action") || strings.Contains(page, "Do not repeat") {
		t.Errorf("the page is %s", page)
	}
	if n := strings.Count(page, "Remark: Alice"); n != 1 {
		t.Errorf("%d steps have their remark, want only the refused one", n)
	}
}

func TestThePageTellsTheRun(t *testing.T) {
	run := recorded(t, "Alice")
	wantText(t, render(t, run, prompts.English),
		`<circle class="touch" cx="250" cy="1800"`, `d="M500 1600L500 400"`, "Swipe up", "25.50",
		"approved · Alice via console", "result unknown → done", "it took effect · via terminal", run.Head())
	wantText(t, render(t, run, prompts.Chinese), `lang="zh-Hans"`, "已批准 · Alice")
}

func TestTextStaysText(t *testing.T) {
	shape := func(text string) (tags []string) {
		doc, err := html.Parse(strings.NewReader(render(t, recorded(t, text), prompts.English)))
		check(t, err)
		for n := range doc.Descendants() {
			if n.Type == html.ElementNode {
				tags = append(tags, n.Data)
				for _, a := range n.Attr {
					tags = append(tags, a.Key)
					refers := a.Key == "src" || a.Key == "href"
					if refers && !strings.HasPrefix(a.Val, "data:image/") && a.Val[0] != '#' {
						t.Errorf("the page refers to %s", a.Val)
					}
				}
			}
		}
		return tags
	}
	plain, marked := shape("plain"), shape(`"'></title></pre><script>1</script><b id=x>`)
	if !slices.Equal(plain, marked) || slices.Contains(plain, "script") {
		t.Errorf("text changed the page's elements:\n%v\n%v", plain, marked)
	}
}

func TestDamageIsShown(t *testing.T) {
	run := recorded(t, "Alice")
	check(t, os.WriteFile(filepath.Join(run.Dir, "frames", run.Entries[1].Frame.File), []byte("x"), 0o600))
	wantText(t, render(t, run, prompts.English),
		"not as it was written", "journal.jsonl line 2", "missing or was changed")
}

func TestTextIsSafeForATerminal(t *testing.T) {
	run := recorded(t, "Ali\x1b[2Jce\nBob")
	var b strings.Builder
	check(t, Text(&b, run, prompts.English))
	check(t, List(&b, []journal.Summary{run.Summary}, prompts.English))
	wantText(t, b.String(), "Did step 3 take effect?", "cannot be undone", "25.50 · to Alice Bob")
	if strings.Contains(b.String(), "\x1b") || strings.Contains(b.String(), "\nBob") {
		t.Errorf("foreign text kept its control codes:\n%q", b.String())
	}
}

func export(t *testing.T, run *journal.Run, format string, all bool) *bytes.Buffer {
	var b bytes.Buffer
	x, err := NewExport(&b, format, all)
	check(t, err)
	check(t, x.Add(run, Audit(run)))
	return &b
}

func TestBothFormatsHaveTheSameDecisions(t *testing.T) {
	run := recorded(t, "Alice, \"A\"")
	rows, err := csv.NewReader(export(t, run, "csv", false)).ReadAll()
	check(t, err)
	var got []string
	lines := json.NewDecoder(export(t, run, "jsonl", false))
	for _, row := range rows[1:] {
		var fields map[string]json.RawMessage
		check(t, lines.Decode(&fields))
		if !slices.Equal(slices.Sorted(maps.Keys(fields)), slices.Sorted(slices.Values(rows[0]))) {
			t.Fatalf("JSON has %v, and CSV has %v", fields, rows[0])
		}
		cell := func(name string) string { return row[slices.Index(rows[0], name)] }
		got = append(got, strings.Join([]string{
			cell("step"), cell("amount"), cell("recipient"), cell("decided_by"), cell("choice"), cell("status"),
		}, "|"))
	}
	want := []string{`2|25.5|Alice, "A"|console|no|refused`, `3|25.5|Alice, "A"|console|yes|done`, "4|||terminal|yes|"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if n := bytes.Count(export(t, run, "jsonl", true).Bytes(), []byte("\n")); n != 4 {
		t.Errorf("%d rows with navigation, want 4", n)
	}
}

func TestNoCellBecomesAFormula(t *testing.T) {
	for cell, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@SUM(A1)": "'@SUM(A1)", "\t\r =1": "'=1", "＝1": "'＝1",
		"\u200b=1": "'\u200b=1", "a;=1": "a;'=1", `a;"=1`: `a;'"=1`, "a\n=1": "a =1", "1-1=0": "1-1=0", "": "",
	} {
		if got := inert(cell); got != want {
			t.Errorf("inert(%q) = %q, want %q", cell, got, want)
		}
	}
	rows, err := csv.NewReader(export(t, recorded(t, "=1+1"), "csv", true)).ReadAll()
	check(t, err)
	if slices.Contains(slices.Concat(rows...), "=1+1") {
		t.Errorf("a formula in %q", rows)
	}
}

func TestNothingReordersAPageOrReachesATerminal(t *testing.T) {
	run := recorded(t, "a\u202eb\u2066c\u009bd\x1be\x7f")
	for name, out := range map[string]string{
		"page":  render(t, run, prompts.English),
		"csv":   export(t, run, "csv", true).String(),
		"jsonl": export(t, run, "jsonl", true).String(),
	} {
		if strings.ContainsAny(out, "\u202e\u2066\u009b\x1b\x7f") {
			t.Errorf("the %s has a control character", name)
		}
	}
	wantText(t, export(t, run, "jsonl", true).String(), `"recipient":"a\u202eb`)
}
