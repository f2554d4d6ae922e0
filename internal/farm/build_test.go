package farm_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/internal/qa/suite"
)

func TestASuiteWithABuildIsRefusedAtSubmission(t *testing.T) {
	const text = "version: 1\napp: {package: a.b, apk: a.apk}\ncases: [{name: a, task: look, checks: [text: a]}]"
	s, err := suite.Parse("a.yaml", map[string][]byte{"a.yaml": []byte(text)})
	if err != nil {
		t.Fatal(err)
	}
	_, err = farm.NewSuite(s, farm.Terms{Version: farm.Version}, "")
	if !strings.Contains(fmt.Sprint(err), "a worker installs no build") {
		t.Errorf("got %v", err)
	}
}

func TestOfTheBundledSuitesTheShopIsAcceptedAndTheJourneysAreRefusedForTheirSteps(t *testing.T) {
	for name, want := range map[string]string{"shop": "<nil>", "journeys": "the case has steps"} {
		s, err := suite.Load("../../testdata/suites/" + name + ".yaml")
		if err != nil {
			t.Fatal(err)
		}
		_, err = farm.NewSuite(s, farm.Terms{Version: farm.Version}, "")
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}
