package console

import (
	"bytes"
	"cmp"
	"mime"
	"net/http"
	"strconv"

	"github.com/phoneagent/phoneagent/internal/tool/report"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
	"github.com/phoneagent/phoneagent/prompts"
)

const defaultRuns = 100

type runView struct {
	journal.Summary
	Resumable bool `json:"resumable"`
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
	var all []journal.Summary
	if c.opts.Runs != "" {
		if all, err = journal.List(c.opts.Runs); err != nil {
			return err
		}
	}
	view := runsView{Runs: []runView{}, Total: len(all)}
	for _, s := range all[:min(limit, len(all))] {
		view.Runs = append(view.Runs, c.runView(s))
	}
	return reply(w, http.StatusOK, view)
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
	view := c.runView(run.Summary)
	for _, e := range run.Timeline() {
		if view.Result = e.Result; e.Step != nil {
			view.Steps = append(view.Steps, brief(*e.Step))
		}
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
	lang, err := prompts.ParseLang(cmp.Or(r.URL.Query().Get("lang"), c.opts.Lang.Pick("en", "zh")))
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
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": run.ID + ".html"}))
	send(w, http.StatusOK, "text/html; charset=utf-8", html.Bytes())
	return nil
}
