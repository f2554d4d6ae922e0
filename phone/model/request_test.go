package model

import (
	"errors"
	"fmt"
	"image"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/phone"
)

// sent returns the request that p becomes.
func sent(t *testing.T, cfg Config, p phone.Prompt) received {
	t.Helper()
	e := serve(t, says("Hm."))
	if _, err := e.client(t, cfg).Next(t.Context(), p); !errors.Is(err, phone.ErrBadReply) {
		t.Fatal(err)
	}
	return e.last()
}

func TestAutoGLMLayout(t *testing.T) {
	p := small(t)
	p.Task = `Set "url":"?"`
	launch := actions.Value{Action: actions.Launch{App: "设置"}}
	p.History = []phone.Turn{
		{App: "System Home", Reasoning: "Open it.", Action: launch, Feedback: "Done.", Image: p.Image},
		{App: "设置", Reasoning: "Hm.", Feedback: "That had no call."},
	}
	r := sent(t, Config{SystemPrompt: "Mine."}, p)
	var got []string
	for _, m := range r.Messages {
		got = append(got, m.Role+": "+contentOf(m))
	}
	want := []string{
		"system: Mine.",
		"user: " + p.Task + "\n\n" + `{"current_app": "System Home"}`,
		`assistant: <think>Open it.</think><answer>do(action="Launch", app="设置")</answer>`,
		"user: [image]** Screen Info **\n\n" + `{"current_app": "设置"}` + "\n\nResult: Done.\n\nThat had no call.",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	for name, want := range map[string]string{
		"model": `"autoglm-phone-9b"`, "max_tokens": "3000", "stream": "true",
		"temperature": "0", "top_p": "0.85", "frequency_penalty": "0.2",
	} {
		if got := string(r.members[name]); got != want {
			t.Errorf("%s is %q, want %s", name, got, want)
		}
	}
}

func TestEveryFieldReachesEveryDialect(t *testing.T) {
	p := promptOf(t, image.Pt(360, 800), 6)
	p.History = append(p.History, phone.Turn{Feedback: "no-action"})
	p.Earlier = []phone.Exchange{{Task: "earlier-task", Result: "earlier-result"}}
	p.Notes, p.Secrets = []string{"a-note"}, []string{"PIN"}
	p.Instruction, p.Notice = "steered", "a-notice"
	p.Elements, p.App = "an-element", "front-app"
	plain, rounded := p.Image.Size, image.Pt(364, 812)
	for d, sizes := range map[Dialect][]image.Point{
		AutoGLM: {plain}, Qwen: {plain}, Qwen25: {rounded}, Tools: {plain},
		MAIUI: {plain, plain}, UITARS: {plain, plain, plain, rounded},
	} {
		r := sent(t, Config{Dialect: d}, p)
		all := r.text()
		for _, want := range []string{
			p.Task, "earlier-task", "earlier-result", "a-note", "{{secret:PIN}}", "steered",
			"an-element", "a-notice", "front-app", "outcome-0.", "outcome-5.", "no-action",
		} {
			if !strings.Contains(all, want) {
				t.Errorf("%s: the request lacks %q", d, want)
			}
		}
		if strings.Index(all, "steered") > strings.Index(all, p.Task) || !slices.Equal(r.sizes(), sizes) {
			t.Errorf("%s: the instruction is below the task, or the images are %v and not %v", d, r.sizes(), sizes)
		}
		textOnly := p
		textOnly.Image = nil
		if r := sent(t, Config{Dialect: d}, textOnly); len(r.sizes()) > 0 {
			t.Errorf("%s: a prompt with no image sent %v", d, r.sizes())
		}
	}
}

func TestLongRunsFit(t *testing.T) {
	p := promptOf(t, image.Pt(720, 1600), 200)
	p.History[2].Keep = true
	crowded := p
	crowded.Task, crowded.Elements = strings.Repeat("长", 5000), strings.Repeat("字", 5000)
	crowded.Notes = slices.Repeat([]string{crowded.Elements}, 100)
	for _, d := range Dialects() {
		c, err := New(Config{Dialect: d})
		if err != nil {
			t.Fatal(err)
		}
		for _, p := range []phone.Prompt{p, crowded} {
			r, err := c.stepRequest(p, c.known())
			if err != nil || r.tokens() > DefaultContextTokens {
				t.Errorf("%s: %d tokens, %v", d, r.tokens(), err)
			}
			all := compactJSON(r.messages)
			if !strings.Contains(all, p.Task) || !strings.Contains(all, "outcome-2.") || !strings.Contains(all, "outcome-199.") {
				t.Errorf("%s: the task, the kept turn or the newest turn was trimmed", d)
			}
		}
	}
}

func TestAHundredStepsKeepEveryAction(t *testing.T) {
	p := promptOf(t, image.Pt(720, 1600), 100)
	r := sent(t, Config{}, p)
	if n := strings.Count(r.text(), p.History[0].Reasoning); len(r.Messages) != 202 || n < block || n == 100 {
		t.Errorf("%d messages with %d reasonings; want all 202, and only the latest reasonings", len(r.Messages), n)
	}
}

func TestOnlyReasoningIsNarrated(t *testing.T) {
	for _, tt := range []struct {
		dialect     Dialect
		reply, want string
	}{
		{
			AutoGLM, "<think>要 undo(x)，不能 finish(message=\"a\")。</think>\n<answer>" + goBack,
			`要 undo(x)，不能 finish(message="a")。`,
		},
		{AutoGLM, "What to do? 1 < 2.\n```python\n" + goBack + "\n```", "What to do? 1 < 2."},
		{AutoGLM, "{think}返回{action}" + goBack, "返回"},
		{Qwen, "Thought: Lost.\nAction: Go back.\n" + mobile(`"action":"wait"`), "Lost.\nGo back."},
		{MAIUI, "<thinking>Lost.</thinking>" + mobile(`"action":"wait"`), "Lost."},
		{UITARS, "Thought: Lost.\nAction: press_back()", "Lost."},
	} {
		p, heard := small(t), ""
		p.OnReasoning = func(s string) { heard += s }
		got, err := serve(t, says(tt.reply)).client(t, Config{Dialect: tt.dialect}).Next(t.Context(), p)
		heardAll := slices.Equal(strings.Fields(heard), strings.Fields(tt.want))
		if err != nil || got.Reasoning != tt.want || !heardAll || got.Text != tt.reply {
			t.Errorf("%q: heard %q and kept %q, %v; want %q", tt.reply, heard, got.Reasoning, err, tt.want)
		}
	}
}

func TestSummarize(t *testing.T) {
	req := phone.SummaryRequest{Task: "buy tea", Instruction: "compare", Notes: []string{"A is 3", "B is 4"}}
	for _, reply := range []string{"A.", "<think>Hm.</think><answer>A.</answer>", `finish(message="A.")`} {
		e := serve(t, says(reply))
		got, err := e.client(t, Config{}).Summarize(t.Context(), req)
		all := e.last().text()
		if got.Text != "A." || err != nil || !strings.Contains(all, "2. B is 4") || !strings.Contains(all, "compare") {
			t.Errorf("%q: got %q, %v after sending %q", reply, got.Text, err, all)
		}
	}
}

// BenchmarkNext is one step with a 150 KB image and a reply of 60 events. The
// server is in the same process, and its share is included.
func BenchmarkNext(b *testing.B) {
	body := streamed(strings.Repeat("先看看列表里有没有这一项。", 11) + `do(action="Tap", element=[480,215])`)
	e := &endpoint{Server: httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		fmt.Fprint(w, body)
	}))}
	defer e.Close()
	for _, steps := range []int{1, 100} {
		c, p := e.client(b, Config{}), promptOf(b, image.Pt(720, 1600), steps)
		p.Image.Data = make([]byte, 150_000)
		b.Run(fmt.Sprint("history=", steps), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := c.Next(b.Context(), p); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
