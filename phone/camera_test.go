package phone_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

type crashingCapture struct{ phone.Device }

func (crashingCapture) Capture(context.Context, phone.CaptureRequest) (phone.Capture, error) {
	return phone.Capture{}, fmt.Errorf("%w: Segmentation fault", phone.ErrCaptureRefused)
}

func TestAFailedCaptureIsShownOnceUnlessTheWindowIsSecure(t *testing.T) {
	for page, want := range map[phonetest.Page]int{phonetest.PageShop: 1, phonetest.PageStatement: 0} {
		runAtOnce(t, string(page), func(t *testing.T) {
			var warnings int
			count := func(e phone.Event) {
				if e.Kind == phone.EventWarning && strings.Contains(e.Text, "Segmentation fault") {
					warnings++
				}
			}
			device := crashingCapture{phonetest.Open(t, phonetest.NewPhone(phonetest.Options{Page: page}))}
			s, err := phone.Open(t.Context(), phone.Config{Device: device, OnEvent: count}, phone.State{})
			if err != nil {
				t.Fatal(err)
			}
			for range 2 {
				if _, err := s.Observe(t.Context()); err != nil {
					t.Error(err)
				}
			}
			_, _ = s.Close(t.Context())
			if warnings != want {
				t.Errorf("got %d warnings, want %d", warnings, want)
			}
		})
	}
}
