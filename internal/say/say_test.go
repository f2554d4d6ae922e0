package say

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/phoneagent/phoneagent/prompts"
)

func TestIn(t *testing.T) {
	for _, tt := range []struct {
		text             Sayer
		english, chinese string
	}{
		{Textf("Step %d", 5037), "Step 5037", "第 5037 步"},
		{Phrase("refused"), "refused", "已拒绝"},
		{Phrase("outcome::refused"), "refused", "有操作被拒"},
		{Phrase("not in the catalogue: 100% std::string"), "not in the catalogue: 100% std::string", ""},
		{Textf("%s, and %s", Phrase("refused"), Verbatim("refused")), "refused, and refused", "已拒绝，且refused"},
		{Textf("%[1]w 100%%w", fs.ErrPermission), "permission denied 100%w", "没有权限 100%w"},
		{Text{}, "", ""},
	} {
		if tt.chinese == "" {
			tt.chinese = tt.english
		}
		for lang, want := range map[prompts.Lang]string{"": tt.english, "en": tt.english, "cn": tt.chinese} {
			if got := tt.text.In(lang); got != want {
				t.Errorf("%v in %q = %q, want %q", tt.text, lang, got, want)
			}
		}
	}
}

func TestAnErrorIsTranslatedThroughItsWrappers(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "missing")
	_, cause := os.Open(missing)
	step := Errorf("Step %d", 3)
	err := errors.Join(fmt.Errorf("a.yaml:1: %w", step), Errorf("%s, and %s", step, cause))

	if got, want := Error(prompts.English, err), "a.yaml:1: Step 3\nStep 3, and "+cause.Error(); got != want {
		t.Errorf("in English: %q, want %q", got, want)
	}
	want := "a.yaml:1: 第 3 步\n第 3 步，且open " + missing + ": 文件或目录不存在"
	if got := Error(prompts.Chinese, err); got != want {
		t.Errorf("in Chinese: %q, want %q", got, want)
	}
}

func TestErrorfWrapsAsFmtDoes(t *testing.T) {
	if cause := errors.Unwrap(Errorf("no cause")); cause != nil {
		t.Errorf("an error without %%w wraps %v", cause)
	}
	if cause := errors.Unwrap(Errorf("one: %w", fs.ErrExist)); !errors.Is(cause, fs.ErrExist) {
		t.Errorf("an error with one %%w wraps %v", cause)
	}
	if err := Errorf("%w and %w", fs.ErrExist, fs.ErrClosed); !errors.Is(err, fs.ErrExist) || !errors.Is(err, fs.ErrClosed) {
		t.Errorf("%v does not wrap both", err)
	}
}

type hidingError struct{ error }

func (hidingError) Error() string   { return "Step [hidden]" }
func (e hidingError) Unwrap() error { return e.error }

func TestWhatAWrapperHidesStaysHidden(t *testing.T) {
	if got := Error(prompts.Chinese, hidingError{Errorf("Step %d", 889922)}); got != "Step [hidden]" {
		t.Errorf("got %q", got)
	}
}

func BenchmarkReadCatalogue(b *testing.B) {
	for b.Loop() {
		readCatalogue()
	}
}
