package android_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/phoneagent/phoneagent/internal/sim/adbtest"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/android"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

func TestChoosingAPhone(t *testing.T) {
	ready := func(serial string) *phonetest.Phone { return phonetest.NewPhone(phonetest.Options{Serial: serial}) }
	stranger := phonetest.NewPhone(phonetest.Options{Serial: "new", Quirks: quirks(phonetest.Unauthorized)})
	for _, tt := range []struct {
		phones   []*phonetest.Phone
		id, want string // The id that is opened, or a part of the error.
	}{
		{nil, "", "turn on USB debugging"},
		{[]*phonetest.Phone{ready("a")}, "", "opened a"},
		{[]*phonetest.Phone{ready("a"), ready("b")}, "", "(a, b): choose one with --device-id"},
		{[]*phonetest.Phone{ready("a"), ready("b")}, "b", "opened b"},
		{[]*phonetest.Phone{ready("a"), ready("192.0.2.7:5555")}, "", "several phones"},
		{[]*phonetest.Phone{ready("a"), ready("192.0.2.7:5555")}, "192.0.2.7", "opened 192.0.2.7:5555"},
		{[]*phonetest.Phone{ready("a")}, "192.0.2.7:5555", "--connect 192.0.2.7:5555`, or choose from a"},
		{[]*phonetest.Phone{ready("a"), stranger}, "", "new [unauthorized]"},
		{[]*phonetest.Phone{stranger}, "", "Allow USB debugging"},
	} {
		opts := plugIn(t, tt.phones...)
		opts.ID = tt.id
		d, err := android.Open(t.Context(), opts)
		got := fmt.Sprint(err)
		if err == nil {
			info, _ := d.Info(t.Context())
			got = "opened " + info.ID
			check(t, d.Close())
		}
		if !strings.Contains(got, tt.want) {
			t.Errorf("id %q among %d phones: got %q, want %q", tt.id, len(tt.phones), got, tt.want)
		}
	}
}

func TestAnOfflineEntryDoesNotHideThePhone(t *testing.T) {
	gone := phonetest.NewPhone(phonetest.Options{Serial: "192.0.2.7:5555"})
	opts := plugIn(t, gone, phonetest.NewPhone(phonetest.Options{Serial: "a"}))
	gone.Disconnect()
	if info, _ := open(t, opts).Info(t.Context()); info.ID != "a" {
		t.Errorf("opened %s", info.ID)
	}
}

func TestOneRunHoldsAPhone(t *testing.T) {
	p := phonetest.NewPhone(phonetest.Options{})
	opts := plugIn(t, p)
	opts.Holder = "the nightly suite"
	first := open(t, opts)
	_, err := android.Open(t.Context(), opts)
	wantError(t, err, fmt.Sprintf("pid %d", os.Getpid()))
	wantError(t, err, "the nightly suite")

	looking := opts
	looking.ReadOnly = true
	watcher := open(t, looking)
	_, err = watcher.Screen(t.Context(), phone.ScreenRequest{})
	check(t, err)
	wantError(t, watcher.Input(t.Context(), tap(1, 1)), "read-only", phone.ErrNotSent)

	check(t, first.Close())
	wantError(t, first.Input(t.Context(), tap(1, 1)), "closed", phone.ErrNotSent)
	open(t, opts)
	if inputs := p.Inputs(); len(inputs) > 0 {
		t.Errorf("the phone got %v", inputs)
	}
}

func TestALinkThatDropsAndReturns(t *testing.T) {
	for _, serial := range []string{"cable", "192.0.2.7:5555"} {
		p, d := start(t, phonetest.Options{Serial: serial})
		p.OnInput(func(phonetest.Input) { p.Disconnect() })
		wantError(t, d.Input(t.Context(), tap(1, 1)), serial, phone.ErrDisconnected)
		wantError(t, d.Input(t.Context(), tap(2, 2)), serial, phone.ErrDisconnected, phone.ErrNotSent)
		_, err := d.Capture(t.Context(), phone.CaptureRequest{})
		wantError(t, err, serial, phone.ErrDisconnected)

		brief, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
		wantError(t, d.Reconnect(brief), "did not come back", phone.ErrDisconnected)
		cancel()

		p.Reconnect()
		check(t, d.Reconnect(t.Context()))
		_, err = d.Screen(t.Context(), phone.ScreenRequest{})
		check(t, err)
		if inputs := p.Inputs(); len(inputs) != 1 {
			t.Errorf("%s got %v, want one tap", serial, inputs)
		}
	}
}

func TestThroughARealServer(t *testing.T) {
	p := phonetest.NewPhone(phonetest.Options{Page: phonetest.PageChat})
	addr, serials := adbtest.Start(t, p)
	opts := android.Options{Server: addr, Dir: t.TempDir()}
	list, err := android.List(t.Context(), opts)
	if err != nil || len(list) != 1 || list[0].ID != serials[0] || list[0].Model == "" || list[0].Problem != "" ||
		!list[0].Wireless {
		t.Fatalf("List = %+v, %v", list, err)
	}
	d := open(t, opts)
	text := strings.Repeat("长消息 ", 1000)
	check(t, d.Input(t.Context(), phone.Input{Kind: phone.InputText, Text: text, Field: focus(t, p, d, "Message")}))
	tree, err := d.Tree(t.Context())
	check(t, err)
	if got := tree.Focused().Text; got != text {
		t.Errorf("the field has %d bytes, want %d", len(got), len(text))
	}

	p.Disconnect()
	_, err = d.Capture(t.Context(), phone.CaptureRequest{})
	wantError(t, err, serials[0], phone.ErrDisconnected)
	p.Reconnect()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	check(t, d.Reconnect(ctx))
	_, err = d.Capture(t.Context(), phone.CaptureRequest{})
	check(t, err)
}
