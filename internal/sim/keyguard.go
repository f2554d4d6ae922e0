package sim

import "strconv"

// LockPIN opens the lock screen of every simulated phone.
const LockPIN = "258013"

// pinPad is the lock screen's pad. It takes keys once it has been brought up.
type pinPad struct {
	up    bool
	typed string
}

// lockScreen turns the screen off and locks the phone.
func (p *Phone) lockScreen() { p.asleep, p.locked, p.pad = true, true, pinPad{} }

// dismissKeyguard brings up the pad, as `wm dismiss-keyguard` does on a phone with a PIN.
func (p *Phone) dismissKeyguard() int {
	p.with(func() { p.pad.up = p.locked && !p.asleep })
	return 0
}

// pressOnPad takes a digit, whose key codes are 7 to 16, or Enter.
func (p *Phone) pressOnPad(key string) {
	const digit0 = 7
	code, _ := strconv.Atoi(key)
	switch {
	case !p.pad.up:
	case key == "enter":
		p.locked = p.pad.typed != LockPIN
		p.pad = pinPad{up: p.locked}
	case code >= digit0 && code < digit0+10:
		p.pad.typed += strconv.Itoa(code - digit0)
	}
}
