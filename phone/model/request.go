package model

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"strings"

	"github.com/sashabaranov/go-openai"

	"github.com/phoneagent/phoneagent/screenshot"
)

const (
	system    = openai.ChatMessageRoleSystem
	user      = openai.ChatMessageRoleUser
	assistant = openai.ChatMessageRoleAssistant
)

// request is one call to the model. The library encodes its messages, with a
// stand-in for each image, and [request.finish] adds what the library cannot send.
type request struct {
	messages []openai.ChatCompletionMessage
	images   []*screenshot.Image // In the order of their stand-ins.
	tools    []openai.Tool
	sampling sampling

	canvas canvas
	patch  int
	turns  int // How many turns of history it holds.
}

// part is a text or an image. An empty one is left out.
type part struct {
	text  string
	image *screenshot.Image
}

// imageStandIn cannot come from a text, in which JSON escapes its quotes.
const imageStandIn = `"url":"?"`

func (r *request) add(role, text string) { r.addParts(role, part{text: text}) }

// addParts adds a message unless it is empty, which servers refuse.
func (r *request) addParts(role string, parts ...part) {
	m := openai.ChatCompletionMessage{Role: role}
	for _, p := range parts {
		switch {
		case p.image != nil:
			r.images = append(r.images, p.image)
			m.MultiContent = append(m.MultiContent, openai.ChatMessagePart{
				Type: openai.ChatMessagePartTypeImageURL, ImageURL: &openai.ChatMessageImageURL{URL: "?"},
			})
		case p.text != "":
			m.MultiContent = append(m.MultiContent, openai.ChatMessagePart{
				Type: openai.ChatMessagePartTypeText, Text: p.text,
			})
		}
	}
	if len(m.MultiContent) == 0 {
		return
	}
	if first := m.MultiContent[0]; len(m.MultiContent) == 1 && first.ImageURL == nil {
		m.Content, m.MultiContent = first.Text, nil
	}
	r.messages = append(r.messages, m)
}

// tokens estimates the request and the longest reply to it.
func (r request) tokens() int {
	const messageTokens, toolTokens = 6, 110
	n := r.sampling.maxTokens + len(r.tools)*toolTokens
	for _, m := range r.messages {
		n += messageTokens + tokens(m.Content)
		for _, p := range m.MultiContent {
			n += tokens(p.Text)
		}
	}
	for _, m := range r.images {
		n += imageTokens(m.Size, r.patch)
	}
	return n
}

func (r request) imageBytes() int {
	n := 0
	for _, m := range r.images {
		n += len(m.Data)
	}
	return n
}

// finish completes the library's JSON. The library would leave out a
// temperature of 0, has no field for top_k, judges sampling by the model's name,
// and would scan and copy an image several times. Here it is written once.
func (r request) finish(model string, encoded []byte) []byte {
	const overhead = 512
	body := make([]byte, 0, len(encoded)+base64.StdEncoding.EncodedLen(r.imageBytes())+overhead)
	body = append(body, `{"model":`+compactJSON(model)...)
	for _, p := range r.sampling.members() {
		body = append(body, ","+compactJSON(p.name)+":"+p.value...)
	}
	rest := bytes.TrimPrefix(encoded, []byte(`{"model":""`))
	for _, m := range r.images {
		var before []byte
		before, rest, _ = bytes.Cut(rest, []byte(imageStandIn))
		body = append(append(body, before...), `"url":"data:`+m.MIME+`;base64,`...)
		body = append(base64.StdEncoding.AppendEncode(body, m.Data), '"')
	}
	return append(body, rest...)
}

// compactJSON encodes a value that cannot fail to encode, for a model to read:
// "<" and "&" stay as they are.
func compactJSON[T any](v T) string {
	var b strings.Builder
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	_ = enc.Encode(v)
	return strings.TrimSuffix(b.String(), "\n")
}
