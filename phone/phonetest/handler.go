package phonetest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	openai "github.com/sashabaranov/go-openai"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/sim/stage"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// Handler serves a model as a streaming, OpenAI-compatible endpoint in the
// autoglm dialect, under any base URL, so that a whole program can be tested.
//
// The model's prompts have the Task, Lang, History and Secrets that the request
// tells of. Since no tree comes with a request, the models of this package read
// the screen from p, which may be nil if they never aim at a label.
func Handler(m phone.Model, p *Phone) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var req openai.ChatCompletionRequest
		if !strings.HasSuffix(r.URL.Path, "/chat/completions") {
			fail(w, http.StatusNotFound, errors.New("only chat completions are served"))
			return
		}
		if err := json.NewDecoder(r.Body).Decode(&req); err != nil {
			fail(w, http.StatusBadRequest, err)
			return
		}
		prompt, latest := promptOf(req.Messages)
		ctx := r.Context()
		if p != nil {
			wireframe := strings.Contains(latest, prompt.Lang.Pick("wireframe", "线框图"))
			ctx = context.WithValue(ctx, viewerKey{}, viewer{p, wireframe})
		}
		answer, err := m.Next(ctx, prompt)
		if err != nil && !errors.Is(err, phone.ErrBadReply) {
			fail(w, http.StatusBadRequest, err)
			return
		}
		if answer.Text == "" && answer.Action != nil {
			answer.Text = stage.Spell(answer.Reasoning, answer.Action)
		}
		stream(w, answer)
	})
}

type viewerKey struct{}

// viewer shows a served model what its client's image would.
type viewer struct {
	phone     *Phone
	wireframe bool
}

func (v viewer) look() (uitree.Screen, *uitree.Tree, error) {
	screen, tree := v.phone.sim.Look()
	if screen.Secure() && !v.wireframe {
		return screen, nil, errors.New("the screen is protected")
	}
	return screen, tree, nil
}

// promptOf reads a conversation back into a prompt, and returns its last text too.
func promptOf(messages []openai.ChatCompletionMessage) (p phone.Prompt, latest string) {
	p.Lang = prompts.English
	for _, m := range messages {
		latest = m.Content
		for _, part := range m.MultiContent {
			latest += part.Text
		}
		switch m.Role {
		case openai.ChatMessageRoleSystem:
			if strings.Contains(latest, "手机") {
				p.Lang = prompts.Chinese
			}
		case openai.ChatMessageRoleAssistant:
			a, _ := actions.Parse(latest) // A bad reply is a turn with no action.
			p.History = append(p.History, phone.Turn{Action: actions.Value{Action: a}})
		default:
			heading, news, _ := strings.Cut(latest, `{"current_app"`)
			p.Task = cmp.Or(p.Task, strings.TrimSpace(heading))
			if _, result, ok := strings.Cut(news, p.Lang.Pick("Result: ", "结果：")); ok && len(p.History) > 0 {
				p.History[len(p.History)-1].Feedback, _, _ = strings.Cut(result, "\n\n")
			}
		}
	}
	for _, rest := range strings.Split(latest, "{{secret:")[1:] {
		name, _, _ := strings.Cut(rest, "}}")
		p.Secrets = append(p.Secrets, name)
	}
	return p, latest
}

// stream drops what it cannot write, since that means that the client has gone.
func stream(w http.ResponseWriter, answer phone.Reply) {
	w.Header().Set("Content-Type", "text/event-stream")
	send := func(choice openai.ChatCompletionStreamChoice, usage *openai.Usage) {
		data, _ := json.Marshal(openai.ChatCompletionStreamResponse{
			Object: "chat.completion.chunk", Choices: []openai.ChatCompletionStreamChoice{choice}, Usage: usage,
		})
		_, _ = fmt.Fprintf(w, "data: %s\n\n", data)
		_ = http.NewResponseController(w).Flush()
	}
	for _, piece := range stage.Pieces(answer.Text) {
		send(openai.ChatCompletionStreamChoice{Delta: openai.ChatCompletionStreamChoiceDelta{Content: piece}}, nil)
	}
	send(openai.ChatCompletionStreamChoice{FinishReason: openai.FinishReasonStop},
		&openai.Usage{PromptTokens: answer.Usage.InputTokens, CompletionTokens: answer.Usage.OutputTokens})
	_, _ = fmt.Fprint(w, "data: [DONE]\n\n")
}

func fail(w http.ResponseWriter, status int, err error) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(openai.ErrorResponse{Error: &openai.APIError{Message: err.Error()}})
}
