package flow

import (
	"cmp"
	"image"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/phoneagent/phoneagent/internal/answer"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/prompts"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// Reading says where on a step's screen a part of the task's answer stands. The
// answer itself is never stored, so a replay cannot give an old one.
type Reading struct {
	ID string `yaml:"id"` // The resource id, without its package.
	// Like is the text with # for each figure, so that a page that is still loading is not read.
	Like string `yaml:"like"`
	// Near is the closest other text, if the rest does not tell it from look-alikes.
	Near string `yaml:"near"`
}

func (r Reading) inline() string {
	var e entries
	e.text("id", r.ID)
	e.text("like", r.Like)
	e.text("near", r.Near)
	return e.inline()
}

var figure = regexp.MustCompile(`[-+−]?\d+([.,:]\d+)*`)

// pattern returns the text with # for each figure, or "" if it has none.
func pattern(s string) string {
	if !figure.MatchString(s) {
		return ""
	}
	return figure.ReplaceAllString(strings.TrimLeft(s, "-+−"), "#")
}

// piece is one text on a screen. Unlike an element, it is never merged into a button's label.
type piece struct {
	id, text string
	bounds   image.Rectangle
}

func (v view) pieces() (all []piece) {
	for n := range v.tree.All() {
		if content := oneLine(cmp.Or(n.Text, n.Description)); content != "" && isShown(n) {
			all = append(all, piece{id: n.ShortID(), text: content, bounds: n.Bounds})
		}
	}
	return all
}

func isShown(n *uitree.Node) bool { return !n.Editable() && !n.Password && !n.Bounds.Empty() }

// caption returns the words that stand closest to p, and so are likely to name it.
func caption(p piece, all []piece) (words string) {
	least := -1
	for _, other := range all {
		lookAlike := other.id == p.id && pattern(other.text) == pattern(p.text)
		if lookAlike || !strings.ContainsFunc(other.text, unicode.IsLetter) {
			continue
		}
		across := max(p.bounds.Min.X-other.bounds.Max.X, other.bounds.Min.X-p.bounds.Max.X, 0)
		down := max(p.bounds.Min.Y-other.bounds.Max.Y, other.bounds.Min.Y-p.bounds.Max.Y, 0)
		distance := across/50 + down // A label at the far end of the line is closer than the next line.
		if least < 0 || distance < least {
			words, least = other.text, distance
		}
	}
	return words
}

// locate returns the one piece that r describes.
func (r Reading) locate(all []piece) (piece, error) {
	var found []piece
	for _, p := range all {
		alike := p.id == r.ID && (r.Like == "" || pattern(p.text) == r.Like)
		if alike && (r.Near == "" || sameText(r.Near)(caption(p, all))) {
			found = append(found, p)
		}
	}
	if len(found) != 1 {
		return piece{}, say.Errorf("the answer is read from %s, "+
			"and the screen has %d such texts", r.inline(), len(found))
	}
	return found[0], nil
}

// read returns what the screen says now at each reading, such as "Balance: ¥12.00".
func (v view) read(readings []Reading) (lines []string, err error) {
	all := v.pieces()
	for _, r := range readings {
		p, err := r.locate(all)
		if err != nil {
			return nil, err
		}
		label := caption(p, all)
		if r.Like == "" && r.Near == "" {
			label = r.ID
		}
		lines = append(lines, strings.TrimPrefix(strings.TrimRight(label, ":：")+": "+p.text, ": "))
	}
	return lines, nil
}

// markReadings gives the recorded steps a reading for each text that the model's
// answer took from their screens and not from the task. Where one app showed a
// text several times, the last counts.
func (r *recorder) markReadings(message, task string) {
	taken := map[[2]string]bool{}
	for i := range slices.Backward(r.steps) {
		v, step := r.views[i], &r.steps[i]
		all := v.pieces()
		for _, p := range quotedIn(message, task, all) {
			where := [2]string{v.screen.Package, p.text}
			reading, ok := describeReading(p, all)
			if ok && !taken[where] {
				reading.Near = r.vars.abstract(reading.Near)
				step.Read, taken[where] = append(step.Read, reading), true
			}
		}
		if len(step.Read) > 0 && len(step.Screen.Shows) > 0 { // An answer is no sign of its page.
			isAnswer := func(shown string) bool { return taken[[2]string{v.screen.Package, shown}] }
			step.Screen.Shows = slices.DeleteFunc(slices.Clone(step.Screen.Shows), isAnswer)
		}
	}
}

// quotedIn returns the texts that gave the message a figure. If it has no figure
// but the task's, it returns the texts that it repeats, such as "Delivered".
func quotedIn(message, task string, all []piece) (quoted []piece) {
	said, asked := answer.NewPage(message), answer.NewPage(task)
	hasFigures := said.SharesNumber(said, asked)
	for _, p := range all {
		repeated := utf8.RuneCountInString(p.text) > 1 && Mentions(message, p.text) && !Mentions(task, p.text)
		inWords := !hasFigures && repeated && p.id != "" && !strings.Contains(p.id, "title")
		if inWords || said.SharesNumber(answer.NewPage(p.text), asked) {
			quoted = append(quoted, p)
		}
	}
	return quoted
}

func describeReading(p piece, all []piece) (Reading, bool) {
	plain := Reading{ID: p.id, Like: pattern(p.text)}
	near := plain
	near.Near = caption(p, all)
	for _, r := range []Reading{plain, near} {
		if found, err := r.locate(all); err == nil && found == p {
			return r, true
		}
	}
	return Reading{}, false
}

// lastWord is the answer of a flow that has no readings: what its last screen says.
func (v view) lastWord(l prompts.Lang) string {
	var texts []string
	for _, p := range v.pieces() {
		texts = append(texts, p.text)
	}
	if texts == nil || v.screen.Secure() {
		return say.In(l, "The flow ran to its last screen.")
	}
	return say.In(l, "The flow ran to its last screen. It shows: %s", text.Clip(strings.Join(texts, " | "), 600))
}

// answerOn reads what step i has to read on v. At the last step it returns the whole answer.
// A flow that has paid or sent goes on without an answer, so that it is not taken for undone.
func (p *player) answerOn(i int, v view) (string, error) {
	needed := !slices.ContainsFunc(p.steps, func(s Step) bool { return s.Irreversible })
	lines, err := v.read(p.steps[i].mapText(p.vars.Expand).Read)
	if err != nil && needed {
		return "", err
	}
	if p.read == nil {
		p.read = make([][]string, len(p.steps))
	}
	p.read[i] = lines
	if !p.steps[i].Done {
		return "", nil
	}
	for k, s := range p.steps {
		if needed && len(p.read[k]) < len(s.Read) {
			return "", say.Errorf("step %d was not played, so its part of the answer was not read", k+1)
		}
	}
	return cmp.Or(strings.Join(slices.Concat(p.read...), "\n"), v.lastWord(p.lang)), nil
}
