package schema

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/goccy/go-yaml"
)

func validate(t *testing.T, kind string, file []byte) error {
	t.Helper()
	resolved, err := Of(kind).Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	data, err := yaml.YAMLToJSON(file)
	if err != nil {
		t.Fatal(err)
	}
	var document any
	if err := json.Unmarshal(data, &document); err != nil {
		t.Fatal(err)
	}
	return resolved.Validate(document)
}

func TestTheProjectsOwnFilesAreValid(t *testing.T) {
	for path, kind := range map[string]string{
		"../../../testdata/suites/bank.yaml":          "suite",
		"../../../testdata/suites/journeys.yaml":      "suite",
		"../../../testdata/suites/shop.yaml":          "suite",
		"../../../testdata/suites/flows/sign-in.yaml": "flow",
		"../../qa/suite/testdata/v1/suite.yaml":       "suite",
		"../../qa/flow/testdata/v1.yaml":              "flow",
		"../../front/cli/policy_starter.yaml":         "policy",
	} {
		file, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if err := validate(t, kind, file); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestShortFormsPassAndMistakesDoNot(t *testing.T) {
	const head = "version: 1\napp: {package: a.b}\ncases: []\n"
	for _, tt := range []struct {
		kind, file string
		valid      bool
	}{
		{"suite", head + "setup: clear", true},
		{"suite", head + "setup: [reboot]", false},
		{"suite", head + "limits: {time: 5}", false},
		{"suite", "version: 1", false},
		{"policy", "{trusted: [a.b, {package: c.d, see: true}], rules: [{app: a.b, verdict: ask}]}", true},
		{"policy", "rules: [{verdict: maybe}]", false},
		{"config", "{timeout: 90, guard: small, extra_body: {a: [1]}, runs: {max_size: 2GB}}", true},
		{"config", "max_step: 5", false},
		{"config", "max_steps: many", false},
	} {
		if err := validate(t, tt.kind, []byte(tt.file)); (err == nil) != tt.valid {
			t.Errorf("the %s %q: got %v, want valid = %v", tt.kind, tt.file, err, tt.valid)
		}
	}
}
