package phone_test

import (
	"encoding/json"
	"image"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot"
)

// outputs runs a task, and returns all that was shown or stored, and all that
// the model was told.
func outputs(t *testing.T, cfg phone.Config, task string) (shown, told string) {
	t.Helper()
	rec := &recorder{}
	var events []phone.Event
	var reasoning string
	cfg.Recorder, cfg.OnEvent = rec, func(e phone.Event) {
		events = append(events, e)
		if e.Kind == phone.EventReasoning {
			reasoning += e.Text
		}
	}
	result, err := newAgent(t, cfg).Run(t.Context(), task)
	if err != nil || result.Outcome != phone.Finished {
		t.Fatalf("the run ended %s: %s", result.Outcome, result.Message)
	}
	all, err := json.Marshal([]any{rec.records, events, result, result.State})
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range cfg.Model.(*fakeModel).prompts {
		text, _ := json.Marshal([]any{p.Task, p.History, p.Notes, p.Elements, p.Notice})
		told += string(text)
	}
	return string(all) + reasoning, told
}

func TestASecretGoesOnlyToThePhone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const secret = "tulip 42 river"
		f := &fakePhone{page: notePage}
		m := plays(actions.Type{Text: "{{secret:WORD}}"}, actions.Note{}, actions.Finish{Message: "typed " + secret})
		m.reasoning = []string{"I see tul", "ip 4", "2 river here."}
		cfg := phone.Config{Device: f, Model: m, Human: says(gate.Yes), Secrets: map[string]string{"WORD": secret},
			Observe: phone.ViewBoth}
		shown, told := outputs(t, cfg, "type "+secret)
		if strings.Contains(shown+told, "tulip") || f.sent()[0].Text != secret {
			t.Errorf("the phone got %q, and the rest saw:\n%s\n%s", f.sent()[0].Text, shown, told)
		}
		field := image.Rect(20, 130, 180, 150)
		want := screenshot.New(f.page.paint()).Mask(field)
		if m.prompts[1].Observation.Frame.Changes(want, want.Bounds()) != nil {
			t.Error("the field is not masked in the next image")
		}
	})
}

func TestCodesAndPasswordsReachTheModelAndNoRecord(t *testing.T) {
	type test struct {
		page    page
		task    string
		answer  string
		actions []actions.Action
	}
	codePage := page{title: "Verify", field: "Verification code", button: "Help"}
	typeIt := actions.Type{Text: "889922"}
	within(t, map[string]test{
		"from a takeover": {codePage, "sign in", "889922", []actions.Action{actions.TakeOver{}, typeIt, finish}},
		"in the task":     {loginPage, "打开银行，输入密码 889922", "", []actions.Action{typeIt, finish}},
		"from nowhere":    {loginPage, "sign in", "", []actions.Action{typeIt, finish}},
	}, func(t *testing.T, tt test) {
		f, owner := &fakePhone{page: tt.page}, says(gate.Yes)
		if tt.answer != "" {
			owner.answer.Values = map[string]string{"answer": tt.answer}
		}
		shown, told := outputs(t, phone.Config{Device: f, Model: plays(tt.actions...), Human: owner}, tt.task)
		if strings.Contains(shown, "889922") || !strings.Contains(told, "889922") || f.sent()[0].Text != "889922" ||
			len(owner.asked) != 1 {
			t.Errorf("%d questions; the model saw %s\nand the record %s", len(owner.asked), told, shown)
		}
	})
}

func TestAnAnswerForAPasswordFieldIsASecret(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, owner := &fakePhone{page: loginPage}, &person{
			answer: phone.Answer{Values: map[string]string{"answer": "hunter"}},
		}
		m := plays(actions.TakeOver{}, actions.Type{Text: "{{secret:answer}}"}, finish)
		shown, told := outputs(t, phone.Config{Device: f, Model: m, Human: owner}, "sign in")
		if strings.Contains(shown+told, "hunter") || !owner.asked[0].Secret || f.sent()[0].Text != "hunter" ||
			!strings.Contains(m.heard(1), "{{secret:answer}}") {
			t.Errorf("the model saw %s\nand the record %s", told, shown)
		}
	})
}

func TestAnUnknownSecretIsNotTyped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := &fakePhone{page: loginPage}
		s := open(t, phone.Config{Device: f, Secrets: map[string]string{"PIN": "135790"}})
		step := act(t, s, observe(t, s), actions.Type{Text: "{{secret:PASS}}"}, phone.StatusFailed)
		if !strings.Contains(step.Feedback, "PIN") {
			t.Errorf("the feedback %q does not name the secrets", step.Feedback)
		}
		wantInputs(t, f)
	})
}

func TestSeeDrawsAWireframeUnlessThePinFails(t *testing.T) {
	within(t, map[string]string{"unpinned": "", "pinned": strings.Repeat("ab", 32)}, func(t *testing.T, pin string) {
		secure := listPage
		secure.secure, secure.refuses = true, true
		policy := gate.Policy{Trusted: []apps.Trust{{Package: fakePackage, See: true, SHA256: pin}}}
		s := open(t, phone.Config{Device: &fakePhone{page: secure}, Policy: policy, Human: says("")})
		obs, want := observe(t, s), phone.StatusHandedOver
		if pin == "" {
			want = phone.StatusDone
		}
		if _, black := obs.Frame.Blank(obs.Frame.Bounds()); obs.Wireframe == black || black != (pin != "") {
			t.Errorf("Wireframe = %v, black = %v", obs.Wireframe, black)
		}
		act(t, s, obs, tapButton, want)
	})
}
