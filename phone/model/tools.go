package model

import (
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/call"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot"
)

// toolCalling offers each verb as a function. Points are named x and y, since
// some models put y first. Past calls are listed as text, so that no call id or
// thought signature has to be kept and echoed.
func toolCalling(inPixels bool) grammar {
	tools := functions()
	list := listLayout("\n", func(t phone.Turn, on canvas) string {
		return strings.TrimSpace(t.Reasoning + " " + asFunctionCall(t.Action.Action, on))
	})
	g := grammar{
		extent: thousandths(), patch: 28, images: 1, knowsApps: true,
		sampling: sampling{maxTokens: 4096, params: []param{{"temperature", "0"}, {"parallel_tool_calls", "false"}}},
		layout: func(r *request, s scene) {
			r.tools = tools
			list(r, s)
		},
		locate: locateFunctionCall,
		bind:   usage{point: "point", start: "start", end: "end", scrollsView: true}.bind,
	}
	if inPixels {
		g.extent, g.fit = image.Point{}, withinProviderLimits
	}
	return g
}

// locateFunctionCall also finds a call that the model wrote out, as its history lists them.
func locateFunctionCall(reply string) ([]call.Call, error) {
	calls, err := call.LocateTool(reply)
	if err == nil || strings.Contains(reply, "<tool_call>") {
		return calls, err
	}
	for _, locate := range []func(string) ([]call.Call, error){call.Locate, call.LocateLabelled} {
		if written, err := locate(reply); err == nil {
			return written, nil
		}
	}
	return nil, err
}

// withinProviderLimits returns a size that neither Anthropic nor OpenAI shrinks.
func withinProviderLimits(size image.Point, _ habits) image.Point {
	// The area leaves room for rounding each side up to whole tokens, of which Claude takes 1,568.
	const maxLong, maxShort, maxArea = 1568, 768, 1_150_000
	long, short := float64(max(size.X, size.Y)), float64(min(size.X, size.Y))
	scale := min(1, maxLong/long, maxShort/short, math.Sqrt(maxArea/(long*short)))
	return screenshot.Fit(size, int(long*scale))
}

// asFunctionCall writes a past action as the function that the model called, with points in its own space.
func asFunctionCall(action actions.Action, on canvas) string {
	var args []string
	words := func(name, value string) {
		if value != "" {
			args = append(args, name+"="+compactJSON(value))
		}
	}
	point := func(prefix string, p actions.Point) {
		at := on.own(p)
		args = append(args, fmt.Sprintf("%[1]sx=%[2]d, %[1]sy=%[3]d", prefix, at[0], at[1]))
	}
	switch a := action.(type) {
	case actions.Swipe:
		point("from_", a.From)
		point("to_", a.To)
	case actions.Drag:
		point("from_", a.From)
		point("to_", a.To)
	case actions.Launch:
		words("app", a.App)
	case actions.OpenLink:
		words("url", a.URL)
	case actions.Type:
		args = append(args, "text="+compactJSON(a.Text))
		if a.Submit {
			args = append(args, "submit=true")
		}
	case actions.Key:
		words("key", a.Name)
	case actions.Wait:
		args = append(args, fmt.Sprintf("seconds=%g", a.Duration.Seconds()))
	case actions.TakeOver:
		words("message", a.Message)
	case actions.Interact:
		words("message", a.Message)
	case actions.Note:
		words("message", a.Message)
	case actions.CallAPI:
		words("instruction", a.Instruction)
	case actions.Finish:
		return a.String()
	default:
		if p, touches := actions.Target(a); touches {
			point("", p)
		}
	}
	words("message", actions.Flag(action))
	name := strings.ReplaceAll(strings.ToLower(actions.Verb(action)), " ", "_")
	return name + "(" + strings.Join(args, ", ") + ")"
}
