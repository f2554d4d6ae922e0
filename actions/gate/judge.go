package gate

import (
	"cmp"
	"slices"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate/internal/deed"
	"github.com/phoneagent/phoneagent/actions/gate/internal/page"
	"github.com/phoneagent/phoneagent/actions/gate/internal/phrase"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// dots stands for the text of a credential.
const dots = "••••••"

// Judge decides what must happen before a is sent.
func (p Policy) Judge(a actions.Action, ev Evidence, mem Memory) Decision {
	claims := ev
	ev.Lines, ev.OCR, ev.Reasoning, ev.Opinion = nil, "", "", nil
	// Each claim is weighed on top of a decision made without it, and counts only
	// if it is no milder. So none can steer an action towards a lenient rule.
	d := p.judge(a, "", ev, mem)
	weigh := func(e Decision) {
		if e.Verdict.Stricter(d.Verdict) || (e.Verdict == d.Verdict && !d.Risk.above(e.Risk)) {
			d = e
		}
	}
	message := actions.Flag(a)
	if message != "" {
		weigh(p.judge(a, message, ev, mem))
	}
	if len(claims.Lines) > 0 || (d.Unlabelled && claims.OCR+claims.Reasoning != "") {
		ev.Lines, ev.OCR, ev.Reasoning = claims.Lines, claims.OCR, claims.Reasoning
		weigh(p.judge(a, message, ev, mem))
	}
	if claims.Opinion != nil {
		ev.Opinion = claims.Opinion
		weigh(p.judge(a, message, ev, mem))
		d.Opinion = claims.Opinion
	}
	return d
}

// trial is one action being judged.
type trial struct {
	Policy
	reading
	action  actions.Action
	message string
	ev      Evidence
	mem     Memory
	d       Decision
	repeat  *payment // The earlier payment that this one repeats, if any.
}

func (p Policy) judge(a actions.Action, message string, ev Evidence, mem Memory) Decision {
	t := &trial{Policy: p, action: a, message: message, ev: ev, mem: mem}
	t.d = Decision{Package: receiver(a, ev), Activity: ev.Screen.Activity}
	t.d.QuotaLeft = max(p.quota()-mem.Irreversible, 0)
	barrier, barred := t.barrier()
	if barred {
		t.reading = reading{meaning: barrier}
	} else {
		t.read()
	}
	t.describe()
	misplaced := t.misplacedSecret()
	refused := t.earlierRefusal()
	t.placePayment()

	switch {
	case t.Risk == Forbidden:
		t.d.Verdict = Block
	case t.outOfBounds():
		t.decide(Block, "only-app", say.Textf(sayOutOfBounds, cmp.Or(t.d.Package, "?")))
	case barred:
		t.d.Verdict = TakeOver
	case t.d.Risk == Irreversible && t.d.QuotaLeft == 0 && !mem.continuesPIN(t.reading, t.d):
		t.decide(Block, "quota", say.Textf(sayQuotaSpent, p.quota()))
	default:
		t.applyPolicy(misplaced, refused)
	}
	return t.d
}

// receiver returns the package that would get the input.
func receiver(a actions.Action, ev Evidence) string {
	if installs(a, ev) {
		return ev.Install
	}
	if opensApp(a) {
		return ev.Launch
	}
	if at, ok := actions.Target(a); ok {
		w := ev.Screen.WindowAt(at.Pixel(ev.Screen.Size))
		unnamedFocus := w.Package == "" && w.ID == ev.Screen.Focus
		if w.Kind != uitree.KeyboardWindow && !unnamedFocus {
			return w.Package
		}
	}
	return ev.Screen.Package
}

// leaves reports whether a is Back or Home, which must work on every screen.
func leaves(a actions.Action) bool {
	switch a := a.(type) {
	case actions.Back, actions.Home:
		return true
	case actions.Key:
		return keyName(a) == "back" || keyName(a) == "home"
	}
	return false
}

// handles reports whether a touches or types into what is on the screen.
func handles(a actions.Action) bool {
	switch a.(type) {
	case actions.Type, actions.Key:
		return !leaves(a)
	}
	_, touches := actions.Target(a)
	return touches
}

// barrier reports why only a person can act on this screen, and hides a tree
// that the user has not allowed to be seen.
func (t *trial) barrier() (meaning, bool) {
	if t.ev.Screen.Locked && (opensApp(t.action) || handles(t.action)) {
		return locked, true
	}
	if !t.ev.Protected && !t.ev.Screen.Secure() {
		return meaning{}, false
	}
	see := t.Sees(t.ev.Screen, t.ev.Signers)
	if !see {
		t.ev.Tree, t.ev.Lines = nil, nil
	}
	var known bool // The action can be judged without seeing the screen.
	switch a := t.action.(type) {
	case actions.Type:
		if t.ev.Supplied && t.ev.Screen.Field != nil {
			return meaning{}, false // The person gave it for this very window.
		}
		known = t.ev.Supplied || len(t.ev.Secrets) > 0
	case actions.Key:
		known = keyName(a) == "enter" && t.mem.Credential == t.d.Package
	}
	seen := page.Speaks(t.ev.Screen, t.ev.Tree)
	canAct := see && (seen || known)
	return protected, handles(t.action) && !canAct
}

// read works out what the action does, from the screen, the run and the message.
func (t *trial) read() {
	t.reading = read(t.action, t.ev)
	if t.meaning == unreadable {
		afterCredential := t.mem.Credential != "" && t.mem.Credential == t.d.Package
		afterText := t.mem.Typed != "" && t.mem.Typed == t.d.Package
		switch {
		case deed.InPayment(t.ev.Screen):
			t.meaning = meaningOf(deed.Payment())
		case t.enters && !t.submits: // Typing alone sends nothing.
		case t.submits && afterCredential:
			t.meaning = meaningOf(deed.SignIn())
		case t.submits || afterText:
			t.meaning = afterTyping
		}
	}
	t.heedCodeMessage()
	t.heedOpinion()
	if t.message != "" && Credential.above(t.Risk) {
		t.meaning = flagged
	}
}

// describe fills in the facts, and the built-in verdict.
func (t *trial) describe() {
	d := &t.d
	d.Verdict, d.Risk, d.Kind, d.Rule = Allow, t.Risk, t.Kind, t.Name
	t.explain(t.Reason)
	if t.Risk.above(Write) || t.Kind == Unknown {
		d.Verdict = Ask
	}
	d.Label = text.Clip(phrase.Tidy(t.label), 120)
	d.Target, d.Unlabelled, d.Text = t.target, t.unlabelled, t.text
	if t.page != nil && (d.MovesMoney() || t.Kind == Flagged) {
		d.Amount, d.Currency = t.page.Amount(t.label)
		d.Recipient = t.page.Payee()
	} else if t.page != nil && t.Kind == Send {
		draft, to := t.page.Message()
		d.Text, d.Recipient = cmp.Or(t.text, draft), to
	}
	d.Recipient = text.Clip(phrase.Tidy(d.Recipient), 80)
	onlyAName := len(t.ev.Secrets) == 1 && d.Text == "{{secret:"+t.ev.Secrets[0]+"}}"
	if t.Kind.Secret() && d.Text != "" && !onlyAName {
		d.Text = dots
	}
}

func (t *trial) decide(v Verdict, rule string, reason say.Sayer) {
	t.d.Verdict, t.d.Rule = v, rule
	t.explain(reason)
}

// outOfBounds reports whether the action goes to an app that OnlyApps leaves out.
func (t *trial) outOfBounds() bool {
	if len(t.OnlyApps) > 0 && t.notification {
		return true // Its buttons act for an app that the screen does not name.
	}
	if len(t.OnlyApps) == 0 || slices.Contains(t.OnlyApps, t.d.Package) {
		return false
	}
	if opensApp(t.action) || installs(t.action, t.ev) {
		return t.d.Package != "" // An app that was not found opens nothing.
	}
	screen := t.ev.Screen
	if at, ok := actions.Target(t.action); ok && onSystemBar(screen, at.Pixel(screen.Size)) {
		return false
	}
	onLauncher := screen.Home && t.d.Package == screen.Package
	return handles(t.action) && !onLauncher && !screen.Locked && !slices.Contains(t.OnlyApps, askingApp(screen))
}
