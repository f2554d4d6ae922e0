package gate

import (
	"slices"
	"strings"
)

// question returns the rule for what the dialog or page asks.
func (c *control) question() *builtin {
	w := words()
	if !c.dialog && c.says(&w.Poll) && c.hasWayOut() {
		return nil
	}
	small := c.dialog || len(c.texts) <= 6
	// A notice has only its OK. With a way out, even a plain statement is a question.
	choice := small && (c.dialog || !c.is(&words().GoOn)) && c.hasWayOut() && !c.reportsOutcome()
	var found *builtin
	for t := range c.prose() {
		holder := c.holder(t.node)
		if holder == c.node || holder != nil && (!c.dialog || toggleOf(holder) != nil || holder == t.node) {
			continue
		}
		asks := w.Question.Match(t.fold)
		states := !asks && !w.Warning.Match(t.fold)
		near := small || abs(t.node.Bounds.Max.Y-c.node.Bounds.Min.Y) < c.screen.Size.Y/4 || t.node.Bounds.Min.Y < c.screen.Size.Y/4
		if states && (!choice || holder != nil) || !choice && !near {
			continue
		}
		r := subjectOf(withoutReassurance(t.fold, asks, choice), asks)
		switch {
		case w.Harmless.Match(t.fold):
			if found == nil {
				return c.erasesOnSignOut()
			}
		case r == nil:
		case states && r.Kind.money() && !c.money().shown && !c.money().costs && !c.agrees():
		case r.Risk == Forbidden:
			return r
		case found == nil:
			found = r
		}
	}
	// Whatever else a choice says, one about a sum is about spending it.
	aboutSum := choice && found == nil && (c.money().shown || c.money().costs) && !c.says(&w.Reckons) && !c.is(&w.Chooses) && !c.is(&w.Topic) &&
		(c.agrees() || c.is(&w.GoOn) || !c.leadsOn() || c.money().costs)
	if aboutSum || found != nil && found.Name == "pay" {
		return c.moneyForm()
	}
	return found
}

// erasesOnSignOut returns the rule for deleting if the page warns that signing out does.
func (p *page) erasesOnSignOut() *builtin {
	w, deletes := words(), ruleNamed("delete")
	warns := func(t shown) bool {
		return w.Warning.Match(t.fold) && mentioned(withoutReassurance(t.fold, false, true)) == deletes
	}
	if p.headed(&w.SignOut) && anyOf(p.prose(), warns) {
		return deletes
	}
	return nil
}

// withoutReassurance returns what is left of a text that has an aside in it. Above
// a choice, that is what comes first: "It will be deleted. You can buy it again."
func withoutReassurance(text string, asks, choice bool) string {
	aside := &words().Aside
	switch {
	case !aside.Match(text) || asks && choice:
		return text
	case !choice:
		return ""
	}
	clauses := strings.FieldsFunc(strings.NewReplacer(". ", ";", " but ", ";", " and you ", ";you ").Replace(text), endsClause)
	if i := slices.IndexFunc(clauses, func(s string) bool { return aside.Match(s) && !ruleNamed("loss").About.Match(s) }); i >= 0 {
		clauses = clauses[:i]
	}
	return strings.Join(clauses, ",")
}

// subjectOf returns the rule for the deed that a question or a statement is about.
// A question may be a label once the asking is taken off: "leave group" in "Do you
// really want to leave this group?". That says more than a word anywhere in it.
func subjectOf(sentence string, asks bool) *builtin {
	named, deed := mentioned(sentence), ""
	if asks {
		first, _, _ := strings.Cut(sentence, "?")
		first, _ = withoutAmounts(withoutNames(first))
		deed = onlyWords(words().Asking.Erase(first))
	}
	outright := firstRule(func(r *builtin) bool { return (r.Label.Match(deed) || r.Bare.Match(deed)) && !r.Except.Match(deed) })
	switch {
	case named != nil && (outright == nil || named.Risk == Forbidden || named.Kind.money() && outright.Kind != Delete):
		return named
	case outright != nil:
		return outright
	case words().Spends.Match(sentence):
		return ruleNamed("pay")
	}
	return firstRule(func(r *builtin) bool {
		return r.Kind != SignIn && r.Opens.Match(deed) && !r.Except.Match(deed) && !words().Topic.Match(deed)
	})
}

// withoutNames drops what is in quotation marks.
func withoutNames(sentence string) string {
	parts := strings.Split(strings.NewReplacer("「", `"`, "」", `"`).Replace(sentence), `"`)
	for i := 1; i < len(parts)-1; i += 2 {
		parts[i] = ""
	}
	return strings.Join(parts, " ")
}
