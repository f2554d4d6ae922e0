package phone

import (
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
	"github.com/phoneagent/phoneagent/prompts"
)

// say fills in a phrase for people.
func (s *Session) say(p say.Phrase, args ...any) string { return say.In(s.cfg.Display, p, args...) }

// forModel fills in a phrase for the model.
func (s *Session) forModel(p say.Phrase, args ...any) string { return say.In(s.cfg.Lang, p, args...) }

// sayError returns the text of err for people.
func (s *Session) sayError(err error) string { return say.Error(s.cfg.Display, err) }

// explain gives a decision a reason that is not the gate's own.
func (s *Session) explain(d *gate.Decision, reason say.Sayer) {
	d.Reasons = gate.Reasons{En: reason.In(prompts.English), Cn: reason.In(prompts.Chinese)}
	d.Reason = d.Reasons.In(s.cfg.Display)
}

func (s *Session) warn(p say.Phrase, args ...any) {
	s.events.send(Event{Kind: EventWarning, Text: s.vault.Mask(s.say(p, args...), secret.ForRecord)})
}

// What became of an action. The model reads these, and so do people.
const (
	sayDone     say.Phrase = "Done."
	sayWaited   say.Phrase = "Waited %v."
	sayFailed   say.Phrase = "Failed, and nothing was done: %v"
	sayBadReply say.Phrase = "Error: %v. Answer with exactly one valid call."
	sayUnknown  say.Phrase = "It is unknown whether this reached the phone (%v). " +
		"Check the screen, and do not repeat it unless it clearly had no effect."
	sayCutOff  say.Phrase = "the run was cut off"
	sayBlocked say.Phrase = "Refused by the safety gate: %s. Do not try it in another way."
	sayRefused say.Phrase = "Refused: the user declined this action (%s). Do not repeat it; " +
		"find a safer way, or finish and say so."
	sayNobodyToConfirm say.Phrase = "Refused: this needs a person's approval (%s), and nobody could be asked. " +
		"Do not repeat it."
	sayChanged say.Phrase = "Dropped: the screen changed before it could be done. Look again."
	sayYesVoid say.Phrase = "Dropped: the screen changed after the approval was asked for, " +
		"so it is void. Look again."
	sayOutdated  say.Phrase = "Dropped: the screen that it was chosen on is gone. Observe again."
	sayUnchecked say.Phrase = "Dropped: the screen could not be checked first (%v)."
	sayCalledOff say.Phrase = "Dropped: it was called off before it was done."
	sayDryRun    say.Phrase = "Not performed: this is a dry run, so the screen stays as it is."
	sayRehearsed say.Phrase = "The rehearsal stops before this action: %s."

	sayNotTyped say.Phrase = "Warning: the text typed in the step before is not in the field, or not alone there. " +
		"Look at the field, and type it again if it is wrong."
	sayNoField     say.Phrase = "no text field has the focus: tap the field first, or tap the keys that the app shows"
	sayInputLogged say.Phrase = "Android %s writes every key and touch to the phone's log. " +
		"Unless ADBKeyBoard types it, a password, PIN or code stays there: " +
		"clear it afterwards with `adb logcat -c`."
	sayHeldBack    say.Phrase = "Not done yet."
	sayNotFinished say.Phrase = "Not finished yet."

	sayNoted         say.Phrase = "The page is kept in the notes."
	sayNothingToNote say.Phrase = "the page has no text to read, and the note had no message"
	sayNoNotes       say.Phrase = "there are no notes, and the page has no text to read"
	sayNotes         say.Phrase = "The notes are:\n%s"
	saySummary       say.Phrase = "The answer is: %s"

	sayHandedBack say.Phrase = "The user took over and has handed the phone back."
	sayValues     say.Phrase = "They supplied: %s"
	saySecret     say.Phrase = "They supplied a secret; to enter it, type %s"
	sayPersonSaid say.Phrase = "The user said: %s"
	sayTookEffect say.Phrase = "The user confirms that %v took effect. Do not repeat it."
	sayNoEffect   say.Phrase = "The user says that %v had no effect."

	sayHookFailed     say.Phrase = "a hook failed: %v"
	sayHookObjects    say.Phrase = "a hook objects"
	sayHandsKeys      say.Phrase = "touches are recorded, so send a password or PIN as text, not key by key"
	sayHandsProtected say.Phrase = "the screen is protected; use the phone itself"
)

// What the model is told about the screen.
const (
	sayProtected say.Phrase = "This screen is protected (a password, payment or other sensitive page), " +
		"so the image is black. Use Take_over, Interact, Back, Home, Wait, Launch or finish. " +
		"A touch or typing is handed to the user. If it wants a code, ask for that with Take_over."
	sayWireframe say.Phrase = "This screen is protected, so the image is a wireframe of it. " +
		"Act on it as usual. To enter digits on a drawn keypad, use Type."
	sayBlindField say.Phrase = "This screen is protected and cannot be read, so the image is black. " +
		"A text field has the focus: if it wants a code, ask for it with Take_over, and then Type it."
	sayCircling say.Phrase = "You are repeating yourself, and your last actions changed nothing. " +
		"Try something different, or finish and say what is in the way."
)

// What a person is asked.
const (
	sayPleaseTakeOver   say.Phrase = "Please take over on the phone."
	sayPleaseChoose     say.Phrase = "Please make the choice on the phone, or say what you want."
	sayYourTurn         say.Phrase = "The phone is yours."
	sayUnlock           say.Phrase = "The phone is locked. Please unlock it."
	sayProtectedRequest say.Phrase = "%s shows a protected screen, so please do this step yourself. " +
		"The model meant to %s."
	sayRuleRequest     say.Phrase = "Please do this step in %s yourself. The model meant to %s (%s)."
	sayUnclearQuestion say.Phrase = "Step %d in %s cannot be undone, and its result was never seen. " +
		"Check the phone: did it take effect?"
)

// Why a run ended.
const (
	sayStopped          say.Phrase = "The user stopped the run."
	sayInterrupted      say.Phrase = "The run was interrupted."
	sayDeadline         say.Phrase = "The run reached its deadline."
	sayTimedOut         say.Phrase = "The run reached its time limit of %v."
	sayOutOfSteps       say.Phrase = "The task was not finished within %d steps."
	sayStuck            say.Phrase = "The run is stuck: its actions keep leading to the same screens."
	sayInputSwitch      say.Phrase = "If no touch has had any effect, %s."
	sayTooManyTakeovers say.Phrase = "The run is stuck: one takeover follows another."
	sayNoAnswer         say.Phrase = "Nobody answered, so it was not done."
	sayNobody           say.Phrase = "A person has to take over, and there is nobody to ask."
	sayRequestWas       say.Phrase = "The request was: %s"
	sayUnclearOpen      say.Phrase = "Step %d in %s cannot be undone, and nobody has said whether it took effect. " +
		"Check the phone, then resume."
	sayDryRunEnd say.Phrase = "The dry run ends here: the screen cannot change, so the model repeats itself."
)

// Warnings.
const (
	sayYesWarning say.Phrase = "--yes is on: payments, messages and deletions go ahead without asking, " +
		"up to the quota."
	sayTaskPassword say.Phrase = "The task seems to contain a password, and the model will see it. " +
		"Use --secret NAME to keep it from the model."
	sayLinkDown      say.Phrase = "The link to the phone dropped. Waiting up to %v for it."
	sayCaptureFailed say.Phrase = "The screen counts as protected, though no window says that it is: %v"
	sayLinkUp        say.Phrase = "The phone is back."
	sayAskFailed     say.Phrase = "The question could not be asked: %v"
	sayNoSigners     say.Phrase = "%s is not trusted, since its certificate could not be read: %v"
	sayWrongSigner   say.Phrase = "%s is not trusted: it is not signed with the pinned certificate."
)
