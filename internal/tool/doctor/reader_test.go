package doctor

import (
	"testing"

	"github.com/phoneagent/phoneagent/internal/dev/ocrtest"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

func TestTheReaderMustReadItsSample(t *testing.T) {
	d := newDoctor(t)
	program := ocrtest.Install(t, uitree.Line{Text: "Pay now"})
	expect(t, []Check{d.Reader(t.Context())}, OCR, Passed, "PP-OCR")
	program.CrashAlways()
	expect(t, []Check{d.Reader(t.Context())}, OCR, Warned, "SIGSEGV")
	ocrtest.Install(t, uitree.Line{Text: "掼蛋"})
	expect(t, []Check{d.Reader(t.Context())}, OCR, Warned, "misreads")
}
