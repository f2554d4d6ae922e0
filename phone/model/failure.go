package model

import (
	"cmp"
	"crypto/tls"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

// fault is the kind of a failure, which decides what is done about it.
type fault int

const (
	rejected fault = iota // The request is wrong, perhaps in a parameter that can be left out.
	unreachable
	untrusted
	wrongAddress
	badKey
	unknownModel
	billing
	filtered
	overflow
	imageTooLarge
	tooManyImages
	noVision
	throttled
	transient
	silent
)

// failure is one call that went wrong. Its detail and its cause may hold the key,
// so callers only ever see it through [server.explain].
type failure struct {
	fault      fault
	status     int    // Zero if there was no response, or it is beside the point.
	detail     string // What the server said.
	cause      error  // What happened, if the server said nothing.
	retryAfter time.Duration
}

func (f *failure) Error() string { return "the call to the model failed" }

// failed returns a failure of which the server has said nothing.
func failed(kind fault, format say.Phrase, args ...any) *failure {
	return &failure{fault: kind, cause: say.Errorf(format, args...)}
}

func connectionFailure(err error) *failure {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	f := &failure{fault: transient, cause: err}
	op, _ := errors.AsType[*net.OpError](err)
	_, certificate := errors.AsType[*tls.CertificateVerificationError](err)
	timeout, _ := errors.AsType[net.Error](err)
	switch {
	case certificate || errors.Is(err, http.ErrSchemeMismatch):
		f.fault = untrusted
	case op != nil && (op.Op == "dial" || op.Op == "proxyconnect"), timeout != nil && timeout.Timeout():
		f.fault = unreachable
	}
	return f
}

// signs are what servers say, in a body of any shape, for the faults that a
// status does not tell. The first that matches wins.
var signs = []struct {
	fault fault
	words func() *regexp.Regexp
}{
	{overflow, anyOf(`context[ _](length|size|window)`, `prompt is too long`, `maximum model length`, code("1261"))},
	{billing, anyOf(`(today's|daily) quota`, `"quotaId":\s*"\w*PerDay`)},
	// DashScope's limit for one minute has the code that OpenAI gives an empty account.
	{throttled, anyOf(`\btoken-limit\b`, `Throttling\.\w+Quota`)},
	{billing, anyOf(code("111[0-3]"), `insufficient[ _](quota|balance|credit)`, `余额不足|欠费`, `account .{0,20}locked`,
		`arrearage`)},
	{filtered, anyOf(code("1301"), `content_filter|moderation|flagged`, `data_?inspection_?failed`)},
	{tooManyImages, anyOf(`at most [1-9]\d* image`, `too many images`, `only (supports )?(one|a single) image`,
		`more than one image`)},
	{imageTooLarge, anyOf(`input size exceed`, `encoder cache size`, `image.{0,40}(too (large|big)|exceed)`,
		`图片.{0,12}(过大|超)`)},
	{noVision, anyOf(`mmproj`, `not a multimodal`, `at most 0 image`, `image( input)?s? (is|are) not supported`,
		`not support (image|vision)`)},
	{unknownModel, anyOf(`model_not_found`, `\bmodel\b.{0,120}(not found|not exist)`,
		`(unknown|invalid|not a valid) model`, `模型不存在`, code("1211"))},
	{badKey, anyOf(`(invalid|incorrect)[ _]api[ _]key`, `api key not valid`)},
}

func anyOf(patterns ...string) func() *regexp.Regexp {
	return text.Pattern(`(?i)` + strings.Join(patterns, "|"))
}

// code matches one of BigModel's error codes, which may or may not be in quotes.
func code(digits string) string { return `"code":\s*"?` + digits + `\b` }

// innerStatus finds the status that an error under status 200 would have had.
var innerStatus = regexp.MustCompile(`"(?:code|status)":\s*"?([45]\d\d)\b`)

// serverFailure classifies an error that a server sent, as a response or within one.
func serverFailure(status int, body []byte) *failure {
	f := &failure{status: status, detail: readable(body)}
	f.retryAfter = statedDelay(f.detail)
	if status == http.StatusOK {
		status = cmp.Or(firstNumber(innerStatus, f.detail), http.StatusBadGateway)
	}
	for _, sign := range signs {
		if status != http.StatusUnauthorized && sign.words().MatchString(f.detail) {
			f.fault = sign.fault
			return f
		}
	}
	switch {
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		f.fault = badKey
	case status == http.StatusPaymentRequired:
		f.fault = billing
	case status == http.StatusRequestEntityTooLarge:
		f.fault = imageTooLarge
	case status == http.StatusTooManyRequests:
		f.fault = throttled
	case status == http.StatusNotFound, status == http.StatusMethodNotAllowed,
		status == http.StatusNotImplemented, status/100 == 3:
		f.fault = wrongAddress
	case status == http.StatusRequestTimeout, status/100 == 5:
		f.fault = transient
	}
	return f
}

var jsonText = regexp.MustCompile(`"([^"\\]|\\.)*"`)

// readable returns a body on one line, with JSON's needless escapes decoded:
// some servers write all Chinese that way, and an escaped key would go unmasked.
func readable(body []byte) string {
	text := jsonText.ReplaceAllStringFunc(string(body[:min(len(body), maxErrorBody)]), func(quoted string) string {
		var s string
		if json.Unmarshal([]byte(quoted), &s) != nil {
			return quoted
		}
		return `"` + s + `"`
	})
	return strings.Join(strings.Fields(text), " ")
}

// firstNumber returns the first group of the first match, or 0.
func firstNumber(re *regexp.Regexp, text string) int {
	m := re.FindStringSubmatch(text)
	if m == nil {
		return 0
	}
	n, _ := strconv.Atoi(strings.ReplaceAll(m[1], ",", ""))
	return n
}

var delayInBody = anyOf(`(?:"retryDelay":\s*"|(?:retry|try again) (?:in|after) )((?:[\d.]+ ?(?:ms|m|s))+)`)

// statedDelay returns the pause that an error's text asks for, as Gemini's and OpenAI's do, or 0.
func statedDelay(detail string) time.Duration {
	m := delayInBody().FindStringSubmatch(detail)
	if m == nil {
		return 0
	}
	delay, _ := time.ParseDuration(strings.ReplaceAll(m[1], " ", "")) // What does not parse states no delay.
	return delay
}

func retryAfter(h http.Header) time.Duration {
	if d, err := time.ParseDuration(h.Get("Retry-After-Ms") + "ms"); err == nil {
		return d
	}
	if d, err := time.ParseDuration(h.Get("Retry-After") + "s"); err == nil {
		return d
	}
	if at, err := http.ParseTime(h.Get("Retry-After")); err == nil {
		return time.Until(at)
	}
	return 0
}
