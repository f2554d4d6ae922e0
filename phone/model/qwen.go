package model

import (
	"image"
	"strings"

	"github.com/phoneagent/phoneagent/internal/call"
	"github.com/phoneagent/phoneagent/phone"
)

// qwen3 recalls a step by the sentence that the model wrote for it. Qwen3-VL
// divides points by 999 and GUI-Owl by 1000, which is at most three pixels apart.
func qwen3() grammar {
	return grammar{
		extent: thousandths(), patch: 32, images: 1, knowsApps: true,
		sampling: sampling{maxTokens: 2048, params: []param{{"temperature", "0"}, {"top_p", "0.8"}, {"top_k", "20"}}},
		layout: listLayout("; ", func(t phone.Turn, on canvas) string {
			if sentence := lastLine(t.Reasoning); sentence != "" {
				return strings.ReplaceAll(sentence, `"`, "")
			}
			return asMobileUse(t.Action.Action, on).String()
		}),
		locate: call.LocateTool, bind: mobileUsage().bind,
	}
}

// qwen25 counts in pixels, and recalls a step by its call.
func qwen25() grammar {
	g := qwen3()
	g.extent, g.patch, g.fit = image.Point{}, 28, wholePatches
	g.layout = listLayout("; ", func(t phone.Turn, on canvas) string {
		return asMobileUse(t.Action.Action, on).String()
	})
	return g
}
