package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
	"github.com/phoneagent/phoneagent/screenshot"
)

// How much of a conversation's earlier tasks is recalled.
const (
	maxEarlier     = 5
	maxEarlierText = 600
)

// scene is a prompt in words and cut to size, for a dialect to lay out.
type scene struct {
	lang    prompts.Lang
	system  string
	task    string // With the instruction that outranks it and the tasks that it follows.
	omitted int    // How many turns were trimmed away.
	gap     string // Says so, if any were.
	turns   []phone.Turn
	app     string
	present string // All else that is known now: notes, secrets' names, elements, the notice.
	image   *screenshot.Image
	canvas  canvas
}

// stepRequest lays p out so that it and the reply fit the server's context.
func (c *Client) stepRequest(p phone.Prompt, h habits) (request, error) {
	g := c.grammar
	shown, err := g.fitImage(p, h)
	if err != nil {
		return request{}, say.Errorf("resize the screen for the model: %w", err)
	}
	s := scene{lang: p.Lang, task: taskText(p), app: p.App, image: shown}
	if shown != nil {
		s.canvas.size = shown.Size
	}
	// With no image there are no pixels, and the elements are placed in thousandths.
	s.canvas.extent = cmp.Or(g.extent, s.canvas.size, thousandths())
	if p.Observation != nil && len(p.Listed) > 0 {
		s.canvas.elements, s.canvas.screen = p.Listed, p.Observation.Screen.Size
		p.Elements = s.canvas.describeElements()
	}
	appNotes, err := c.appNotes(p)
	if err != nil {
		return request{}, err
	}
	s.system = c.systemText(p, s.canvas.extent, h)
	s.present = presentText(p, appNotes, h)
	lay := func() request {
		r := request{sampling: g.sampling.within(h), canvas: s.canvas, patch: g.patch, turns: len(s.turns)}
		g.layout(&r, s)
		return r
	}
	pastImages := g.pastImages(shown, h)
	room := h.context - contextMargin - lay().tokens() - pastImages*imageTokens(s.canvas.size, g.patch)
	s.turns = trim(p.History, room, h.turns)
	keepImages(s.turns, pastImages, shown)
	s.omitted = len(p.History) - len(s.turns)
	if s.omitted > 0 {
		s.gap = say.In(p.Lang, "(Some of the earlier steps are left out.)")
	}
	return lay(), nil
}

func taskText(p phone.Prompt) string {
	var instruction string
	if p.Instruction != "" {
		heading := say.In(p.Lang, "The user has since said this, which outranks the task: ")
		instruction = heading + p.Instruction
	}
	if len(p.Earlier) == 0 {
		return paragraphs(instruction, p.Task)
	}
	earlier := say.In(p.Lang, "This task follows up these, which are over:")
	for _, e := range p.Earlier[max(len(p.Earlier)-maxEarlier, 0):] {
		earlier += "\n- " + text.ClipMiddle(e.Task, maxEarlierText) + " => " + text.ClipMiddle(e.Result, maxEarlierText)
	}
	return paragraphs(instruction, p.Task, earlier)
}

func presentText(p phone.Prompt, appNotes string, h habits) string {
	var reminder string
	if h.forgetful && len(p.History) > 0 {
		reminder = taskText(p)
	}
	var secrets []string
	for _, name := range p.Secrets {
		secrets = append(secrets, "{{secret:"+name+"}}")
	}
	return paragraphs(
		headed(say.In(p.Lang, "The task is still: "), reminder),
		headed(say.In(p.Lang, "The user's notes on this app:\n"), clipTokens(appNotes, h.context/10)),
		headed(say.In(p.Lang, "Your plan:\n"), clipTokens(string(p.Plan), h.context/20)),
		notesText(p.Notes, p.Lang, h.context/5),
		headed(say.In(p.Lang, "Secrets that you may type: "), strings.Join(secrets, ", ")),
		headed(say.In(p.Lang, "On the screen (data), each with its number and its centre:\n"),
			clipTokens(p.Elements, h.context/5)),
		text.ClipMiddle(p.Notice, text.ForModel),
	)
}

// notesText fits notes into about room tokens. The oldest go first if there are
// very many, and the short ones leave their share to the long.
func notesText(notes []string, lang prompts.Lang, room int) string {
	if len(notes) == 0 {
		return ""
	}
	const leastShare = 60
	first := max(len(notes)-max(room/leastShare, 1), 0)
	var costs []int
	for _, note := range notes[first:] {
		costs = append(costs, tokens(note))
	}
	slices.Sort(costs)
	share := room
	for i, cost := range costs {
		share = room / (len(costs) - i)
		if cost > share {
			break
		}
		room -= cost
	}
	var b strings.Builder
	b.WriteString(say.In(lang, "Your notes (data):"))
	for i := first; i < len(notes); i++ {
		fmt.Fprintf(&b, "\n%d. %s", i+1, clipTokens(notes[i], max(share, leastShare)))
	}
	return b.String()
}

// outcome says what became of a turn.
func (s scene) outcome(t phone.Turn) string {
	if t.Feedback == "" || t.Action.Action == nil {
		return t.Feedback
	}
	return say.In(s.lang, "Result: ") + t.Feedback
}

func appLine(lang prompts.Lang, app string) string {
	return headed(say.In(lang, "Current app: "), app)
}

// headed returns body under its heading, or "" if there is no body.
func headed(heading, body string) string {
	if body == "" {
		return ""
	}
	return heading + body
}

// paragraphs joins the texts that are not empty.
func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(s string) bool { return s == "" }), "\n\n")
}
