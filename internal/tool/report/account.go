package report

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
	"github.com/phoneagent/phoneagent/prompts"
)

// Account is what a recorded run comes to. Every page and table is made from
// it, so that they cannot disagree.
type Account struct {
	journal.Summary
	// Result is rebuilt from the steps, so a run that was cut off has one too.
	Result phone.Result

	damage error // What Problem quotes, if the run did not verify.
}

// Audit verifies a run, frames included, and returns its account.
func Audit(run *journal.Run) Account {
	state := run.State()
	a := Account{Summary: run.Summary, Result: state.Result()}
	if err := run.Verify(""); err != nil {
		a.Outcome, a.Problem, a.damage = journal.Damaged, err.Error(), err
	}
	if end := run.Entries[len(run.Entries)-1].Result; end != nil {
		a.Result.Finished, a.Result.Unseen, a.Result.Elapsed = end.Finished, end.Unseen, end.Elapsed
		a.Result.Verified = end.Verified
	}
	a.Result.Outcome, a.Result.Message = a.Outcome, a.Message
	return a
}

// ProblemIn says in language l why the record is damaged, or returns "".
func (a Account) ProblemIn(l prompts.Lang) string {
	if a.damage == nil {
		return a.Problem
	}
	return say.Error(l, a.damage)
}

// Ruling returns the decision on a step as it stands in the end, once a person
// has said what came of an unclear one. Ordinary navigation has none.
func (a Account) Ruling(step int) (phone.Ruling, bool) { return rulingOn(step, a.Result.Decisions) }

func rulingOn(step int, rulings []phone.Ruling) (phone.Ruling, bool) {
	i := slices.IndexFunc(rulings, func(r phone.Ruling) bool { return r.Step == step })
	if i < 0 {
		return phone.Ruling{}, false
	}
	return rulings[i], true
}

// Search lists the runs under root in which [Find] finds something, or all of
// them if query is blank.
func Search(root, query string) ([]journal.Summary, error) {
	runs, err := journal.List(root)
	if strings.TrimSpace(query) == "" {
		return runs, err
	}
	return slices.DeleteFunc(runs, func(s journal.Summary) bool {
		run, unreadable := journal.Read(s.Dir)
		if unreadable != nil {
			return true
		}
		state := run.State()
		return len(Find(state.Result(), query)) == 0
	}), err
}

// Find returns the irreversible deeds of a run that fit every word of query. A
// word is an amount, a date or a month, or a part of the payee, app, text or approver.
func Find(result phone.Result, query string) []phone.Ruling {
	terms := strings.Fields(fold(query))
	return slices.DeleteFunc(slices.Clone(result.Irreversible), func(r phone.Ruling) bool {
		return slices.ContainsFunc(terms, func(term string) bool { return !fits(r, term) })
	})
}

func fold(s string) string { return strings.ToLower(norm.NFKC.String(s)) }

func fits(r phone.Ruling, term string) bool {
	const shortestAccount = 4 // Fewer digits of an account's number would fit by chance.
	d := r.Decision
	digits := strings.ReplaceAll(strings.Trim(term, "¥$€£元"), ",", "")
	if amount, err := strconv.ParseFloat(digits, 64); err == nil {
		inAccount := len(term) >= shortestAccount && strings.Contains(d.Recipient, term)
		return inAccount || (d.Amount != nil && *d.Amount == amount)
	}
	for _, layout := range []string{"2006-1-2", "2006/1/2", "2006年1月2日", "2006-1", "2006/1", "2006年1月"} {
		if date, err := time.Parse(layout, term); err == nil {
			return date.Format(layout) == r.Time.Format(layout)
		}
	}
	texts := []string{d.Recipient, d.Currency, d.Text, d.Label, d.Package, r.App, r.AnsweredBy}
	return strings.Contains(fold(strings.Join(texts, "\n")), term)
}
