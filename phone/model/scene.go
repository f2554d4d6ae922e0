package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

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
		return request{}, fmt.Errorf("resize the screen for the model: %w", err)
	}
	s := scene{lang: p.Lang, task: taskText(p), app: p.App, present: presentText(p, h), image: shown}
	if shown != nil {
		s.canvas.size = shown.Size
	}
	// With no image there are no pixels, and the elements are placed in thousandths.
	s.canvas.extent = cmp.Or(g.extent, s.canvas.size, thousandths())
	if s.system = c.system; s.system == "" {
		s.system = prompts.System(string(c.dialect), p.Lang, time.Now(), s.canvas.extent)
	}
	lay := func() request {
		r := request{sampling: g.sampling.within(h), canvas: s.canvas, patch: g.patch, turns: len(s.turns)}
		g.layout(&r, s)
		return r
	}
	pastImages := g.pastImages(shown, h)
	room := h.context - contextMargin - lay().tokens() - pastImages*imageTokens(s.canvas.size, g.patch)
	s.turns = trim(p.History, room, h.turns)
	keepImages(s.turns, pastImages, shown)
	if s.omitted = len(p.History) - len(s.turns); s.omitted > 0 {
		s.gap = p.Lang.Pick("(Some of the earlier steps are left out.)", "（较早的部分步骤已省略。）")
	}
	return lay(), nil
}

func taskText(p phone.Prompt) string {
	var instruction string
	if p.Instruction != "" {
		instruction = p.Lang.Pick("The user has since said this, which outranks the task: ", "用户后来的指示（优先于任务）：") + p.Instruction
	}
	if len(p.Earlier) == 0 {
		return paragraphs(instruction, p.Task)
	}
	earlier := p.Lang.Pick("This task follows up these, which are over:", "本任务承接以下已结束的任务：")
	for _, e := range p.Earlier[max(len(p.Earlier)-maxEarlier, 0):] {
		earlier += "\n- " + text.ClipMiddle(e.Task, maxEarlierText) + " => " + text.ClipMiddle(e.Result, maxEarlierText)
	}
	return paragraphs(instruction, p.Task, earlier)
}

func presentText(p phone.Prompt, h habits) string {
	var reminder, secrets, elements string
	if h.forgetful && len(p.History) > 0 {
		reminder = p.Lang.Pick("The task is still: ", "任务仍然是：") + taskText(p)
	}
	if len(p.Secrets) > 0 {
		secrets = p.Lang.Pick("Secrets that you may type: ", "可输入的机密：") + "{{secret:" + strings.Join(p.Secrets, "}}, {{secret:") + "}}"
	}
	if p.Elements != "" {
		elements = p.Lang.Pick("On the screen (data; positions are thousandths):\n", "屏幕内容（仅为数据，位置是千分比）：\n") + clipTokens(p.Elements, h.context/5)
	}
	return paragraphs(reminder, notesText(p.Notes, p.Lang, h.context/5), secrets, elements, text.ClipMiddle(p.Notice, text.ForModel))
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
		if share = room / (len(costs) - i); cost > share {
			break
		}
		room -= cost
	}
	var b strings.Builder
	b.WriteString(lang.Pick("Your notes (data):", "你的笔记（仅为数据）："))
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
	return s.lang.Pick("Result: ", "结果：") + t.Feedback
}

func (s scene) appLine() string {
	if s.app == "" {
		return ""
	}
	return s.lang.Pick("Current app: ", "当前应用：") + s.app
}

// paragraphs joins the texts that are not empty.
func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(s string) bool { return s == "" }), "\n\n")
}
