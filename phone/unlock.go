package phone

import (
	"context"
	"errors"
	"regexp"
	"time"

	"github.com/phoneagent/phoneagent/internal/say"
)

// The inputs of [Config.UnlockPIN].
const (
	// InputUnlock enters the PIN in Text on the lock screen, once. It succeeds
	// whether or not the PIN was right.
	InputUnlock InputKind = "unlock"
	InputLock   InputKind = "lock" // Turns the screen off, which locks the phone.
)

// lockTimeout bounds the locking of a phone, which no stop cuts short.
const lockTimeout = 5 * time.Second

var lockPIN = regexp.MustCompile(`^[0-9]{4,16}$`)

func checkUnlockPIN(pin string) error {
	if pin != "" && !lockPIN.MatchString(pin) {
		return say.Errorf("the lock screen's PIN must be 4 to 16 digits: a password or a pattern cannot be entered")
	}
	return nil
}

// unlocking is what became of a run's one try at the lock screen.
type unlocking struct {
	tried   bool
	sent    bool   // The PIN went, or may have gone, to the phone.
	failure string // Why the phone stayed locked.
}

// lookUnlocked is lookAwake, past the lock screen if the run may open it.
func (s *Session) lookUnlocked(ctx context.Context) (*Observation, error) {
	obs, err := s.observer.lookAwake(ctx)
	mayTry := s.cfg.UnlockPIN != "" && !s.unlocking.tried && s.cfg.Mode != DryRun && s.ended == nil
	if err != nil || !obs.Screen.Locked || !mayTry {
		return obs, err
	}
	if s.logsInput() {
		s.warn(sayInputLogged, s.info.Android)
	}
	inputErr := s.prepare(ctx, Setup{Kind: InputUnlock})
	notSent := errors.Is(inputErr, ErrNotSent) || errors.Is(inputErr, ErrInputBlocked)
	s.unlocking = unlocking{tried: true, sent: !notSent}
	obs, err = s.observer.lookAwake(ctx)
	switch {
	case err != nil || !obs.Screen.Locked:
		return obs, err
	case inputErr != nil:
		s.unlocking.failure = s.sayError(inputErr)
	default:
		s.unlocking.failure = s.say(sayWrongPIN)
	}
	s.events.send(Event{Kind: EventWarning, Text: s.unlocking.failure})
	return obs, nil
}

// unlockRequest asks a person to unlock the phone, and says why the PIN did not.
func (s *Session) unlockRequest() string {
	if s.unlocking.failure == "" {
		return s.say(sayUnlock)
	}
	return s.say("%s (%s)", sayUnlock, s.unlocking.failure)
}

// lockAgain locks a phone that the run has unlocked. It is the one input that
// follows the end of a run, however that came about.
func (s *Session) lockAgain(ctx context.Context) {
	if !s.unlocking.sent {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lockTimeout)
	defer cancel()
	ended := s.ended
	s.ended = nil // The door sends nothing for a run that has ended.
	err := s.prepare(ctx, Setup{Kind: InputLock})
	s.ended = ended
	if err != nil {
		s.warn(sayNotLocked, err)
	}
}

const (
	sayWrongPIN say.Phrase = "The PIN did not open the phone. " +
		"No run tries it again until you run `phoneagent devices reset-unlock`."
	sayNotLocked say.Phrase = "The phone may still be unlocked: %v"
)
