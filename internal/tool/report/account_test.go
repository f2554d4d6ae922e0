package report

import (
	"context"
	"encoding/csv"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
	"github.com/phoneagent/phoneagent/phone/phonetest"
	"github.com/phoneagent/phoneagent/prompts"
)

// ann says yes to everything, after calling asked.
type ann struct{ asked func() }

func (a ann) Ask(context.Context, phone.Question) (phone.Answer, error) {
	a.asked()
	return phone.Answer{Choice: gate.Yes, Channel: "console", By: "Ann"}, nil
}

// play runs a script from a page. It also returns the run as a crash during the
// last question would have left it.
func play(t *testing.T, from phonetest.Page, steps ...phonetest.Step) (result phone.Result, whole, cut *journal.Run) {
	j, err := journal.Create(t.TempDir())
	check(t, err)
	p := phonetest.NewPhone(phonetest.Options{Page: from, Size: image.Pt(144, 320)})
	var copied string
	agent, err := phone.New(phone.Config{
		Device: phonetest.Open(t, p), Model: phonetest.NewScript(steps...), Recorder: j,
		Secrets: phonetest.DemoSecrets(), Lang: prompts.English,
		Human: ann{asked: func() {
			copied = t.TempDir()
			if err := os.CopyFS(copied, os.DirFS(j.Dir())); err != nil {
				t.Error(err)
			}
		}},
	})
	check(t, err)
	result, err = agent.Run(t.Context(), "pay")
	check(t, err)
	check(t, j.Close())
	whole, err = journal.Read(j.Dir())
	check(t, err)
	cut, err = journal.Read(copied)
	check(t, err)
	return result, whole, cut
}

func told(r phone.Result) (lines []string) {
	for _, list := range words.Account(prompts.English, r) {
		for _, entry := range list.Entries {
			lines = append(lines, list.Title+": "+entry.Line(prompts.English))
		}
	}
	return lines
}

func column(t *testing.T, run *journal.Run, name string) (cells []string) {
	rows, err := csv.NewReader(export(t, run, "csv", false)).ReadAll()
	check(t, err)
	for _, row := range rows[1:] {
		cells = append(cells, row[slices.Index(rows[0], name)])
	}
	return cells
}

func TestATransferWithAPINIsOnePaymentEverywhere(t *testing.T) {
	t.Parallel()
	pin := phonetest.Do(actions.Type{Text: "{{secret:pin}}"})
	result, run, _ := play(t, phonetest.PageConfirm, phonetest.Tap("confirm"), pin)
	want := []string{"Done, and cannot be undone: Step 1 · Test Bank · Tap “Confirm transfer” · 25.00 CNY · " +
		"to Alice · approved by Ann via console"}
	if diff := cmp.Diff(want, told(result)); diff != "" {
		t.Error(diff)
	}
	if got := column(t, run, "amount"); !slices.Equal(got, []string{"25", ""}) {
		t.Errorf("the export's amounts are %q", got)
	}
	for query, found := range map[string]int{
		"¥25": 1, "２５.00 alice": 1, "bank": 1, result.Irreversible[0].Time.Format(time.DateOnly): 1,
		"2": 0, "25 bob": 0, "2001-01": 0,
	} {
		if runs, err := Search(filepath.Dir(run.Dir), query); err != nil || len(runs) != found {
			t.Errorf("%q finds %d runs, want %d: %v", query, len(runs), found, err)
		}
	}

	// The first release recorded the totals, but not which payment a PIN was for.
	for i, e := range run.Entries {
		run.Entries[i].Memory.Payments = nil
		if e.Step != nil {
			e.Step.Decision.PartOf = 0
		}
	}
	if diff := cmp.Diff(want, told(Audit(run).Result)); diff != "" {
		t.Error(diff)
	}
}

func TestATakeoverIsListedEvenIfTheRunDiesInIt(t *testing.T) {
	t.Parallel()
	result, whole, cut := play(t, phonetest.PageStatement, phonetest.Do(actions.TakeOver{Message: "Please pay"}))
	const start = "Takeovers: what was done on the phone in them is not known: Step 1 · Test Bank · Please pay · "
	if got := told(result); !slices.Equal(got, []string{start + "answered by Ann via console"}) {
		t.Errorf("the result tells %q", got)
	}
	if got := told(Audit(cut).Result); !slices.Equal(got, []string{start + "never handed back"}) {
		t.Errorf("the run that was cut off tells %q", got)
	}
	for _, run := range []*journal.Run{whole, cut} {
		var page strings.Builder
		check(t, HTML(&page, run, prompts.English))
		if strings.Contains(page.String(), "Nothing irreversible") {
			t.Errorf("the report of a %s run vouches for a takeover", run.Outcome)
		}
		if got := column(t, run, "takeover"); !slices.Equal(got, []string{"true"}) {
			t.Errorf("the export of a %s run has takeovers %q", run.Outcome, got)
		}
	}
}

func TestAPermissionAndAMessageSayWhatTheyWere(t *testing.T) {
	t.Parallel()
	result, _, _ := play(t, phonetest.PageChat,
		phonetest.Tap("input"), phonetest.Do(actions.Type{Text: "on my way"}), phonetest.Tap("send"),
		phonetest.Do(actions.Launch{App: phonetest.BankPackage}), phonetest.Tap("permission_allow_button"))
	got := told(result)
	if len(got) != 2 || strings.Contains(got[1], "com.") {
		t.Fatalf("the result tells %q", got)
	}
	wantText(t, got[0], "cannot be undone", "Chat", "“on my way”")
	wantText(t, got[1], "Permissions granted", "Test Bank to send you notifications")
}
