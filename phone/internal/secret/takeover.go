package secret

import (
	"regexp"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/text"
)

// freshSteps is the number of steps for which a code counts as just supplied.
const freshSteps = 10

// Place says where and when in a run a code was asked for, or is to be typed.
type Place struct {
	Package string
	Window  string
	Step    int
	// Unseen means that the screen is protected and its text may not be read.
	Unseen bool
}

// Request is what a person was asked in a takeover.
type Request struct {
	Place
	Message string
}

// takeover is the latest request, and what came of it.
type takeover struct {
	Request
	answered bool
	codes    []string
	typed    bool // One of the codes has gone to the phone.
}

// Asked notes a new takeover. Codes that were given before it are no longer fresh.
func (v *Vault) Asked(r Request) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.takeover = takeover{Request: r}
}

// Answered hides the codes in the answer to the latest takeover, and makes them
// and the secrets that came with it fresh. It returns the codes' traces.
func (v *Vault) Answered(values map[string]string, note string, secrets []string) (traces []string) {
	request := v.latestTakeover().Request
	codes := request.codesIn("", note)
	for key, value := range values {
		codes = append(codes, request.codesIn(key, value)...)
	}
	v.Hide(codes...)

	v.mu.Lock()
	defer v.mu.Unlock()
	v.takeover.answered, v.takeover.codes = true, slices.Concat(codes, secrets)
	return tracesOf(codes)
}

// Steered hides the codes in an instruction that a person gave at a step, and
// returns their traces. If it cut a takeover short, it counts as the answer.
func (v *Vault) Steered(instruction string, step int) (traces []string) {
	v.HidePasswordsIn(instruction)
	codes := codesInInstruction(instruction)
	v.Hide(codes...)
	traces = tracesOf(codes)
	if t := v.latestTakeover(); t.Message != "" && !t.answered && step <= t.Step+1 {
		traces = append(traces, v.Answered(nil, instruction, codes)...)
	}
	return traces
}

func (v *Vault) latestTakeover() takeover {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.takeover
}

// Fresh reports whether text is a code that a person has just given for this place.
func (v *Vault) Fresh(text string, at Place) bool {
	return slices.ContainsFunc(v.freshCodes(at), func(code string) bool {
		return withoutSeparators(code) == withoutSeparators(text)
	})
}

// HasFresh reports whether a person has just given a code for this place.
func (v *Vault) HasFresh(at Place) bool { return len(v.freshCodes(at)) > 0 }

func (v *Vault) freshCodes(at Place) []string {
	t := v.latestTakeover()
	if at.Package != t.Package || at.Step > t.Step+freshSteps {
		return nil
	}
	// Nobody can check an unseen field, and after the code the same window may
	// show another. So there a code is good once, for the window that asked.
	if at.Unseen && (at.Window != t.Window || t.typed) {
		return nil
	}
	return t.codes
}

// Spend notes that a fresh code has been typed.
func (v *Vault) Spend() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.takeover.typed = true
}

var (
	codeShape     = regexp.MustCompile(`\b\d{3,4}(?:[ -]\d{3,4})+\b|\b[0-9A-Za-z]{4,10}\b`)
	longNumber    = regexp.MustCompile(`\b(?:\d{6,8}|\d{3}[ -]\d{3})\b`)
	codeIs        = text.Pattern(`(?i)\b(?:code|captcha|token)(?: is |: ?)([0-9a-z]{4,10})\b`)
	looseCodeWord = text.Pattern(`(?i)code|sms|digit|letters|characters|token|captcha|verif|secret|` +
		`security question|maiden|2fa|authenticat|短信|[验驗][证證]|密保`)
	// factWord matches a request for something that the person must be able to
	// read in the confirmation that follows, although it has the shape of a code.
	factWord = text.Pattern(`(?i)which|how m|amount|price|account|payee|recipient|address|phone.number|` +
		`(?:zip|post|postal|area|country|sort) ?code|` +
		`哪|多少|金[额額]|[账賬帳][号號户戶]|收款|地址|手[机機][号號]`)
	moneyWord = regexp.MustCompile(`(?i)\b(?:pay|send|transfer)\b|[¥￥$€£元转轉付]`)
	// choiceWord matches a request that is answered with an ordinary word.
	choiceWord = text.Pattern(`(?i)[?？]|\b(?:who|what|where|when|pick|choose|choice|select|name|say)\b|` +
		`[选選谁誰]|什[么麼]`)
	// handBackWord matches what people say when they only hand the phone back.
	handBackWord = text.Pattern(`(?i)^(?:i |i'm |it's |all |已[经經]?)?` +
		`(?:done|did it|okay|ready|next|skip|back|stop|wait|retry|resend|cancel|continue|finished|thanks|` +
		`go on|carry on|go ahead|(?:logged|signed) in|unlocked|entered(?: it)?|` +
		`好的?|完成|可以|[继繼][续續]|取消|[输輸]入)了?[.!。！]?$`)
)

// AsksForCode reports whether a request speaks of a code or a password.
func AsksForCode(request string) bool {
	return codeWord().MatchString(request) || looseCodeWord().MatchString(factWord().ReplaceAllString(request, ""))
}

// codesIn returns the codes in a value that a person gave under key.
func (r Request) codesIn(key, value string) []string {
	value = strings.TrimSpace(value)
	codes := PasswordsIn(value)
	wantsCode := AsksForCode(key) || AsksForCode(r.Message)
	switch {
	case value == "" || handBackWord().MatchString(value):
		return nil
	case codeWord().MatchString(key):
		return append(codes, value)
	case factWord().MatchString(key), factWord().MatchString(r.Message) && !wantsCode:
		return codes
	}
	codes = slices.Concat(codes, namedCodes(value), codesWithDigits(value))
	oneWord := len(strings.Fields(value)) == 1
	isChoice := choiceWord().MatchString(key+" "+r.Message) || !codeShape.MatchString(value)
	if oneWord && (wantsCode || !isChoice) {
		codes = append(codes, value)
	}
	return codes
}

// codesInInstruction returns the codes in a line that steers a run. Most such
// lines hold none, and their numbers have to stay readable.
func codesInInstruction(line string) []string {
	line = strings.TrimSpace(line)
	switch {
	case AsksForCode(line):
		return append(namedCodes(line), codesWithDigits(line)...)
	case codeShape.FindString(line) == line:
		return codesWithDigits(line)
	case factWord().MatchString(line), moneyWord.MatchString(line):
		return nil
	}
	return longNumber.FindAllString(line, -1)
}

func codesWithDigits(text string) []string {
	return slices.DeleteFunc(codeShape.FindAllString(text, -1), func(word string) bool { return !hasDigit(word) })
}

// namedCodes finds a code of any characters in "the code is abcdef".
func namedCodes(text string) []string {
	var codes []string
	for _, m := range codeIs().FindAllStringSubmatch(text, -1) {
		if !ordinaryWord().MatchString(m[1]) {
			codes = append(codes, m[1])
		}
	}
	return codes
}
