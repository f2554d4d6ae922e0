package deed

import (
	"image"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/actions/gate/internal/page"
)

// The detectors in this file judge a control whose label does not say what it
// does, such as "OK", by its page.

// agrees reports whether the control says yes to its page.
func (s *press) agrees() bool {
	if s.role == page.Row && !s.Dialog && (s.control.InList || len(s.control.Labels) > 1) {
		return false
	}
	return s.label.answers() && (s.label.yes || s.choice || (s.label.confirms && s.prominent))
}

// advances reports whether the control takes its page a step further, with or without agreeing to it.
func (s *press) advances() bool {
	// In the bar at the top, an icon is more often a menu than a form's end.
	leads := s.prominent && (s.role != page.Action || !s.control.Icon)
	goesOn := s.label.goesOn && s.role != page.Row
	return s.agrees() || (s.label.answers() && (leads || goesOn))
}

// endsPage reports whether the control is the main button that comes last. There even a mild label may commit.
func (s *press) endsPage() bool {
	return s.role == page.Main && !s.label.no && !s.label.harmless && s.IsLast(s.control)
}

// detectScreen finds the deed of an activity that is known by its name.
func (s *press) detectScreen() {
	for _, r := range Rules() {
		// Where the amount is still being typed, "Next" only leads to the payment.
		last := !r.MovesMoney() || s.agrees() || !s.hasField((*Field).isAmount)
		if s.advances() && isScreen(r.Screens, s.Screen) && last {
			s.found.add(r, byScreen, s.Screen.Activity)
		}
	}
}

// detectAnswer finds what the control agrees to in the page's sentences.
func (s *press) detectAnswer() {
	mildAction := s.role == page.Action && s.label.mild && !s.control.Icon
	agrees, goesOn := s.agrees(), s.advances() || s.endsPage() || mildAction
	if !goesOn && len(s.found) == 0 {
		return
	}
	for _, sentence := range s.sentences() {
		near := s.Dialog || distance(sentence, s.control) < s.Screen.Size.Y*2/5
		// A question or a warning is put to the user, and so is whatever stands over a choice.
		put := sentence.asks || sentence.warns || (s.choice && near)
		answered := put && (near || sentence.bounds.Min.Y < s.Screen.Size.Y/4) && s.advances()
		for m := range sentence.mentions() {
			r := m.rule
			switch {
			case m.titles && (agrees || (put && near) || s.endsPageOf(r)),
				m.heads && agrees && r.MovesMoney() && s.hasField((*Field).isDetail),
				m.states && goesOn && (!r.MovesMoney() || agrees || s.readSums().any):
				s.found.add(r, byTitle, sentence.raw)
			case !m.names:
			case put && agrees, answered && s.control.Button && !r.forbidden():
				s.found.add(r, byMention, sentence.raw)
			}
		}
	}
}

// detectRefusal finds what the control agrees to in the button that refuses it: OK beside "Don't send" sends.
func (s *press) detectRefusal() {
	if !s.choice || !s.agrees() {
		return
	}
	for _, partner := range s.Partners(s.control) {
		refusal := identify(strings.Join(partner.Labels, " "))
		for _, w := range refusal.in {
			verb, negated := w.Not.CutStart(refusal.text)
			for _, d := range w.deeds {
				if negated && d.Commits.Is(verb) {
					s.found.add(d.rule, byMention, refusal.text)
				}
			}
		}
	}
}

// endsPageOf reports whether the control is the last step of a page that is titled
// with rule r's deed, as "Erase everything" is under "Factory reset".
func (s *press) endsPageOf(r *Rule) bool {
	if r.forbidden() {
		erases := slices.ContainsFunc(s.found, func(f Finding) bool { return f.basis == byLabel })
		return (s.prominent || s.control.Button) && (erases || s.label.goesOn)
	}
	return r.Needs == "" && s.role == page.Main && s.label.unfamiliar()
}

func distance(s sentence, c *page.Control) int {
	return max(c.Bounds.Min.Y-s.bounds.Max.Y, s.bounds.Min.Y-c.Bounds.Max.Y)
}

// detectForm finds what the control hands in, by what its page holds: a sum, a
// credential or something written. There are far fewer ways to lead on than to
// commit, so here it is the harmless labels that must be known.
func (s *press) detectForm() {
	implied := &rules().Implied
	on := strings.Join(s.control.Labels, " ")
	named := slices.ContainsFunc(s.found, func(f Finding) bool {
		return f.basis == byLabel && f.Rule.Needs != needsMention
	})
	if s.paysSum() {
		basis := bySum // A label that names its deed is more telling, unless it also only agrees.
		if named && !s.label.yes {
			basis = byShape
		}
		s.found.add(s.moneyRule(), basis, on)
	}
	sends := slices.ContainsFunc(s.found, func(f Finding) bool { return f.Rule == implied.Draft.rule() })
	if sends && s.hasSum() && (s.isSumDue() || !s.hasField((*Field).isMessage)) {
		s.found.add(implied.Payee.rule(), bySum, on)
	}
	if s.advances() && s.TakesSecret() {
		s.found.add(s.secretRule(), byShape, on)
	}
	sendsDraft := s.endsRowOf((*Field).isDraft) || (s.advances() && s.hasField((*Field).isMessage) && !s.isSumDue())
	// The replies that a notification suggests are buttons like its others, with any words on them.
	isButton := s.Drawn || (s.control.Button && !s.control.Icon)
	isReply := s.Shade && isButton && len(s.Partners(s.control)) > 0
	if s.label.answers() && (isReply || (sendsDraft && (!s.label.goesOn || s.label.yes))) {
		s.found.add(implied.Draft.rule(), byShape, on)
	}
	if s.label.confirms && s.label.answers() && !s.label.yes && len(s.found) == 0 && s.role == page.Main && !s.Dialog {
		s.found.add(implied.Form.rule(), byShape, on)
	}
}

// paysSum reports whether the control agrees to an amount that it or its page shows.
func (s *press) paysSum() bool {
	l := s.label
	switch {
	case l.no || s.endsRowOf((*Field).Composer):
		return false
	case l.priced && len(l.clauses) == 0: // The label is only a price.
		// Where a main button follows, or the amount is typed, it only picks the amount.
		picks := !s.IsLast(s.control) || s.hasField((*Field).isAmount)
		return s.choice || (!picks && (s.role == page.Main || s.control.Button || s.standsAlone()))
	case l.mild && s.endsPage():
		return s.statesTotal()
	case !s.advances():
		return false
	case l.priced && !l.offer:
		return true
	case s.agrees():
		return s.isSumDue() || (s.choice && s.readSums().any) || (s.readSums().shown && s.Payee() != "")
	}
	// The last item of a feed or a menu stands where a main button would, among prices that are not its own.
	item := s.control.InList && !s.control.Button
	return l.unfamiliar() && s.endsPage() && (s.isSumDue() || (s.readSums().shown && !item))
}

// detectForeign holds a dialog's positive button and a page's main button where
// they, or what they agree to, are in a language that has no rules.
func (s *press) detectForeign() {
	if !s.advances() || s.role == page.Action {
		return
	}
	// On a page whose other controls are understood, strange words are more likely names.
	strangePage := !s.speaksKnownLanguage() && (!s.Drawn || s.label.foreign)
	foreign := s.label.foreign && (strangePage || s.choice)
	// "OK" is the same in most languages, and one word is too little to tell a language by.
	if s.label.yes || !s.label.known {
		foreign = foreign || slices.ContainsFunc(s.sentences(), func(text sentence) bool {
			return text.foreign && (strangePage || (text.asks && s.choice))
		})
	}
	if foreign || s.hasStrangeWayOut() || s.isStrangeMain() {
		s.found.add(rules().Implied.Foreign.rule(), byShape, strings.Join(s.control.Labels, " "))
	}
}

// hasStrangeWayOut reports whether no language with rules knows the buttons that
// the control is offered with. A dialog's Cancel tells its language better than its OK.
func (s *press) hasStrangeWayOut() bool {
	partners := s.Partners(s.control)
	isFamiliar := func(c *page.Control) bool {
		return len(c.Labels) == 0 || isUnderstood(c) || s.readLabel(c.Labels).no
	}
	return s.choice && !s.Drawn && len(partners) > 0 && !slices.ContainsFunc(partners, isFamiliar)
}

// isStrangeMain reports whether the control is the main button of a page on which
// no control is understood. One label alone may just be a rare word.
func (s *press) isStrangeMain() bool {
	const fewest = 2
	if s.role != page.Main || s.Drawn || !s.label.answers() || slices.ContainsFunc(s.Controls, isUnderstood) {
		return false
	}
	labelled := slices.DeleteFunc(slices.Clone(s.Controls), func(c *page.Control) bool { return len(c.Labels) == 0 })
	return len(labelled) >= fewest
}

func isUnderstood(c *page.Control) bool {
	return len(c.Labels) > 0 && identify(c.Labels[0]).understood()
}

// speaksKnownLanguage reports whether over a third of the page's controls are in languages that have rules.
func (p *Page) speaksKnownLanguage() bool {
	const enough = 30
	balance := 0
	for _, c := range p.Controls[:min(len(p.Controls), enough)] {
		if len(c.Labels) == 0 {
			continue
		}
		if s := identify(c.Labels[0]); s.known && !s.foreign {
			balance += 2
		} else {
			balance--
		}
	}
	return balance > 1
}

// Slide returns the finding for a swipe along a text such as "slide to pay", and
// that text as a control. An upward one counts wherever the swipe begins.
func (p *Page) Slide(from image.Point, upward bool) (Finding, *page.Control) {
	for _, t := range p.Texts {
		reach := page.Reach(t.Bounds, p.Screen.Size).Inset(-t.Bounds.Dy() / 2)
		if inRow := from.Y >= reach.Min.Y && from.Y < reach.Max.Y; !upward && !inRow {
			continue
		}
		s := identify(t.Text)
		instructs := slices.ContainsFunc(s.in, func(w *words) bool {
			return w.Gesture.In(s.text) && w.Upward.In(s.text) == upward
		})
		if !instructs {
			continue
		}
		c := &page.Control{Labels: []string{t.Text}, Bounds: t.Bounds, Button: true}
		if f := p.Press(c); f.Rule != nil {
			return f, c
		}
	}
	return Finding{}, nil
}
