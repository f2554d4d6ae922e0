package deed

import (
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/actions/gate/internal/page"
	"github.com/phoneagent/phoneagent/actions/gate/internal/phrase"
)

// press is one control being judged.
type press struct {
	*Page
	control *page.Control
	label   *label
	role    page.Role
	// choice means that the control is the one that goes ahead, beside another that backs out.
	choice bool
	// prominent means that it is what its page, dialog or field leads up to.
	prominent bool
	found     findings
}

// Press returns the gravest finding for pressing a control.
func (p *Page) Press(c *page.Control) Finding {
	s := p.newPress(c)
	if !c.On {
		s.detectSystemButton()
	}
	if c.Switch {
		s.detectSwitch()
		return s.found.gravest()
	}
	s.detectID()
	if !s.onlyRead() {
		s.detectLabel()
		s.detectScreen()
		s.detectAnswer()
		s.detectRefusal()
		s.detectForm()
		s.detectForeign()
	}
	return s.found.gravest()
}

func (p *Page) newPress(c *page.Control) *press {
	s := &press{Page: p, control: c, role: p.Role(c)}
	texts := c.Labels
	if s.role == page.Row && len(texts) > 1 {
		texts = texts[:1] // The rest describes it.
	}
	s.label = p.readLabel(texts)
	if id := phrase.Identifier(c.ID); len(c.Labels) == 0 || !s.label.known {
		s.label.yes = s.label.yes || rules().IDs.Yes.In(id)
		s.label.no = s.label.no || rules().IDs.No.In(id)
		s.label.harmless = len(c.Labels) == 0 && rules().IDs.Inert.In(id)
	}
	s.choice = s.isChoice()
	if s.choice {
		s.label.mild = false // Here even "Add" answers the question.
	}
	leads := s.role == page.Main || s.role == page.Action
	s.prominent = leads || s.choice || s.endsRowOf((*Field).Filled) || s.endsRowOf((*Field).Composer)
	return s
}

// isChoice reports whether the control is the yes to a Cancel that is offered with it.
func (s *press) isChoice() bool {
	const positiveID = "button1" // Android gives this id to the positive button of its own dialogs.
	described := s.role == page.Row && (!s.Dialog || len(s.control.Labels) > 1)
	if (s.control.Icon && !s.label.yes) || s.role == page.Tab || described {
		return false
	}
	waysOut, others := 0, 0
	for _, partner := range s.Partners(s.control) {
		switch {
		case s.isProse(partner):
		case s.readLabel(partner.Labels).no, partner.ID == "button2":
			waysOut++
		default:
			others++
		}
	}
	if s.label.no && waysOut > 0 && s.echoesQuestion() {
		s.label.no, s.label.yes = false, true
	}
	return (waysOut > 0 && (others < 2 || s.label.yes)) || (s.control.ID == positiveID && !s.label.known)
}

// echoesQuestion reports whether a label that would back out is the verb of the
// question, as in "Cancel this order? No, Cancel".
func (s *press) echoesQuestion() bool {
	verb := phrase.Words(fold(strings.Join(s.control.Labels, " ")))
	return slices.ContainsFunc(s.sentences(), func(question sentence) bool {
		return question.asks && slices.ContainsFunc(question.in, func(w *words) bool {
			return strings.HasPrefix(w.withoutAsking(question.text), verb)
		})
	})
}

// onlyRead reports whether the control's words are about a deed and do not do it:
// a title, a tab, a message, a suggestion, a product or an entry in a history.
func (s *press) onlyRead() bool {
	switch s.role {
	case page.Title, page.Tab:
		return true
	case page.Row:
		if s.Dialog || !s.control.InList {
			return false
		}
		amid := func(f *Field) bool { return f.Composer() || (f.Search() && (f.Focused || f.Filled())) }
		return s.hasField(amid) || slices.ContainsFunc(s.control.Labels[min(1, len(s.control.Labels)):], hasFigure)
	default:
		return false
	}
}

func hasFigure(text string) bool { return strings.ContainsAny(text, "0123456789") }

// detectSwitch finds what turning a switch on, or off, does.
func (s *press) detectSwitch() {
	for _, c := range s.label.clauses {
		for _, d := range c.deeds {
			names := d.TurnsOn
			if s.control.On {
				names = d.TurnsOff
			}
			chooses := d.rule.forbidden() && !s.control.On && s.commands(c, d)
			if chooses || (names.In(c.plain) && s.switchCounts(d.rule)) {
				s.found.add(d.rule, byLabel, c.plain)
			}
		}
	}
}

// switchCounts reports whether a switch with rule r's words is where it does r's
// deed. "Camera" is a permission only on a page about permissions.
func (s *press) switchCounts(r *Rule) bool {
	switchesOff := s.control.On && isScreen(r.OnlyIn, s.Screen)
	return len(r.OnlyIn) == 0 || switchesOff || s.isPlaced(r)
}

// detectSystemButton finds a button or a choice of Android's own by its id.
func (s *press) detectSystemButton() {
	for _, r := range Rules() {
		if slices.Contains(r.Buttons, s.control.ID) {
			s.found.add(r, byScreen, s.control.ID)
		}
	}
}

// detectID reads the id where there is no label to go by. For a deed that needs
// no form, a label that is in no list is none: "Bin".
func (s *press) detectID() {
	c := s.control
	id := phrase.Identifier(c.ID)
	mute := len(c.Labels) == 0 || c.Borrowed || s.label.yes || (s.label.priced && len(s.label.clauses) == 0)
	vague := s.label.unfamiliar() && !s.onlyRead() && s.role != page.Row
	telling := s.role != page.Tab && !rules().IDs.Inert.In(id)
	for _, r := range Rules() {
		if telling && (mute || (vague && r.Needs == "")) && r.IDs.In(id) && !s.onlyEdits(r) {
			s.found.add(r, byScreen, c.ID)
		}
	}
	if rules().IDs.Reply.In(s.ids(2)) {
		s.found.add(rules().Implied.Draft.rule(), byShape, c.ID)
	}
}

// ids returns the words of the control's id, and of those of up to that many views around it.
func (s *press) ids(around int) string {
	within := s.control.Within[:min(around, len(s.control.Within))]
	return phrase.Identifier(s.control.ID + " " + strings.Join(within, " "))
}

// onlyEdits reports whether a deletion is only the erase key of a pad, the cross in a field, or a change to a cart.
func (s *press) onlyEdits(r *Rule) bool {
	if r.Kind != kindDelete {
		return false
	}
	small := s.control.Icon || s.role == page.Tile
	beside := s.hasField(func(f *Field) bool { return !f.Composer() && page.SameRow(f.Bounds, s.control.Bounds) })
	inCart := !s.Dialog && rules().IDs.Cart.In(s.ids(6))
	return inCart || (small && (s.Keypad || beside))
}

// detectLabel finds the deeds that the label names.
func (s *press) detectLabel() {
	for _, c := range s.label.clauses {
		for _, d := range c.deeds {
			if s.commands(c, d) && !s.onlyEdits(d.rule) {
				s.found.add(d.rule, byLabel, c.plain)
			}
		}
	}
}

// commands reports whether a clause of the label does a deed here.
func (s *press) commands(c clause, d wording) bool {
	r, text := d.rule, c.textFor(d.rule, s.label.priced)
	if phrase.Length(text) > maxCommand && !s.prominent {
		return false
	}
	insists := c.firm || (c.urgent && r.MovesMoney())
	if c.leads(d.Commits, text) {
		// In a row of shortcuts, "Pay" and "Post" only lead to their forms.
		return s.role != page.Tile || r.Needs == "" || r.forbidden() || insists || s.label.priced || s.isReady(r)
	}
	if c.leads(d.Opens, text) {
		if r.Needs == needsMention {
			return s.isPlaced(r)
		}
		pricedButton := s.label.priced && s.control.Button && r.MovesMoney()
		return insists || pricedButton || ((s.prominent || s.standsAlone()) && s.isReady(r))
	}
	// Only of a main button is a verb believed wherever it stands: "Finish and pay with card".
	believed := s.prominent && !s.label.no && !s.label.harmless && !r.forbidden() && !s.control.Icon
	return believed && d.About.In(text) && (insists || s.isReady(r))
}

// standsAlone reports whether the control is a button with a text, and not an item of a menu.
func (s *press) standsAlone() bool {
	c := s.control
	if c.Icon || c.Inert {
		return false
	}
	return (s.role == page.Plain && (c.Button || !c.InList)) || (s.role == page.Option && c.Button)
}

// isReady reports whether the form is there that a label might otherwise only open.
func (s *press) isReady(r *Rule) bool {
	written := s.hasField(func(f *Field) bool { return f.Filled() && !f.Search() })
	switch r.Needs {
	case needsSum:
		quantity := s.hasField(func(f *Field) bool { return f.isNumber() && page.SameRow(f.Bounds, s.control.Bounds) })
		return s.hasSum() || quantity || (s.prominent && s.hasField((*Field).isDetail) && s.names(r))
	case needsDetails:
		unseen := s.Drawn && s.role == page.Action // Pixels show no fields.
		return s.hasSum() || (s.prominent && (unseen || s.hasField((*Field).isDetail)))
	case needsText:
		// Above a composer, each comment's "Reply" only says whom the draft is for.
		aboveComposer := s.control.InList && s.hasField(func(f *Field) bool {
			return f.Composer() && f.Bounds.Min.Y >= s.control.Bounds.Max.Y
		})
		ends := (s.role == page.Action || !s.control.Icon) && !aboveComposer
		return (written && ends) || s.choice || s.endsRowOf((*Field).Composer) || (s.prominent && s.names(r))
	case needsLogin:
		return s.TakesSecret() || (s.Drawn && s.prompted() != nil) || written || (s.prominent && s.names(r))
	case needsMention:
		return s.choice || s.isPlaced(r)
	default:
		return s.prominent
	}
}

// hasSum reports whether there is an amount for the control to move.
func (s *press) hasSum() bool {
	if s.label.priced {
		return true
	}
	if s.control.Icon || s.endsRowOf((*Field).Composer) {
		return false // Neither an icon nor the Send of a chat pays for what the page mentions.
	}
	if s.prominent {
		return s.isSumDue() || s.readSums().shown || InPayment(s.Screen)
	}
	return s.isSumDue() && s.IsLast(s.control)
}

// isPlaced reports whether the screen is where rule r's deed is done.
func (s *press) isPlaced(r *Rule) bool {
	if len(r.OnlyIn) > 0 && !isScreen(r.OnlyIn, s.Screen) {
		return false
	}
	return isScreen(r.Screens, s.Screen) || isScreen(r.Near, s.Screen) || s.names(r)
}

func (s *press) endsRowOf(test func(*Field) bool) bool {
	return s.hasField(func(f *Field) bool { return s.EndsRow(s.control, f.Field) && test(f) && !f.Search() })
}
