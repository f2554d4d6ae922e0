package model

import (
	"regexp"

	"github.com/phoneagent/phoneagent/internal/call"
	"github.com/phoneagent/phoneagent/internal/say"
)

// families tells dialects by a model's folded name. The first that matches wins.
var families = []struct {
	name    *regexp.Regexp
	dialect Dialect // Empty where the name is known and does not settle it.
}{
	{regexp.MustCompile(`autoglm`), AutoGLM},
	{regexp.MustCompile(`maiui`), MAIUI},
	{regexp.MustCompile(`uitars`), UITARS},
	{regexp.MustCompile(`qwen3vl|qwen3\.[5-9]|guiowl1\.5`), Qwen},
	{regexp.MustCompile(`qwen2\.?5vl`), Qwen25},
	{regexp.MustCompile(`qwen|guiowl`), ""},
	{pixelModel, Tools},
	{regexp.MustCompile(`gemini|gemma|glm[45]|doubao|kimi|moonshot|grok`), Tools},
	{regexp.MustCompile(`llama4|[pm]i[sx]tral|minimax|ernie|hunyuan`), Tools},
	{regexp.MustCompile(`(^|[/.])(seed\d|nova(\d|pro|lite|premier)|step\d)`), Tools},
}

var (
	// Claude and GPT point best in pixels.
	pixelModel = regexp.MustCompile(`claude|gpt\d|(^|[/.])o\d`)
	// UI-TARS 1.0 and the hosted variant count in thousandths.
	relativeTARS = regexp.MustCompile(`doubao|uitars\d+b(sft|dpo)`)
)

// dialectOf returns the dialect that cfg gives or that its name implies. For a
// name that says nothing, AutoGLM is assumed.
func dialectOf(cfg Config) (d Dialect, assumed bool, err error) {
	d, err = ParseDialect(string(cfg.Dialect))
	if d != "" || err != nil {
		return d, false, err
	}
	for _, family := range families {
		if !family.name.MatchString(call.Fold(cfg.Name)) {
			continue
		}
		if family.dialect == "" {
			// A wrong guess between pixels and thousandths would miss every tap.
			return "", false, say.Errorf("the name %q does not say how that model counts points: "+
				"set --dialect to qwen (thousandths), qwen2.5 (pixels) or tools", cfg.Name)
		}
		return family.dialect, false, nil
	}
	return AutoGLM, true, nil
}
