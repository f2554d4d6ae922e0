package android

import (
	"bytes"
	"encoding/binary"
	"errors"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot"
)

func TestAFrameOverTheLimitIsNoProtectedScreen(t *testing.T) {
	capture := make([]byte, 2*minCapture)
	for i, field := range []uint32{9000, 9000, 1} { // Width, height and format.
		binary.LittleEndian.PutUint32(capture[4*i:], field)
	}
	_, unreadable := screenshot.Decode(bytes.NewReader(capture), nil)
	err := captureFailure(adb.Output{}, counter(len(capture)), unreadable)
	if errors.Is(err, phone.ErrCaptureRefused) ||
		!strings.Contains(err.Error(), "9000x9000, over the limit of 64 megapixels") {
		t.Errorf("got %v", err)
	}
}
