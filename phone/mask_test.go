package phone_test

import (
	"context"
	"encoding/json"
	"image"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/dev/ocrtest"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
	"github.com/phoneagent/phoneagent/screenshot"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

type secrets = map[string]string

func TestASecretCannotChangeWhatTheGateReads(t *testing.T) {
	small := gate.Policy{
		Rules: []gate.Rule{{Kind: []gate.Kind{gate.Payment}, MaxAmount: new(50.0), Verdict: gate.Allow}},
	}
	within(t, map[string]string{"part of the amount": "1000", "the button": "Pay now"},
		func(t *testing.T, secret string) {
			f := &fakePhone{page: page{title: "Corner Shop", text: "¥21000", button: "Pay now"}}
			s := open(t, phone.Config{Device: f, Policy: small, Secrets: secrets{"A": secret}})
			step := act(t, s, observe(t, s), tapButton, phone.StatusRefused)
			if d := step.Decision; d.Amount == nil || *d.Amount != 21000 || strings.Contains(d.Label, secret) {
				t.Errorf("the gate read %+v", d)
			}
		})
}

func TestASecretRunTogetherWithOtherTextIsMasked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := plays(actions.Type{Text: "0{{secret:PIN}}0"}, finish)
		cfg := phone.Config{Device: &fakePhone{page: notePage}, Model: m, Human: says(gate.Yes),
			Secrets: secrets{"PIN": "4821"}, Observe: phone.ViewBoth}
		if _, told := outputs(t, cfg, "write"); strings.Contains(told, "4821") {
			t.Errorf("the model saw %s", told)
		}
	})
}

func TestACodeInTheNotesIsOnlyForTheModel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := plays(actions.Note{}, finish)
		m.reasoning = []string{"Its verification code is 889922."}
		f := &fakePhone{page: page{title: "Messages", text: "Your verification code is 889922", button: "PIN: 735104"}}
		shown, _ := outputs(t, phone.Config{Device: f, Model: m}, "read the message")
		notes := m.prompts[1].Notes
		if strings.Contains(shown, `PIN: 735104`) || !strings.Contains(notes[0], "889922") {
			t.Errorf("the model's notes are %q, and the record has %s", notes, shown)
		}
	})
}

func TestAPasswordIsInNoRecordOfABadReplyOrARefusal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rec, owner := &recorder{}, &person{answer: phone.Answer{Note: "no, the password is daisy77"}}
		m := phonetest.NewScript(phonetest.Say(`do(action="Type", text="tulips`),
			phonetest.Do(actions.Type{Text: "wrong"}))
		run(t, phone.Config{Device: &fakePhone{page: loginPage}, Model: m, Human: owner, Recorder: rec}, phone.Refused)
		all, _ := json.Marshal(rec.records)
		if strings.Contains(string(all), "tulips") || strings.Contains(string(all), "daisy") {
			t.Errorf("the record has %s", all)
		}
	})
}

func TestASecretLeftOnTheScreenIsMaskedInTheNextRun(t *testing.T) {
	within(t, map[string]phone.State{
		"resumed":   {Started: true},
		"follow-up": {Earlier: []phone.Exchange{{Task: "fill it in"}}},
	}, func(t *testing.T, from phone.State) {
		p := notePage
		p.value = "tulip42"
		s, err := phone.Open(t.Context(), phone.Config{
			Device: &fakePhone{page: p}, Secrets: secrets{"A": p.value},
		}, from)
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close(context.Background())
		want := screenshot.New(p.paint()).Mask(image.Rect(20, 130, 180, 150))
		if observe(t, s).Frame.Changes(want, want.Bounds()) != nil {
			t.Error("the field is not masked")
		}
	})
}

func TestTheTreeOfAPageThatTurnsSecureIsWithheld(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := &fakePhone{page: listPage}
		obs, err := open(t, phone.Config{Device: f}).Look(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		f.show(page{title: "Balance 1,024.00", secure: true})
		time.Sleep(time.Second)
		if tree, err := obs.Tree(t.Context()); err == nil || tree != nil {
			t.Errorf("Tree() = %q, %v", texts(tree), err)
		}
	})
}

func TestASecretIsPaintedOverWhereverAndWheneverItShows(t *testing.T) {
	type test struct {
		secrets secrets
		typed   string
	}
	within(t, map[string]test{
		"declared, and never typed":   {secrets{"A": "tulip42\r"}, ""},
		"declared, and typed":         {secrets{"A": "tulip42"}, "{{secret:A}}"},
		"typed into a password field": {nil, "tulip42"},
	}, func(t *testing.T, tt test) {
		f := &fakePhone{page: loginPage}
		s := open(t, phone.Config{Device: f, Secrets: tt.secrets, Human: says(gate.Yes)})
		if tt.typed != "" {
			act(t, s, observe(t, s), actions.Type{Text: tt.typed}, phone.StatusDone)
		}
		f.show(listPage)
		for range 10 {
			observe(t, s)
		}
		summary := page{title: "Summary", text: "Password: TULIP42", window: "2"}
		f.show(summary)
		want := screenshot.New(summary.paint()).Mask(image.Rect(20, 230, 180, 250))
		if observe(t, s).Frame.Changes(want, want.Bounds()) != nil {
			t.Error("the secret is not painted over")
		}
	})
}

func TestARunWithNoSecretNeverWaitsForATreeToShowAScreen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, began := open(t, phone.Config{Device: &fakePhone{page: page{title: "Video", noTree: true}}}), time.Now()
		observe(t, s)
		if took := time.Since(began); took > time.Second {
			t.Errorf("it took %v", took)
		}
	})
}

func TestAPasswordThatTheTaskHidIsMaskedOnceItIsTyped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := plays(actions.Type{Text: "tulips"}, actions.Finish{Message: "signed in with tulips"})
		cfg := phone.Config{Device: &fakePhone{page: loginPage}, Model: m, Human: says(gate.Yes)}
		shown, _ := outputs(t, cfg, "sign in: bob/tulips")
		_, later, _ := strings.Cut(shown, "not recognised until now")
		if strings.Contains(shown, "with tulips") || later == "" || strings.Contains(later, "tulips") {
			t.Errorf("the record has %s", shown)
		}
	})
}

func TestASecretThatTheTreeLeavesOutIsPaintedOver(t *testing.T) {
	ocrtest.Install(t, uitree.Line{Text: "Copied: TUL1P-42-RIVER", Bounds: image.Rect(40, 280, 160, 288)})
	f := &fakePhone{page: listPage, instant: true}
	obs := observe(t, open(t, phone.Config{Device: f, Secrets: secrets{"A": "tulip-42-river"}}))
	if obs.Frame.At(150, 284) == obs.Frame.At(150, 310) {
		t.Error("the toast is not painted over")
	}
}

// tellingModel has a plan, and checks a finish with a reason.
type tellingModel struct {
	*fakeModel
	plan, reason string
}

func (m tellingModel) Next(ctx context.Context, p phone.Prompt) (phone.Reply, error) {
	reply, err := m.fakeModel.Next(ctx, p)
	reply.Plan = phone.Plan(m.plan)
	return reply, err
}

func (m tellingModel) Verify(context.Context, phone.VerifyRequest) (phone.Verification, error) {
	return phone.Verification{Reason: m.reason}, nil
}

func TestACodeThatAnyModelWritesOutIsInNoRecord(t *testing.T) {
	const code = "the verification code 483920"
	type test struct{ plan, check, message, opinion string }
	within(t, map[string]test{
		"in the plan":              {plan: "[ ] Enter " + code},
		"in the check of a finish": {check: "It has not entered " + code},
		"in an action's message":   {message: "This submits " + code},
		"in the guard's claim":     {opinion: "It copies " + code},
	}, func(t *testing.T, tt test) {
		guard := guardFunc(func(context.Context, phone.GuardRequest) (phone.GuardReply, error) {
			return phone.GuardReply{Opinion: gate.Opinion{Kind: gate.Send, Reason: tt.opinion}}, nil
		})
		m := tellingModel{plays(actions.Tap{At: atButton, Message: tt.message}, finish), tt.plan, tt.check}
		rec, owner := &recorder{}, says(gate.Yes)
		cfg := phone.Config{
			Device: &fakePhone{page: iconPage}, Model: m, Guard: guard, Verify: true, Human: owner, Recorder: rec,
		}
		run(t, cfg, phone.GaveUp)
		shown, err := json.Marshal([]any{rec.records, owner.asked})
		if err != nil || strings.Contains(string(shown), "483920") || !strings.Contains(string(shown), "[hidden]") {
			t.Errorf("%v in %s", err, shown)
		}
		if given := m.prompts[1].Plan; string(given) != tt.plan {
			t.Errorf("the model got its plan back as %q", given)
		}
	})
}

func TestAFailedTreeIsWaitedForAgainOnlyOnANewPage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := &fakePhone{page: treeless(listPage)}
		s := open(t, phone.Config{Device: f, Secrets: secrets{"A": "tulip42"}})
		observe(t, s)
		began := time.Now()
		_, err := observe(t, s).Tree(t.Context())
		if took := time.Since(began); err == nil || took > time.Second {
			t.Errorf("the same screen and its tree took %v: %v", took, err)
		}
		summary := page{title: "Summary", text: "Password: tulip42"}
		f.show(summary)
		want := screenshot.New(summary.paint()).Mask(image.Rect(20, 230, 180, 250))
		if observe(t, s).Frame.Changes(want, want.Bounds()) != nil {
			t.Error("the secret on a new page of that window is not painted over")
		}
	})
}
