package gate

// entry is a credential that is being entered, perhaps key by key.
type entry struct {
	Package  string   `json:"package"`
	Activity string   `json:"activity,omitempty"`
	Amount   *float64 `json:"amount,omitempty"`
	Currency string   `json:"currency,omitempty"`
	Stage    stage    `json:"stage,omitempty"`
	Keys     int      `json:"keys,omitempty"`     // Single keys pressed so far.
	Approved bool     `json:"approved,omitempty"` // A person said yes to it.
}

// stage is how far a payment's PIN has come. It is zero for other credentials.
type stage int

// Journals hold these numbers.
const (
	enteredPIN   stage = 2
	submittedPIN stage = 3
)

// One yes covers this many single keys: a PIN that pays, or a password.
const (
	maxPINKeys      = 6
	maxPasswordKeys = 32
)

// sameScreen reports whether d is about the screen on which e was entered.
func (e entry) sameScreen(d Decision) bool {
	sameSum := sameAmount(e.Amount, d.Amount) && agree(e.Currency, d.Currency)
	return e.Package == d.Package && e.Activity == d.Activity && sameSum
}

// continuesPIN reports whether r is a further key of the credential being entered.
func (m Memory) continuesPIN(r reading, d Decision) bool {
	e, most := m.Entry, maxPasswordKeys
	if d.MovesMoney() {
		most = maxPINKeys
	}
	unfinished := e.Keys > 0 && e.Keys < most
	samePurpose := d.MovesMoney() == (e.Stage != 0)
	return r.oneKey && d.Kind.Secret() && unfinished && samePurpose && e.sameScreen(d)
}

// confirmsPIN reports whether r presses the button under a payment's PIN, which
// has just been entered.
func (m Memory) confirmsPIN(r reading, d Decision) bool {
	hasPIN := r.page != nil && (r.page.Keypad || r.page.TakesSecret())
	return d.Kind.money() && hasPIN && m.Entry.Stage == enteredPIN && m.Entry.sameScreen(d)
}

func (m Memory) entryAfter(r reading, d Decision) entry {
	e := m.Entry
	switch {
	case m.continuesPIN(r, d):
		e.Keys++
		return e
	case r.meaning == filling && d.Risk == Write:
		return e
	case !d.Kind.Secret():
		return entry{}
	}
	e = entry{Package: d.Package, Activity: d.Activity, Amount: d.Amount, Currency: d.Currency}
	e.Approved = d.Verdict == Ask
	if r.oneKey {
		e.Keys = 1
	}
	switch {
	case d.MovesMoney() && r.submits:
		e.Stage = submittedPIN
	case d.MovesMoney():
		e.Stage = enteredPIN
	}
	return e
}
