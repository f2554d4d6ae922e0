package console

import (
	"bytes"
	"cmp"
	"mime"
	"net/http"
	"strconv"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/tool/report"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
	"github.com/phoneagent/phoneagent/prompts"
)

const defaultRuns = 100

type runView struct {
	journal.Summary
	Resumable bool `json:"resumable"`
	// Irreversible is set in a list. After a search it has only what was found.
	Irreversible []phone.Ruling `json:"irreversible,omitempty"`
	// These are set only where one run is asked for.
	Steps  []phone.Step  `json:"steps,omitempty"`
	Result *phone.Result `json:"result,omitempty"`
}

type runsView struct {
	Runs  []runView `json:"runs"`
	Total int       `json:"total"`
}

func (c *Console) runView(s journal.Summary) runView {
	return runView{Summary: s, Resumable: s.Resumable() && c.opts.Backend != nil}
}

func (c *Console) getRuns(w http.ResponseWriter, r *http.Request, _ caller) error {
	limit, err := intQuery(r, "limit", defaultRuns)
	if err != nil {
		return err
	}
	query := r.URL.Query().Get("find")
	var all []journal.Summary
	if c.opts.Runs != "" {
		all, err = report.Search(c.opts.Runs, query)
		if err != nil {
			return err
		}
	}
	view := runsView{Runs: []runView{}, Total: len(all)}
	for _, s := range all[:min(limit, len(all))] {
		view.Runs = append(view.Runs, c.listed(s, query, langOf(r)))
	}
	return reply(w, http.StatusOK, view)
}

// listed verifies a run, so that the list says of it what its report does.
func (c *Console) listed(s journal.Summary, query string, lang prompts.Lang) runView {
	run, err := journal.Read(s.Dir)
	if err != nil {
		s.Outcome, s.Problem = journal.Damaged, say.Error(lang, err)
		return c.runView(s)
	}
	account := report.Audit(run)
	view := c.runView(account.Summary)
	view.Problem = account.ProblemIn(lang)
	view.Irreversible = report.Find(account.Result, query)
	return view
}

// readRun looks id up among the runs, and never takes it for a path.
func (c *Console) readRun(id string) (*journal.Run, error) {
	if c.opts.Runs == "" {
		return nil, refuse(http.StatusNotFound, "this console has no recorded runs")
	}
	dir, err := journal.Find(c.opts.Runs, id)
	if err != nil {
		return nil, refuse(http.StatusNotFound, "%v", err)
	}
	return journal.Read(dir)
}

func (c *Console) getRun(w http.ResponseWriter, r *http.Request, _ caller) error {
	run, err := c.readRun(r.PathValue("id"))
	if err != nil {
		return err
	}
	account := report.Audit(run)
	view := c.runView(account.Summary)
	lang := langOf(r)
	view.Problem, view.Result = account.ProblemIn(lang), resultIn(lang, account.Result)
	for _, e := range run.Timeline() {
		if e.Step == nil {
			continue
		}
		step := stepIn(lang, brief(*e.Step))
		if ruling, ok := account.Ruling(step.Number); ok {
			step.Status, step.Decision = ruling.Status, ruling.Decision
		}
		if step.Status != e.Step.Status { // A person has settled it, so the remark on its doubt is out of date.
			step.Remark = ""
		}
		view.Steps = append(view.Steps, step)
	}
	return reply(w, http.StatusOK, view)
}

func (c *Console) getRunScreen(w http.ResponseWriter, r *http.Request, _ caller) error {
	run, err := c.readRun(r.PathValue("id"))
	if err != nil {
		return err
	}
	for _, e := range run.Timeline() {
		if s := e.Step; s != nil && strconv.Itoa(s.Number) == r.PathValue("step") {
			m, err := run.Image(e.Frame)
			if err != nil {
				return err
			}
			return reply(w, http.StatusOK, newScreenView(m, s.Screen, s.App, s.Protected))
		}
	}
	return refuse(http.StatusNotFound, "run %s has no such step", run.ID)
}

// getReport is a download, since the report's inline styles would need a looser
// content policy on the origin that holds the token.
func (c *Console) getReport(w http.ResponseWriter, r *http.Request, _ caller) error {
	lang, err := say.ParseLang(cmp.Or(r.URL.Query().Get("lang"), tagOf(c.opts.Lang)))
	if err != nil {
		return refuse(http.StatusBadRequest, "%v", err)
	}
	run, err := c.readRun(r.PathValue("id"))
	if err != nil {
		return err
	}
	var html bytes.Buffer
	if err := report.HTML(&html, run, lang); err != nil {
		return err
	}
	download := mime.FormatMediaType("attachment", map[string]string{"filename": run.ID + ".html"})
	w.Header().Set("Content-Disposition", download)
	send(w, http.StatusOK, "text/html; charset=utf-8", html.Bytes())
	return nil
}
