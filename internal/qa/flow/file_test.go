package flow

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"
)

const fixture = "testdata/v1.yaml"

// The fixture has every key of version 1. It must never be edited to make a test pass.
func TestAVersion1FlowReadsAndWritesAsItDid(t *testing.T) {
	data, err := os.ReadFile(fixture)
	if err != nil {
		t.Fatal(err)
	}
	f, err := Parse(fixture, data)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.ReplaceAll(string(data), "\r\n", "\n"), string(f.Marshal())); diff != "" {
		t.Error(diff)
	}
}

func TestAnyTextSurvivesTheFile(t *testing.T) {
	awkward := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"007", "1.10", "null",
		"~", "No", ".5", "a: b", "a, b", " x", "#", "'", `\`, "a\nb", "a  b"}))
	rapid.Check(t, func(t *rapid.T) {
		s := awkward.Filter(func(s string) bool { return !strings.Contains(s, "{{") }).Draw(t, "text")
		want := &Flow{Version: version, Task: "x" + s, Vars: Vars{"v": s}, Steps: []Step{
			{Type: &s, On: &Target{ID: "f", Near: s}, Screen: Screen{App: "app", Shows: []string{s}}},
			{Done: true, Screen: Screen{App: "app"}},
		}}
		got, err := Parse("flow.yaml", want.Marshal())
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
			t.Fatalf("%v\n%s\n%s", err, want.Marshal(), diff)
		}
	})
}

func TestMistakesInAFlowAreNamedByLine(t *testing.T) {
	const head, done = "version: 1\ntask: pay\nsteps:\n", "  - {done: true, screen: {app: a}}\n"
	for file, want := range map[string]string{
		"version: 2\ntask: pay\nnew_key: 1\n": "f.yaml:1:10: this flow has format version 2",
		"task: pay\n":                         "a flow begins with",
		head + "  - launch: Bank\n":           "f.yaml:4:5: the last step",
		head + "  - tapp: Pay\n" + done:       `f.yaml:4:5: unknown key "tapp": did you mean "tap"?`,
		head + "  - tap: Pay\n" + done:        "f.yaml:4:5: the step does not say which screen",

		head + "  - {tap: Pay, key: back}\n" + done:                          "both tap and key",
		head + "  - {tap: {at: [1]}, screen: {app: a}}\n" + done:             `"at" is [x, y]`,
		head + "  - {swipe: {from: [1, 2]}, screen: {app: a}}\n" + done:      "a swipe needs from and to",
		head + "  - {type: \"{{amount}}\", screen: {app: a}}\n" + done:       "{{amount}} has no value",
		head + "  - {tap: {id: a, among: 2}, screen: {app: a}}\n" + done:     `"at" is [x, y]`,
		head + "  - {tap: Pay, on: {id: amount}, screen: {app: a}}\n" + done: `"on" goes with`,
		head + "  - {key: back, wait: 2h, screen: {app: a}}\n" + done:        "wait from 0s to 1m0s",
	} {
		if _, err := Parse("f.yaml", []byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want %q", file, err, want)
		}
	}
}

// FuzzParse also plays each flow that is accepted, which must not panic.
func FuzzParse(f *testing.F) {
	seed, err := os.ReadFile(fixture)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		flow, err := Parse("f.yaml", data)
		if err != nil {
			return
		}
		if _, err := Parse("again.yaml", flow.Marshal()); err != nil {
			t.Fatalf("%v\n%s", err, flow.Marshal())
		}
		p := player{steps: flow.Steps, vars: flow.Vars}
		for i := range flow.Steps {
			flow.Steps[i].Screen = Screen{}
			if a, err := p.bind(i, page("A", card("Tea", 100), field("amount", 300, true))); a == nil && err == nil {
				t.Fatalf("%v gave nothing", flow.Steps[i])
			}
		}
	})
}
