package phone_test

import (
	"context"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/dev/ocrtest"
	"github.com/phoneagent/phoneagent/internal/ocr"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// chatWithNoTree returns a small phone that shows a chat, and gives no tree.
func chatWithNoTree() *phonetest.Phone {
	return small(phonetest.Options{Page: phonetest.PageChat, Quirks: []phonetest.Quirk{phonetest.NoTree}})
}

// payNow is a line in the middle of a small phone, and tapPayNow a tap on it.
var (
	payNow    = uitree.Line{Text: "Pay now", Bounds: image.Rect(52, 155, 92, 165)}
	tapPayNow = actions.Tap{At: actions.Point{X: 500, Y: 500}}
)

func TestThePixelsAreReadOnceAndOnlyWithoutATree(t *testing.T) {
	program := ocrtest.Install(t, payNow)
	p := small(phonetest.Options{Page: phonetest.PageChat})
	send, _ := p.Find("Send")
	s := open(t, phone.Config{Device: phonetest.Open(t, p)})
	if _, err := s.Judge(t.Context(), observe(t, s), actions.Tap{At: send}); err != nil || program.Log() != "" {
		t.Errorf("with a tree, the program did %q (%v)", program.Log(), err)
	}

	s = open(t, phone.Config{Device: phonetest.Open(t, chatWithNoTree())})
	d, err := s.Judge(t.Context(), observe(t, s), tapPayNow)
	if err != nil || d.Kind != gate.Payment || program.Log() != "start read" {
		t.Errorf("with none, Judge() = %s, %v, and the program did %q", d.Kind, err, program.Log())
	}
}

func TestAProtectedScreenIsNeverRead(t *testing.T) {
	program := ocrtest.Install(t, payNow)
	s := open(t, phone.Config{Device: phonetest.Open(t, small(phonetest.Options{Page: phonetest.PageCode}))})
	obs := observe(t, s)
	_, _ = s.Judge(t.Context(), obs, tapPayNow)
	if lines, err := obs.Lines(t.Context()); !obs.Protected || err == nil || program.Log() != "" {
		t.Errorf("got %v, %v, and the program did %q", lines, err, program.Log())
	}
}

func TestTheTextViewComesFromThePixelsWithSecretsMasked(t *testing.T) {
	ocrtest.Install(t, uitree.Line{Text: "Key hunter2hunter2", Bounds: payNow.Bounds})
	var got phone.Prompt
	model := phonetest.Step(func(_ context.Context, p phone.Prompt) (phone.Reply, error) {
		got = p
		return phone.Reply{Action: actions.Finish{}}, nil
	})
	run(t, phone.Config{
		Device: phonetest.Open(t, chatWithNoTree()), Model: model, Observe: phone.ViewText,
		Secrets: map[string]string{"key": "hunter2hunter2"},
	}, phone.Finished)
	if want := `1. text "Key {{secret:key}}" [500,500]`; got.Elements != want || got.Image != nil {
		t.Errorf("the model got %q, want %q and no image", got.Elements, want)
	}
	frame := got.Observation.Frame
	if frame.At(54, 156) != frame.At(90, 164) || frame.At(54, 156) == frame.At(72, 140) {
		t.Error("the secret is not painted over")
	}
}

func TestTesseractStandsInForAReaderThatCrashes(t *testing.T) {
	ocrtest.Install(t).CrashAlways()
	script := "#!/bin/sh\n" + `[ "$1" = --list-langs ] && echo eng || echo "Pay now"`
	if err := os.WriteFile(filepath.Join(ocr.Dir(), "tesseract"), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	p := phonetest.NewPhone(phonetest.Options{Page: phonetest.PageChat, Quirks: []phonetest.Quirk{phonetest.NoTree}})
	send, _ := p.Find("Send")
	var warnings []string
	s := open(t, phone.Config{Device: phonetest.Open(t, p), OnEvent: func(e phone.Event) {
		if e.Kind == phone.EventWarning {
			warnings = append(warnings, e.Text)
		}
	}})
	if d, err := s.Judge(t.Context(), observe(t, s), actions.Tap{At: send}); err != nil || d.Kind != gate.Payment {
		t.Errorf("Judge() = %s, %v; want a payment", d.Kind, err)
	}
	_, _ = s.Close(t.Context())
	if len(warnings) != 1 || !strings.Contains(warnings[0], "SIGSEGV") {
		t.Errorf("the warnings are %q", warnings)
	}
}
