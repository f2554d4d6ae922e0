//go:build unix

package farm_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.temporal.io/api/history/v1"
	"go.temporal.io/api/temporalproto"
	"go.temporal.io/sdk/worker"

	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/internal/farm/cli"
	"github.com/phoneagent/phoneagent/phone"
)

// lab is one test's farm.
type lab struct {
	testing.TB
	server    *server
	namespace string
	client    *farm.Client
}

func newLab(t *testing.T) *lab {
	t.Parallel()
	return labOn(t, sharedServer(t))
}

func labOn(t testing.TB, s *server) *lab {
	namespace, c := s.namespace(t)
	return &lab{TB: t, server: s, namespace: namespace, client: &farm.Client{Client: c}}
}

// try runs a command line, and returns its exit code, its output and its errors.
func (l *lab) try(stdin string, args ...string) (code int, stdout, stderr string) {
	ctx, cancel := context.WithTimeout(l.Context(), patience)
	defer cancel()
	var out, errs strings.Builder
	args = slices.Concat(args, []string{
		"--address", l.server.addr, "--namespace", l.namespace, "--config-file", os.DevNull, "--tls=false",
	})
	code = cli.Run(ctx, args, cli.Streams{Stdin: strings.NewReader(stdin), Stdout: &out, Stderr: &errs})
	return code, out.String(), errs.String()
}

// run wants a command line to exit with code, and to say want.
func (l *lab) run(code int, want string, args ...string) {
	l.Helper()
	if got, stdout, stderr := l.try("", args...); got != code || !strings.Contains(stdout+stderr, want) {
		l.Fatalf("phonefarm %q: exit %d, want %d and %q\n%s%s", args, got, code, want, stdout, stderr)
	}
}

func (l *lab) submit(id string, args ...string) {
	l.Helper()
	l.run(0, id, append([]string{"submit", "--allow-absent", "--id", id}, args...)...)
}

// ending waits for a task, and wants this exit code.
func (l *lab) ending(id string, code int) (e farm.Entry) {
	l.Helper()
	got, stdout, stderr := l.try("", "status", id, "--wait", "--json")
	if got != code {
		l.Fatalf("%s: exit %d, want %d\n%s%s", id, got, code, stdout, stderr)
	}
	check(l, json.Unmarshal([]byte(stdout), &e))
	l.replays(id)
	return e
}

func (l *lab) until(what string, done func() bool) {
	l.Helper()
	check(l, retry(func() error {
		if done() {
			return nil
		}
		return errors.New("waiting for " + what)
	}))
}

// question waits for a question other than the one with the id old.
func (l *lab) question(id string, kind phone.QuestionKind, old string) farm.Question {
	l.Helper()
	var e farm.Entry
	l.until("a question from "+id, func() bool {
		e, _ = l.client.Status(l.Context(), id)
		return e.State == farm.Done || (e.Question != nil && e.Question.ID != old)
	})
	if e.Question == nil || e.Question.Kind != kind {
		l.Fatalf("%s: want a question of kind %s, got %+v, %+v", id, kind, e.Question, e.Result)
	}
	return *e.Question
}

func (l *lab) wantPaid(want map[int][]string, machines ...*machine) {
	l.Helper()
	if diff := cmp.Diff(want, paid(machines...)); diff != "" {
		l.Errorf("payments (-want +got):\n%s", diff)
	}
}

func (l *lab) history(id string) *history.History {
	h := &history.History{}
	for events := l.client.GetWorkflowHistory(l.Context(), id, "", false, 0); events.HasNext(); {
		event, err := events.Next()
		check(l, err)
		h.Events = append(h.Events, event)
	}
	return h
}

// replays wants the workflow to be deterministic.
func (l *lab) replays(id string) {
	l.Helper()
	check(l, replay(id, l.history(id)))
}

func replay(id string, h *history.History) error {
	replayer := worker.NewWorkflowReplayer()
	farm.RegisterWorkflows(replayer)
	var opts worker.ReplayWorkflowHistoryOptions
	opts.OriginalExecution.ID = id
	started := h.GetEvents()[0].GetWorkflowExecutionStartedEventAttributes()
	opts.OriginalExecution.RunID = started.GetOriginalExecutionRunId()
	return replayer.ReplayWorkflowHistoryWithOptions((&server{}).options("").Logger, h, opts)
}

// keep stores a history for [TestRecordedHistoriesReplay], if -record asks for that.
func (l *lab) keep(id string) {
	path := filepath.Join("testdata", *record, id+".json")
	if _, err := os.Stat(path); *record == "" || err == nil {
		return
	}
	data, err := temporalproto.CustomJSONMarshalOptions{}.Marshal(l.history(id))
	check(l, err)
	hostname, _ := os.Hostname()
	check(l, os.MkdirAll(filepath.Dir(path), 0o755))
	check(l, os.WriteFile(path, []byte(strings.ReplaceAll(string(data), hostname, "host")+"\n"), 0o644))
}
