package secret

import "slices"

// freshSteps is the number of steps for which a code counts as just supplied.
const freshSteps = 10

// Place says where and when in a run a code was asked for, or is to be typed.
type Place struct {
	Package string
	Step    int
}

// freshCodes is what a person gave in the latest takeover.
type freshCodes struct {
	askedAt Place
	values  []string
}

// SetFresh notes the codes that a person has just given, in place of earlier ones.
func (v *Vault) SetFresh(askedAt Place, codes []string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.fresh = freshCodes{askedAt: askedAt, values: codes}
}

// Fresh reports whether text is a code that a person has just given for this app.
func (v *Vault) Fresh(text string, at Place) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	if at.Package != v.fresh.askedAt.Package || at.Step > v.fresh.askedAt.Step+freshSteps {
		return false
	}
	return slices.ContainsFunc(v.fresh.values, func(code string) bool { return ungrouped(code) == ungrouped(text) })
}
