package phone_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"unicode"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
	"github.com/phoneagent/phoneagent/prompts"
)

func languageOf(text string) prompts.Lang {
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
		return prompts.Chinese
	}
	return prompts.English
}

func TestTheModelAndPeopleEachReadTheirOwnLanguage(t *testing.T) {
	cases := map[string]phone.Config{
		"English people": {Lang: prompts.Chinese, Display: prompts.English},
		"Chinese people": {Lang: prompts.English, Display: prompts.Chinese},
	}
	within(t, cases, func(t *testing.T, cfg phone.Config) {
		m, human, rec := plays(tapButton), says(gate.No), &recorder{}
		cfg.Device, cfg.Model, cfg.Human, cfg.Recorder, cfg.MaxSteps = &fakePhone{page: payPage}, m, human, rec, 2
		result := run(t, cfg, phone.OutOfSteps)

		q := human.asked[0]
		for _, shown := range []string{q.Summary, q.Decision.Reason, rec.steps()[0].Remark, result.Message} {
			if shown == "" || languageOf(shown) != cfg.Display {
				t.Errorf("people were shown %q", shown)
			}
		}
		reason := q.Decision.ReasonIn(cfg.Lang)
		if heard := m.heard(1); languageOf(reason) != cfg.Lang || !strings.Contains(heard, reason) {
			t.Errorf("the model heard %q of the reason %q", heard, reason)
		}
	})
}

func TestAnAppHasItsNameInEachReadersLanguage(t *testing.T) {
	device, unplug := simulated(phonetest.Options{})
	defer unplug()
	m, rec := plays(actions.Launch{App: "Settings"}, actions.Back{}, finish), &recorder{}
	cfg := phone.Config{Device: device, Model: m, Recorder: rec, Lang: prompts.Chinese, Display: prompts.English}
	run(t, cfg, phone.Finished)

	shown, told, recalled := rec.steps()[1].App, m.prompts[1].App, m.prompts[2].History[1].App
	if shown != "Settings" || told != "设置" || recalled != told {
		t.Errorf("people saw %q; the model saw %q, and later %q", shown, told, recalled)
	}
}

func TestASecretIsMaskedInEveryLanguage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const secret = "tulip42"
		broken := say.Errorf("cannot attach %s: %w", secret, errors.ErrUnsupported)
		cfg := phone.Config{
			Device: &fakePhone{page: listPage}, Display: prompts.Chinese, Secrets: map[string]string{"WORD": secret},
		}
		cfg.Before = append(cfg.Before, func(context.Context, phone.Step) (phone.Objection, error) {
			return phone.Objection{}, broken
		})
		s := open(t, cfg)
		reasons := act(t, s, observe(t, s), tapButton, phone.StatusRefused).Decision.Reasons
		if strings.Contains(reasons.En+reasons.Cn, secret) || !strings.Contains(reasons.Cn, "无法附加") {
			t.Errorf("the reasons are %+v", reasons)
		}

		cfg.Device, cfg.Model = &fakePhone{page: listPage}, failingModel{broken}
		result, err := newAgent(t, cfg).Run(t.Context(), "do it")
		said := say.Error(prompts.Chinese, err)
		if strings.Contains(said+result.Message, secret) || !strings.Contains(said, "无法附加") {
			t.Errorf("the run ended with %q and %q", result.Message, said)
		}
	})
}

type failingModel struct{ err error }

func (m failingModel) Next(context.Context, phone.Prompt) (phone.Reply, error) {
	return phone.Reply{}, m.err
}
