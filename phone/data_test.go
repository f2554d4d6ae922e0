package phone_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/phone"
)

// rewritingModel answers each request for a summary with the next of its texts.
type rewritingModel struct {
	*fakeModel
	texts    []string
	requests []phone.SummaryRequest
}

func (m *rewritingModel) Summarize(_ context.Context, req phone.SummaryRequest) (phone.Reply, error) {
	m.requests = append(m.requests, req)
	return phone.Reply{Text: m.texts[len(m.requests)-1]}, nil
}

func priceTask(t *testing.T) phone.State {
	schema, err := phone.FieldsSchema("shop, price:number")
	if err != nil {
		t.Fatal(err)
	}
	return phone.State{Task: "compare", Schema: schema}
}

func TestDataIsTracedToScreensFromBeforeAResume(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const data = `[{"shop":"North","price":12.5},{"shop":"South","price":7}]`
		f, rec := &fakePhone{page: page{title: "North", text: "Tea 12.50", button: "Next"}}, &recorder{}
		m := plays(tapButton)
		cfg := phone.Config{Device: f, Model: m, Recorder: rec, MaxSteps: 1}
		if _, err := newAgent(t, cfg).RunFrom(t.Context(), priceTask(t)); err != nil {
			t.Fatal(err)
		}
		if notice := m.prompts[0].Notice; !strings.Contains(notice, `"price"`) {
			t.Errorf("the model was told %q", notice)
		}
		var state phone.State
		for _, r := range rec.records {
			state.Apply(r)
		}

		f.show(page{title: "South", text: "Tea 17.00", button: "Next"})
		cfg.Model, cfg.MaxSteps = plays(actions.Finish{Message: "Here it is: " + data}), 2
		result, err := newAgent(t, cfg).RunFrom(t.Context(), state)
		want := []phone.Source{
			{Path: "/0/shop", Value: "North", Seen: true, Step: 1},
			{Path: "/0/price", Value: "12.5", Seen: true, Step: 1},
			{Path: "/1/shop", Value: "South", Seen: true, Step: 2},
			{Path: "/1/price", Value: "7"},
		}
		diff := cmp.Diff(want, result.Sources, cmpopts.IgnoreFields(phone.Source{}, "App"))
		if err != nil || string(result.Data) != data || diff != "" {
			t.Errorf("got %s, %v\n%s", result.Data, err, diff)
		}
	})
}

func TestDataIsValidOrTheRunFails(t *testing.T) {
	const good, bad = `[{"shop":"A","price":1}]`, `[{"shop":"A","price":"low"}]`
	within(t, map[string][]string{"mended": {bad, good}, "never valid": {bad, bad}}, func(t *testing.T, texts []string) {
		m := &rewritingModel{fakeModel: plays(finish), texts: texts}
		agent := newAgent(t, phone.Config{Device: &fakePhone{page: listPage}, Model: m})
		result, err := agent.RunFrom(t.Context(), priceTask(t))
		if req := m.requests[1]; !strings.Contains(req.Notes[0], "Network") || !strings.Contains(req.Instruction, "low") {
			t.Errorf("the second request was %+v", req)
		}
		mended := err == nil && result.Outcome == phone.Finished && string(result.Data) == good
		failed := err != nil && result.Outcome == phone.Failed && result.Data == nil &&
			strings.Contains(result.Message, "price")
		if mended != (texts[1] == good) || mended == failed {
			t.Errorf("it ended as %s with %s: %v", result.Outcome, result.Data, err)
		}
	})
}

func TestDataAndScreenTextKeepSecretsOutOfTheRecord(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := &fakePhone{page: page{title: "Inbox", text: "Your verification code is 483920", button: "Next"}}
		m, rec := plays(actions.Finish{Message: `[{"shop":"Inbox","price":483920}]`}), &recorder{}
		result, err := newAgent(t, phone.Config{Device: f, Model: m, Recorder: rec}).RunFrom(t.Context(), priceTask(t))
		recorded, marshalErr := json.Marshal(rec.records)
		if err != nil || marshalErr != nil || strings.Contains(string(recorded), "483920") {
			t.Errorf("%v, %v in the record %s", err, marshalErr, recorded)
		}
		if !strings.Contains(string(result.Data), "483920") {
			t.Errorf("the caller got %s", result.Data)
		}
	})
}
