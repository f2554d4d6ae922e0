package model

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

// listLayout has two messages. The second lists the steps so far, each as recall
// words it and with separator between them, and ends with the image.
func listLayout(separator string, recall func(phone.Turn, canvas) string) func(*request, scene) {
	return func(r *request, s scene) {
		var steps []string
		for i, t := range s.turns {
			step := s.outcome(t)
			if t.Action.Action != nil {
				step = recall(t, s.canvas) + " " + step
			}
			steps = append(steps, fmt.Sprintf("Step %d: %s", s.omitted+i+1, strings.Join(strings.Fields(step), " ")))
		}
		list := cmp.Or(strings.Join(steps, separator), say.In(s.lang, "none"))
		progress := say.In(s.lang, "Steps so far:\n") + list
		r.add(system, s.system)
		words := paragraphs(s.task, s.gap, progress, appLine(s.lang, s.app), s.present)
		r.addParts(user, part{text: words}, part{image: s.image})
	}
}

// replay adds screens and replies in turn, and then the present screen. What
// became of an action comes with the next screen.
func replay(r *request, s scene, reply func(phone.Turn, canvas) string) {
	news := s.gap
	for _, t := range s.turns {
		if t.Action.Action != nil {
			r.addParts(user, part{text: news}, part{image: t.Image})
			r.add(assistant, reply(t, s.canvas))
			news = ""
		}
		news = paragraphs(news, s.outcome(t))
	}
	r.addParts(user, part{text: paragraphs(news, appLine(s.lang, s.app), s.present)}, part{image: s.image})
}
