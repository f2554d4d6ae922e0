package android_test

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/android"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

// recordText keeps a run's records as JSON.
type recordText struct{ strings.Builder }

func (r *recordText) Record(_ context.Context, record phone.Record) error {
	return json.NewEncoder(r).Encode(record.Step)
}

func TestAPINIsTriedOnceAndThePhoneIsLockedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := phonetest.NewPhone(phonetest.Options{Page: phonetest.PageLock})
		server, dir := phonetest.NewServer(p), t.TempDir()
		defer server.Close()
		withPhone := func(use func(*android.Device)) {
			d, err := android.Open(t.Context(), android.Options{Dialer: server, Dir: dir})
			check(t, err)
			use(d)
			check(t, d.Close())
		}
		var records recordText
		run := func(pin string, model phonetest.Step, want phone.Outcome, wantTries int) {
			t.Helper()
			withPhone(func(d *android.Device) {
				agent, err := phone.New(phone.Config{Device: d, Model: model, Recorder: &records, UnlockPIN: pin})
				check(t, err)
				result, _ := agent.Run(t.Context(), "look")
				tries := slices.DeleteFunc(p.Inputs(), func(in phonetest.Input) bool { return in.Key != "enter" })
				screen, err := d.Screen(t.Context(), phone.ScreenRequest{})
				check(t, err)
				if result.Outcome != want || len(tries) != wantTries || !screen.Locked {
					t.Fatalf("%s (%s) after %d tries, locked %t; want %s after %d, locked",
						result.Outcome, result.Message, len(tries), screen.Locked, want, wantTries)
				}
			})
		}
		finish := phonetest.Say(`finish(message="done")`)
		fail := func(context.Context, phone.Prompt) (phone.Reply, error) { return phone.Reply{}, context.Canceled }

		run(phonetest.LockPIN, finish, phone.Finished, 1)
		run(phonetest.LockPIN, fail, phone.Failed, 2)
		run("111111", finish, phone.Unanswered, 3)
		run(phonetest.LockPIN, finish, phone.Unanswered, 3)
		withPhone(func(d *android.Device) { check(t, d.ResetUnlock()) })
		run(phonetest.LockPIN, finish, phone.Finished, 4)

		written := records.String() + strings.Join(p.Commands(), "\n")
		if strings.Contains(written, `"`+phonetest.LockPIN) || strings.Contains(written, "9 12 15") {
			t.Error("the PIN is in a record or a command line")
		}
		if !strings.Contains(written, `"kind":"unlock"`) || !strings.Contains(written, `"kind":"lock"`) {
			t.Error("the unlocking and the locking are not both on record")
		}
	})
}
