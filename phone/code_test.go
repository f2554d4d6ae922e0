package phone_test

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/phone"
)

var (
	secureCodePage = page{title: "Verify", field: "Code", secure: true, refuses: true}
	askForCode     = actions.TakeOver{Message: "Enter the code"}
	typeCode       = actions.Type{Text: "889922"}
)

func gives(text string) *person {
	answer, _ := phone.ParseAnswer(text)
	return &person{answer: answer}
}

func TestAGivenCodeIsTypedOnAProtectedScreen(t *testing.T) {
	type test struct {
		first  actions.Action
		answer string
		typed  actions.Type
	}
	within(t, map[string]test{
		"asked for":        {askForCode, "889922", typeCode},
		"in groups":        {askForCode, "889 922", typeCode},
		"of letters":       {askForCode, "kxqzpw", actions.Type{Text: "kxqzpw"}},
		"after a guess":    {actions.Type{Text: "000000"}, "889922", typeCode},
		"as a secret":      {askForCode, `{"secrets": {"A": "889922"}}`, actions.Type{Text: "{{secret:A}}"}},
		"in a note":        {askForCode, `{"note": "it is 889922"}`, typeCode},
		"with its key too": {askForCode, "889922", actions.Type{Text: "889922", Submit: true}},
	}, func(t *testing.T, tt test) {
		f, m, owner := &fakePhone{page: secureCodePage}, plays(tt.first, tt.typed, finish), gives(tt.answer)
		shown, _ := outputs(t, phone.Config{Device: f, Model: m, Human: owner}, "sign in")
		wantInputs(t, f, phone.InputText)
		if len(owner.asked) != 1 || owner.asked[0].OnPhone || strings.Contains(owner.asked[0].Message, "do(") {
			t.Errorf("the person was asked %+v", owner.asked)
		}
		if !strings.Contains(m.prompts[1].Notice, "Type it now") || strings.Contains(shown, f.sent()[0].Text) {
			t.Errorf("the model was told %q, and the record has %s", m.prompts[1].Notice, shown)
		}
	})
}

func TestAGivenCodeOpensAProtectedScreenToNothingElse(t *testing.T) {
	otherWindow, noField := secureCodePage, secureCodePage
	otherWindow.window, noField.field = "2", ""
	type test struct {
		then    page
		actions []actions.Action
		inputs  int
	}
	within(t, map[string]test{
		"another text":   {secureCodePage, []actions.Action{actions.Type{Text: "8899220"}}, 0},
		"a touch":        {secureCodePage, []actions.Action{tapButton}, 0},
		"a second time":  {secureCodePage, []actions.Action{typeCode, typeCode}, 1},
		"another window": {otherWindow, []actions.Action{typeCode}, 0},
		"no field":       {noField, []actions.Action{typeCode}, 0},
	}, func(t *testing.T, tt test) {
		f, owner := &fakePhone{page: secureCodePage}, gives("889922")
		owner.during = func(phone.Question) { f.show(tt.then) }
		m := plays(append(append([]actions.Action{askForCode}, tt.actions...), finish)...)
		run(t, phone.Config{Device: f, Model: m, Human: owner}, phone.Finished)
		if len(f.sent()) != tt.inputs || len(owner.asked) != 2 {
			t.Errorf("the phone got %v after %d questions", f.sent(), len(owner.asked))
		}
	})
}

func TestAPersonIsToldIfACodeCouldNotBeTyped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, owner := &fakePhone{page: page{title: "Verify", secure: true}}, gives("")
		run(t, phone.Config{Device: f, Model: plays(askForCode, finish), Human: owner}, phone.Finished)
		if q := owner.asked[0]; !q.OnPhone || !strings.Contains(q.Message, "on the phone itself") {
			t.Errorf("the question was %+v", q)
		}
	})
}

func TestACodeThatSteersIsHiddenAndAnswersTheTakeover(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, rec := &fakePhone{page: secureCodePage}, &recorder{}
		var agent *phone.Agent
		agent = newAgent(t, phone.Config{
			Device: f, Model: plays(askForCode, typeCode, finish), Human: absent, Recorder: rec,
			OnEvent: func(e phone.Event) {
				if e.Kind == phone.EventAsked {
					agent.Steer("889922")
				}
			},
		})
		result, err := agent.Run(t.Context(), "sign in")
		if all, _ := json.Marshal(rec.records); err != nil || strings.Contains(string(all), "889922") {
			t.Errorf("the run ended with %q (%v), and the record has %s", result.Message, err, all)
		}
		wantInputs(t, f, phone.InputText)
	})
}

func TestACodeStaysHiddenAfterAResumption(t *testing.T) {
	within(t, map[string]string{"digits": "889922", "letters": "kxqzpw"}, func(t *testing.T, code string) {
		f := &fakePhone{page: listPage}
		first := run(t, phone.Config{Device: f, Model: plays(askForCode, finish), Human: gives(code)}, phone.Finished)

		rec, m := &recorder{}, plays(actions.Finish{Message: "I used " + code + " for order 1234"})
		result, err := newAgent(t, phone.Config{Device: f, Model: m, Recorder: rec}).RunFrom(t.Context(), first.State)
		all, _ := json.Marshal([]any{first.State, rec.records})
		if err != nil || result.Message != "I used [hidden] for order 1234" || strings.Contains(string(all), code) {
			t.Errorf("the run ended with %q (%v), and the record has %s", result.Message, err, all)
		}
	})
}

func TestPeopleAreNotGivenTheModelsAdvice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rec, m := &recorder{}, plays(nil, actions.Type{Text: "{{secret:A}}"}, actions.CallAPI{Instruction: "sum"},
			tapButton, finish)
		run(t, phone.Config{Device: &fakePhone{page: payPage}, Model: m, Recorder: rec}, phone.Refused)
		for _, st := range rec.steps() {
			for _, advice := range []string{"Do not", "Take_over", "Note", "valid call", "%!"} {
				if st.Remark == "" || strings.Contains(st.Remark, advice) {
					t.Errorf("step %d is explained as %q", st.Number, st.Remark)
				}
			}
		}
	})
}
