package cli

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/phone"
)

func TestExitCodes(t *testing.T) {
	broken := errors.New("broken")
	for _, tt := range []struct {
		outcome phone.Outcome
		refused int
		err     error
		want    exit.Code
	}{
		{phone.Finished, 0, nil, 0},
		{phone.Previewed, 0, nil, 0},
		{phone.GaveUp, 0, nil, 4},
		{phone.Stuck, 0, nil, 4},
		{phone.TimedOut, 0, nil, 4},
		{phone.OutOfSteps, 1, nil, 3},
		{phone.Unanswered, 0, nil, 3},
		{phone.Stopped, 0, nil, 3},
		{phone.Failed, 1, broken, 1},
		{phone.Failed, 0, exit.Misuse(broken), 2},
		{phone.Interrupted, 1, context.Canceled, 130},
		{"from a later version", 0, nil, 4},
	} {
		got := exit.Of(phone.Result{Outcome: tt.outcome, Refused: make([]phone.Ruling, tt.refused)}, tt.err)
		if got != tt.want {
			t.Errorf("%+v: got %d", tt, got)
		}
	}
}

func TestOptionalValuesMayFollowASpace(t *testing.T) {
	got := attachValues([]string{"--disconnect", "host:1", "--enable-tcpip", "-d", "A", "--", "--disconnect", "x"})
	want := []string{"--disconnect=host:1", "--enable-tcpip", "-d", "A", "--", "--disconnect", "x"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
