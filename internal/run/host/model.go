package host

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/internal/yamlfile"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/model"
)

// NewModel returns a client for the model that s names.
func NewModel(s config.Settings) (*model.Client, error) {
	cfg := model.Config{
		BaseURL: s.BaseURL, Name: s.Model, APIKey: s.APIKey, Dialect: model.Dialect(s.Dialect),
		ContextTokens: s.ContextTokens, Instructions: s.Instructions,
		Overrides: &model.Overrides{
			Temperature: s.Temperature, MaxTokens: s.MaxTokens, ExtraBody: s.ExtraBody, Headers: headers(s),
		},
	}
	if s.File != "" {
		cfg.AppNotes = os.DirFS(filepath.Dir(s.File))
	}
	var err error
	if s.SystemPrompt != "" {
		cfg.SystemPrompt, err = readPrompt(s.SystemPrompt)
		if err != nil {
			return nil, say.Errorf("reading the system prompt: %w", err)
		}
	}
	if path, inFile := strings.CutPrefix(s.Instructions, "@"); inFile {
		cfg.Instructions, err = readPrompt(path)
		if err != nil {
			return nil, say.Errorf("reading the instructions: %w", err)
		}
	}
	if len(cfg.Instructions) > text.MaxTask {
		return nil, say.Errorf("the instructions are longer than %d KiB: shorten them", text.MaxTask>>10)
	}
	return model.New(cfg)
}

func headers(s config.Settings) http.Header {
	h := http.Header{}
	for name, value := range s.Headers {
		h.Set(name, value)
	}
	return h
}

func readPrompt(path string) (string, error) {
	data, err := yamlfile.ReadFile(path)
	if err != nil {
		return "", err
	}
	prompt := text.Decode(data)
	switch {
	case len(data) > yamlfile.MaxSize:
		return "", say.Errorf("%s is larger than 1 MiB", path)
	case strings.ContainsAny(prompt, "\x00\uFFFD"):
		return "", say.Errorf("%s is not UTF-8 text: save it as that", path)
	case strings.TrimSpace(prompt) == "":
		return "", say.Errorf("%s is empty", path)
	}
	return prompt, nil
}

// view returns the form in which the model gets the screen. A general model does
// best with both the image and the elements.
func (h *Host) view() phone.View {
	client, ok := h.Model.(*model.Client)
	if ok && h.Settings.Observe == "" && client.Dialect() == model.Tools {
		return phone.ViewBoth
	}
	return h.Settings.Observe
}

// warnOfDialect says, before the host's first run, that the dialect is only assumed.
func (h *Host) warnOfDialect(cfg phone.Config) {
	client, ok := cfg.Model.(*model.Client)
	if !ok || !client.DialectAssumed() || cfg.OnEvent == nil {
		return
	}
	h.dialectWarning.Do(func() {
		warning := say.In(cfg.Display, "The model %s is not known by name, so the %s dialect is assumed. "+
			"For a general model, give --dialect tools.", client, client.Dialect())
		cfg.OnEvent(phone.Event{Kind: phone.EventWarning, Text: warning})
	})
}
