package android

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

const (
	// inputTimeout is the time for one input, and perInput what each further one
	// in the same command adds: before Android 12 each starts a Java process.
	inputTimeout = 20 * time.Second
	perInput     = 2 * time.Second
)

// Input implements [phone.Device]. If the link was down before anything could be
// sent, the error wraps both [phone.ErrNotSent] and [phone.ErrDisconnected].
func (d *Device) Input(ctx context.Context, in phone.Input) error {
	if err := d.writable(); err != nil {
		return notSent(err)
	}
	switch in.Kind {
	case phone.InputTap, phone.InputDoubleTap, phone.InputSwipe, phone.InputDrag, phone.InputKeypad:
		return d.touch(ctx, in)
	case phone.InputKey:
		code, err := keyCode(in.Key)
		if err != nil {
			return notSent(err)
		}
		return d.press(ctx, code)
	case phone.InputWake:
		return d.press(ctx, keyWake)
	case phone.InputUnlock:
		return d.unlock(ctx, in.Text)
	case phone.InputLock:
		return d.press(ctx, keySleep)
	case phone.InputKeepAwake:
		return d.press(ctx, keyNothing)
	case phone.InputText:
		return d.typeText(ctx, in)
	case phone.InputInstall:
		return d.install(ctx, in.Build)
	case phone.InputLaunch:
		return d.launch(ctx, in.Package)
	case phone.InputLink:
		return d.openLink(ctx, in)
	case phone.InputFile:
		return d.putFile(ctx, in)
	case phone.InputStopApp, phone.InputClearApp, phone.InputGrant:
		return d.manage(ctx, in)
	}
	return notSent(say.Errorf("%q is not a kind of input", in.Kind))
}

// withLines returns a command that reads its private arguments from stdin.
func withLines(line string, stdin []string) adb.Command {
	var text strings.Builder
	for _, s := range stdin {
		text.WriteString(s + "\n")
	}
	timeout := inputTimeout + perInput*time.Duration(len(stdin))
	return adb.Command{Line: line, Stdin: strings.NewReader(text.String()), Timeout: timeout}
}

func (d *Device) press(ctx context.Context, code int) error {
	return d.inject(ctx, adb.Command{Line: fmt.Sprintf("input keyevent %d", code)})
}

// inject sends a command that says nothing worth reading when it works.
func (d *Device) inject(ctx context.Context, cmd adb.Command) error {
	out, err := d.send(ctx, cmd)
	if err != nil {
		return err
	}
	if out.Exit == 0 && !strings.Contains(out.Stderr, "Exception") {
		return nil
	}
	if cmd.Stdin != nil { // The complaint may quote what was private.
		out = adb.Output{Exit: out.Exit}
	}
	return say.Errorf("the phone did not complete the input: %s", said(out))
}

// send is the one place from which a command that acts on the screen is sent.
func (d *Device) send(ctx context.Context, cmd adb.Command) (adb.Output, error) {
	out, err := d.run(ctx, cmd)
	switch {
	case errors.Is(err, adb.ErrNotStarted):
		return out, notSent(err)
	case err != nil:
		return out, err
	}
	return out, d.props.blocked(out)
}

func notSent(why error) error { return say.Errorf("%w: %w", phone.ErrNotSent, why) }
