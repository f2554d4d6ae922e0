package model

import (
	"fmt"
	"strings"

	"github.com/phoneagent/phoneagent/phone"
)

// listLayout has two messages. The second lists the steps so far, each as recall
// words it and with separator after it, and ends with the image.
func listLayout(separator string, recall func(phone.Turn, canvas) string) func(*request, scene) {
	return func(r *request, s scene) {
		var steps strings.Builder
		for i, t := range s.turns {
			step := s.outcome(t)
			if t.Action.Action != nil {
				step = recall(t, s.canvas) + " " + step
			}
			fmt.Fprintf(&steps, "Step %d: %s%s", s.omitted+i+1, strings.Join(strings.Fields(step), " "), separator)
		}
		progress := s.lang.Pick("Steps so far: ", "已做的步骤：") + strings.TrimSuffix(steps.String(), "\n")
		if len(s.turns) == 0 {
			progress += s.lang.Pick("none", "无")
		}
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
