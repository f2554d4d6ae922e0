package phone_test

import (
	"image"
	"testing"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
	"github.com/phoneagent/phoneagent/prompts"
)

func TestAResumedRunKnowsTheAppByName(t *testing.T) {
	p := phonetest.NewPhone(phonetest.Options{Page: phonetest.PageConfirm, Size: image.Pt(144, 320)})
	cfg := phone.Config{Device: phonetest.Open(t, p), Lang: prompts.English}
	s, err := phone.Open(t.Context(), cfg, phone.State{Task: "pay", Started: true})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close(t.Context())
	if obs, err := s.Observe(t.Context()); err != nil || obs.App != "Test Bank" {
		t.Errorf("the first screen is %+v, %v", obs, err)
	}
}
