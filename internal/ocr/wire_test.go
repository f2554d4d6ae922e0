package ocr

import (
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/prompts"
)

func TestAComplaintIsReadInEitherLanguage(t *testing.T) {
	var line strings.Builder
	Complain(&line, ErrNotInstalled)
	c := complaint(line.String())
	if c.String() != "PP-OCR is not installed" || c.In(prompts.Chinese) != "未安装 PP-OCR" {
		t.Errorf("%q is read as %q and %q", &line, c, c.In(prompts.Chinese))
	}
	if got := complaint("SIGSEGV\n").In(prompts.Chinese); got != "SIGSEGV" {
		t.Errorf("a crash is read as %q", got)
	}
}
