package notify

import (
	"encoding/json"
	"net/url"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/internal/say"
)

// service is what differs from one kind of notifier to the next.
type service struct {
	// Its rate limit, as a bucket that cannot give more than the limit in any window.
	burst int
	every time.Duration

	takesPictures bool
	// picturesApart means that a picture is a message of its own.
	picturesApart bool

	checkSecret func(secret string) error
	encode      func(t *target, m message) (payload, error)
	// check finds a refusal in a reply's body, and says whether it may pass.
	check func(t *target, body []byte) (busy bool, problem error)
}

// payload is a request, less what all have in common.
type payload struct {
	body   []byte
	query  url.Values
	header map[string]string
}

func serviceNamed(kind string) (service, error) {
	switch kind {
	case "dingtalk": // 20 a minute, and ten minutes' silence for more.
		return service{
			burst:       7,
			every:       5 * time.Second,
			checkSecret: anySecret,
			encode:      dingTalk,
			check:       coded(-1),
		}, nil
	case "wecom": // 20 a minute.
		return service{
			burst: 7, every: 5 * time.Second, takesPictures: true, picturesApart: true,
			checkSecret: noSecret, encode: weCom, check: coded(-1, 45009),
		}, nil
	case "feishu", "lark": // 5 a second, and 100 a minute.
		return service{
			burst:       3,
			every:       700 * time.Millisecond,
			checkSecret: anySecret,
			encode:      feishu,
			check:       coded(11232),
		}, nil
	case "slack": // 1 a second.
		return service{burst: 1, every: time.Second, checkSecret: noSecret, encode: slack, check: slackReply}, nil
	case "webhook":
		return service{burst: 1, takesPictures: true, checkSecret: webhookSecret, encode: webhook, check: anyReply}, nil
	}
	return service{}, say.Errorf("kind %q is not one of dingtalk, wecom, feishu, slack and webhook", kind)
}

func anySecret(string) error { return nil }

func noSecret(secret string) error {
	if secret != "" {
		return say.Errorf("this service does not sign messages, as the key is in its url: remove secret")
	}
	return nil
}

func anyReply(*target, []byte) (bool, error) { return false, nil }

// coded checks the replies of services that refuse under status 200, with a
// code in the body. The given codes mean "try again".
func coded(busy ...int) func(*target, []byte) (bool, error) {
	return func(t *target, body []byte) (bool, error) {
		var r struct {
			ErrCode, Code *int
			ErrMsg, Msg   string
		}
		err := json.Unmarshal(body, &r)
		if r.Code == nil {
			r.Code = r.ErrCode
		}
		switch {
		case err != nil || r.Code == nil:
			return false, say.Errorf("the reply is not this service's: check url and kind")
		case *r.Code == 0:
			return false, nil
		}
		return slices.Contains(busy, *r.Code), say.Errorf("code %d %s", *r.Code, t.redact(r.ErrMsg+r.Msg))
	}
}
