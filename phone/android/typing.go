package android

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const (
	broadcast = "am broadcast -p " + helperPackage + " -a " // Without -p, any app could listen.

	broadcastBytes = 2048 // Of text in one broadcast: under 4,096 as base64.
	keyedBytes     = 48   // Of text in one input command: long ones arrive out of order.

	// A field of unknown length is emptied by this many presses from the end of a line.
	backspaces, forwardDeletes = 200, 50
	mostErased                 = 2000 // Each character takes a key press, so there has to be a limit.
	perErased                  = 50 * time.Millisecond
)

// typeText replaces the focused field's text: through ADBKeyBoard if that can be
// used, and otherwise with key events, which can spell only printable ASCII.
func (d *Device) typeText(ctx context.Context, in phone.Input) error {
	if !utf8.ValidString(in.Text) {
		return notSent(say.Errorf("the text is not valid UTF-8"))
	}
	d.keyboard.mu.Lock()
	defer d.keyboard.mu.Unlock()

	ime, err := d.borrowKeyboard(ctx, in.Field)
	if err == nil {
		defer d.returnKeyboard(ctx)
		if ime.leftApp(in.Field) {
			return notSent(say.Errorf("the focus moved to another app's field"))
		}
		return d.inject(ctx, broadcastText(in.Text, in.Submit, cmp.Or(in.Field, ime.field(""))))
	}
	d.returnKeyboard(ctx)
	switch {
	case !withoutHelper(err):
		return notSent(err)
	case !strings.ContainsFunc(in.Text, func(r rune) bool { return r < ' ' || r > '~' }):
		return d.inject(ctx, d.keyText(in))
	case errors.Is(err, phone.ErrInputBlocked):
		return err
	}
	return notSent(say.Errorf("only printable ASCII on one line can be typed, because %w", err))
}

func broadcastText(text string, submit bool, field *uitree.Field) adb.Command {
	line := broadcast + "ADB_CLEAR_TEXT && while read -r t; do " +
		broadcast + `ADB_INPUT_B64 --es msg "$t" || exit; done`
	switch action := editorAction(field); {
	case submit && action != 0:
		line += fmt.Sprintf(" && %sADB_EDITOR_CODE --ei code %d", broadcast, action)
	case submit:
		line += pressEnter()
	}
	chunks := chunk(text, broadcastBytes)
	for i, c := range chunks {
		chunks[i] = base64.StdEncoding.EncodeToString([]byte(c))
	}
	return withLines(line, chunks)
}

// editorAction returns the code of the field's action key, or 0 if it has none.
func editorAction(f *uitree.Field) uint32 {
	const mask, none = 0xff, 1
	if f == nil || f.Options&mask == none {
		return 0
	}
	return f.Options & mask
}

func pressEnter() string { return fmt.Sprintf(" && input keyevent %d", keyEnter) }

// eraseKeys returns the command that empties a field of up to length characters,
// or of an unknown length if that is zero.
//
// Makers break Ctrl+A in several ways: Delete may take one character of the
// selection, an "a" may be typed, or the command may be refused. So it is only
// tried, and then each character is deleted too.
func (d *Device) eraseKeys(length int) string {
	back, forward, rounds := backspaces, forwardDeletes, 1
	if length > 0 {
		length = min(length+1, mostErased) // One more, for the "a".
		rounds = (length + backspaces - 1) / backspaces
		back, forward = min(length, backspaces), min(length, backspaces)
	}
	presses := func(key, n int) string { return strings.Repeat(fmt.Sprintf(" %d", key), n) }
	line := "input keyevent" + presses(keyForwardDelete, 1) + presses(keyEnd, 1) +
		presses(keyDelete, back) + presses(keyForwardDelete, forward)
	if rounds > 1 {
		line = fmt.Sprintf("for round in%s; do %s || exit; done", presses(0, rounds), line)
	}
	if d.props.sdk >= android13 {
		line = fmt.Sprintf("input keycombination %d %d >/dev/null 2>&1; %s", keyCtrl, keyA, line)
	}
	return line
}

func (d *Device) keyText(in phone.Input) adb.Command {
	line := d.eraseKeys(in.Erase) + ` && while IFS= read -r t; do input text "$t" || exit; done`
	if in.Submit {
		line += pressEnter()
	}
	// input reads "%s" as a space and has no escape, so the two go separately.
	var chunks []string
	for piece := range strings.SplitSeq(strings.ReplaceAll(in.Text, "%s", "%\ns"), "\n") {
		chunks = append(chunks, chunk(piece, keyedBytes)...)
	}
	cmd := withLines(line, chunks)
	cmd.Timeout += time.Duration(min(in.Erase, mostErased)) * perErased
	return cmd
}

// chunk cuts valid UTF-8 between characters into pieces of 1 to size bytes.
func chunk(text string, size int) []string {
	var chunks []string
	for text != "" {
		n := min(size, len(text))
		for n < len(text) && !utf8.RuneStart(text[n]) {
			n--
		}
		chunks, text = append(chunks, text[:n]), text[n:]
	}
	return chunks
}
