package terminal

import (
	"os"
	"time"
	"unicode/utf16"
	"unsafe"

	"golang.org/x/sys/windows"
)

// keyboard is a console that hands over each key at once and echoes none.
// Ctrl-C works as before.
type keyboard struct {
	console   windows.Handle
	saved     uint32
	readInput *windows.LazyProc
}

// openKeyboard returns nil if the console cannot be read.
func openKeyboard(f *os.File) *keyboard {
	kernel := windows.NewLazySystemDLL("kernel32.dll")
	k := &keyboard{console: windows.Handle(f.Fd()), readInput: kernel.NewProc("ReadConsoleInputW")}
	if windows.GetConsoleMode(k.console, &k.saved) != nil {
		return nil
	}
	mode := k.saved &^ (windows.ENABLE_LINE_INPUT | windows.ENABLE_ECHO_INPUT)
	withEscapes := mode | windows.ENABLE_VIRTUAL_TERMINAL_INPUT
	if windows.SetConsoleMode(k.console, withEscapes) != nil && windows.SetConsoleMode(k.console, mode) != nil {
		return nil
	}
	return k
}

// wait reports whether an event came within d.
func (k *keyboard) wait(d time.Duration) bool {
	event, err := windows.WaitForSingleObject(k.console, uint32(d.Milliseconds()))
	return err == nil && event == windows.WAIT_OBJECT_0
}

// regained is always false, since Windows does not suspend a process.
func (k *keyboard) regained() bool { return false }

// inputRecord is INPUT_RECORD, with its union read as KEY_EVENT_RECORD.
type inputRecord struct {
	kind, _       uint16
	down          int32
	_, _, _, char uint16
	_             uint32
}

// read returns the keys that have come. It reads events and not text, since a
// read of text would block on an event such as a change of focus.
func (k *keyboard) read() (string, error) {
	var chars []uint16
	for len(chars) < maxLine && k.wait(0) {
		var record inputRecord
		var n uint32
		ok, _, err := k.readInput.Call(
			uintptr(k.console), uintptr(unsafe.Pointer(&record)), 1, uintptr(unsafe.Pointer(&n)))
		if ok == 0 {
			return "", err
		}
		if record.kind == windows.KEY_EVENT && record.down != 0 && record.char != 0 {
			chars = append(chars, record.char)
		}
	}
	return string(utf16.Decode(chars)), nil
}

// flush drops the keys that have not been read. It and restore fail only if the
// console is gone, which the next read reports.
func (k *keyboard) flush() { _ = windows.FlushConsoleInputBuffer(k.console) }

func (k *keyboard) restore() { _ = windows.SetConsoleMode(k.console, k.saved) }

func enableColour(f *os.File) bool {
	var mode uint32
	console := windows.Handle(f.Fd())
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
