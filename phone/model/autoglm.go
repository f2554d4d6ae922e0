package model

import (
	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/call"
)

func autoGLM() grammar {
	return grammar{
		extent: thousandths(), patch: 28, images: 1,
		sampling: sampling{maxTokens: 3000, params: []param{
			{"temperature", "0"}, {"top_p", "0.85"}, {"frequency_penalty", "0.2"},
		}},
		layout: autoGLMLayout,
		locate: call.Locate,
		bind:   bindAutoGLM,
	}
}

// bindAutoGLM is [actions.Parse], but for a call that names an element by its number.
func bindAutoGLM(c call.Call, on canvas) (proposal, error) {
	if _, numbered := c.Args().Index("element"); numbered && len(on.elements) > 0 {
		return usage{point: "element", start: "start", end: "end", scrollsView: true}.bind(c, on)
	}
	action, err := actions.Parse(c.String())
	return proposal{action: action}, err
}

// autoGLMLayout is the conversation that AutoGLM was trained on: the task and
// the app, then replies and screens in turn, with only the newest image. What
// became of an action follows the next screen's app.
func autoGLMLayout(r *request, s scene) {
	r.add(system, s.system)
	heading, news := s.task, s.gap
	screenInfo := func(app string) string {
		return paragraphs(heading, `{"current_app": `+compactJSON(app)+`}`, news)
	}
	for _, t := range s.turns {
		// A turn with no action leaves no reply, which the model would imitate.
		if t.Action.Action != nil {
			r.add(user, screenInfo(t.App))
			r.add(assistant, "<think>"+t.Reasoning+"</think><answer>"+t.Action.String()+"</answer>")
			heading, news = "** Screen Info **", ""
		}
		news = paragraphs(news, s.outcome(t))
	}
	r.addParts(user, part{image: s.image}, part{text: paragraphs(screenInfo(s.app), s.present)})
}
