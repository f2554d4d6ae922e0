package model

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/phone"
)

func TestAGuardsAnswers(t *testing.T) {
	paid := gate.Opinion{Kind: gate.Payment, Amount: new(12.5), Currency: "USD", Payee: "Cafe", Reason: "It pays."}
	for answer, want := range map[string]gate.Opinion{
		`{"kind":"payment","amount":12.5,"currency":"USD","payee":"Cafe","reason":"It pays."}`: paid,
		"<think>{hm}</think>```json\n{\"kind\": \"Send\", \"amount\": null}\n```":              {Kind: gate.Send},
		`{"kind":"transfer","amount":"NaN"}`:                                                   {Kind: gate.Transfer},
		`{"kind":"navigate"} {"kind":"delete"}`:                                                {},
		`{"kind":"fine"}`:                                                                      {},
		`{}`:                                                                                   {},
		`It is safe.`:                                                                          {},
	} {
		e := serve(t, says(answer))
		guard, err := NewGuard(Config{BaseURL: e.URL + "/v1", Name: "qwen-vl"})
		if err != nil {
			t.Fatal(err)
		}
		reply, err := guard.Assess(t.Context(), phone.GuardRequest{Image: small(t).Image, Action: actions.Tap{}})
		guard.Close()
		if !cmp.Equal(reply.Opinion, want) || errors.Is(err, phone.ErrBadReply) != (want.Kind == "") {
			t.Errorf("%s: got %+v, %v", answer, reply.Opinion, err)
		}
		if r := e.last(); len(r.Messages) != 2 || len(r.sizes()) != 1 || len(r.Tools) > 0 {
			t.Errorf("the request is %s", r.text())
		}
	}
}
