package text

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestMiddleKeepsHeadAndTail(t *testing.T) {
	got := ClipMiddle("头"+strings.Repeat("中", 9000)+"尾", ForModel)
	if utf8.RuneCountInString(got) > ForModel || !strings.HasPrefix(got, "头") ||
		!strings.HasSuffix(got, "尾") || !strings.Contains(got, "characters cut") {
		t.Errorf("Middle gave %d characters: %.40q", utf8.RuneCountInString(got), got)
	}
	if got := ClipMiddle("short", ForModel); got != "short" {
		t.Errorf("ClipMiddle(short) = %q", got)
	}
}

func TestEnd(t *testing.T) {
	if long, fits := Clip("你好世界", 3), Clip("你好", 2); long != "你好…" || fits != "你好" {
		t.Errorf("End = %q and %q", long, fits)
	}
}
