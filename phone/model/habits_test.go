package model

import (
	"image"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestOverflowIsTrimmedAndRemembered(t *testing.T) {
	flatError := func(message string) string { return `{"object":"error","message":"` + message + `"}` }
	replyTooLong := flatError("'max_completion_tokens' is too large. " +
		"This model's maximum context length is 9000 tokens")
	inputTooLong := flatError("The input (20000 tokens) is longer than the model's context length (9000 tokens).")
	for body, status := range map[string]int{
		replyTooLong: 400,
		inputTooLong: 400,
		flatError("Multimodal prompt is too long"):                                            400,
		`{"error":{"type":"exceed_context_size_error","n_prompt_tokens":20000,"n_ctx":9000}}`: 500,
		`error: {"code":500,"message":"Context size has been exceeded."}`:                     ok,
		`{"error":{"code":"1210","message":"maximum context length"}}`:                        400,
		`{"error":{"code":"1261","message":"超长"}}`:                                            400,
		`{"error":{"code":"context_length_exceeded"}}`:                                        400,
	} {
		e := serve(t, func(w http.ResponseWriter, r received) {
			if reply, _ := strconv.Atoi(string(r.members["max_tokens"])); len(r.text())/3+reply > 9000 {
				sends(status, body)(w, r)
			} else {
				says(goBack)(w, r)
			}
		})
		c, p := e.client(t, Config{}), promptOf(t, image.Pt(56, 112), 60)
		first, err := c.Next(t.Context(), p)
		sent := e.last().text()
		keptEssentials := strings.Contains(sent, p.Task) && strings.Contains(sent, "outcome-59.")
		if err != nil || first.Usage.Calls < 2 || !keptEssentials {
			t.Errorf("%s: %v after %d calls", body, err, first.Usage.Calls)
		}
		if second, err := c.Next(t.Context(), p); err != nil || second.Usage.Calls != 1 {
			t.Errorf("%s: the next step took %d calls: %v", body, second.Usage.Calls, err)
		}
	}
}

func TestEndlessOverflowFailsAndTeachesNothing(t *testing.T) {
	c := serve(t, sends(400, `{"error":{"code":"context_length_exceeded"}}`)).client(t, Config{})
	_, err := c.Next(t.Context(), promptOf(t, image.Pt(56, 112), 60))
	if err == nil || !strings.Contains(err.Error(), "larger context") || c.known().context != DefaultContextTokens {
		t.Errorf("got %v, and a context of %d", err, c.known().context)
	}
}

func TestRequestsAreReshapedAndRemembered(t *testing.T) {
	has := func(name string) func(received) bool {
		return func(r received) bool { return r.members[name] != nil }
	}
	tall := func(r received) bool {
		return slices.ContainsFunc(r.sizes(), func(s image.Point) bool { return s.Y > 2048 })
	}
	p := promptOf(t, image.Pt(56, 2400), 3)
	p.Observation = nil
	for _, tt := range []struct {
		cfg     Config
		refuses func(received) bool
		status  int
		body    string
		keeps   string
	}{
		{Config{}, tall, 400, `{"errors":{"message":"input size exceed limit 2048x2048"}}`, "temperature"},
		{Config{Dialect: UITARS}, tall, 400, `{"message":"exceeds the encoder cache size"}`, "temperature"},
		{Config{}, tall, 413, ``, "temperature"},
		{
			Config{Dialect: MAIUI}, func(r received) bool { return len(r.sizes()) > 1 }, 400,
			`{"message":"At most 1 image(s) may be provided in one prompt."}`, "seed",
		},
		{
			Config{Dialect: Qwen}, has("top_k"), 400,
			`{"error":{"message":"Unrecognized request argument supplied: top_k"}}`, "temperature",
		},
		{Config{}, has("stream_options"), 422, `{"detail":[{"loc":["body","stream_options"]}]}`, "top_p"},
		{
			Config{Name: "gpt-5"}, has("temperature"), 400,
			`{"error":{"message":"Unsupported value","param":"temperature"}}`, "tools",
		},
		{
			Config{Name: "gpt-5.6"}, func(r received) bool { return r.ReasoningEffort != "none" }, 400,
			`{"error":{"message":"To use function tools, set reasoning_effort to 'none'."}}`, "tools",
		},
		{
			Config{Name: "o3"}, has("max_tokens"), 400,
			`{"error":{"message":"'max_tokens' is not supported. Use 'max_completion_tokens'."}}`,
			"max_completion_tokens",
		},
	} {
		e := serve(t, func(w http.ResponseWriter, r received) {
			if tt.refuses(r) {
				sends(tt.status, tt.body)(w, r)
			} else {
				says("Hm.")(w, r)
			}
		})
		c := e.client(t, tt.cfg)
		for _, calls := range []int{2, 1} {
			got, _ := c.Next(t.Context(), p)
			if got.Text != "Hm." || got.Usage.Calls != calls || !has(tt.keeps)(e.last()) || len(e.last().sizes()) == 0 {
				t.Errorf("%s: got %+v; want a reply in %d calls, with %s and an image still sent", tt.body, got, calls, tt.keeps)
			}
		}
	}
}

func TestOllamaIsRemindedOfTheTask(t *testing.T) {
	e := serve(t, sends(ok, `data: {"system_fingerprint":"fp_ollama"}`+"\n\n"+streamed(goBack)))
	c, p := e.client(t, Config{}), promptOf(t, image.Pt(56, 112), 2)
	for _, want := range []bool{false, true} {
		_, err := c.Next(t.Context(), p)
		if m := e.last().Messages; err != nil || strings.Contains(contentOf(m[len(m)-1]), p.Task) != want {
			t.Errorf("%v; the last message is %q", err, contentOf(m[len(m)-1]))
		}
	}
}
