package notify

import (
	"crypto/hmac"
	"crypto/md5"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"sync"
	"time"
	"unicode/utf8"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

const (
	urlKey     = "key-7f3a9c41d2"
	signingKey = "whsec_c2lnbmluZy1rZXktb2YtMjQtYnl0ZXMh"
)

// server stands in for a service, and holds requests to its published rules.
type server struct {
	kind string

	mu       sync.Mutex
	arrivals []time.Time
	texts    []string // Of the messages that it accepted.
	bodies   []request
	refused  int
}

// request has the fields of every service's.
type request struct {
	Msgtype string
	MsgType string `json:"msg_type"`
	Text    json.RawMessage
	Content struct{ Text string }
	Image   struct {
		Base64 []byte
		MD5    string
	}
	Blocks          []struct{ Text struct{ Type, Text string } }
	Timestamp, Sign string
	Type            string
	Data            webhookData
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.arrivals = append(s.arrivals, time.Now())
	body, _ := io.ReadAll(r.Body)
	var req request
	if err := json.Unmarshal(body, &req); err != nil || r.Method != http.MethodPost {
		http.Error(w, "invalid_payload", http.StatusBadRequest)
		return
	}
	judge := map[string]func(*http.Request, []byte, request) (text, refusal string){
		"dingtalk": s.dingTalk, "wecom": s.weCom, "feishu": s.feishu, "slack": s.slack, "webhook": s.webhook,
	}[s.kind]
	text, refusal := judge(r, body, req)
	switch {
	case refusal == "":
		s.texts, s.bodies = append(s.texts, text), append(s.bodies, req)
		fmt.Fprint(w, map[string]string{
			"dingtalk": `{"errcode":0,"errmsg":"ok"}`, "wecom": `{"errcode":0,"errmsg":"ok"}`,
			"feishu": `{"StatusCode":0,"code":0,"data":{},"msg":"success"}`, "slack": "ok",
		}[s.kind])
		return
	case refusal == "rate_limited":
		w.WriteHeader(http.StatusTooManyRequests)
	case refusal[0] != '{':
		w.WriteHeader(http.StatusBadRequest)
	}
	s.refused++
	fmt.Fprint(w, refusal)
}

func (s *server) over(limit int, window time.Duration) bool {
	n := len(s.arrivals)
	return n > limit && time.Since(s.arrivals[n-1-limit]) < window
}

func signature(key, text string) string {
	h := hmac.New(sha256.New, []byte(key))
	h.Write([]byte(text))
	return base64.StdEncoding.EncodeToString(h.Sum(nil))
}

func robotContent(req request) string {
	var text struct{ Content string }
	_ = json.Unmarshal(req.Text, &text)
	return text.Content
}

func (s *server) dingTalk(r *http.Request, body []byte, req request) (text, refusal string) {
	stamp := r.FormValue("timestamp")
	ms, _ := strconv.ParseInt(stamp, 10, 64)
	switch {
	case r.FormValue("key") != urlKey:
		refusal = `{"errcode":300001,"errmsg":"token is not exist"}`
	case time.Since(time.UnixMilli(ms)).Abs() > time.Hour,
		r.FormValue("sign") != signature(signingKey, stamp+"\n"+signingKey):
		refusal = `{"errcode":310000,"errmsg":"sign not match"}`
	case len(body) > 20000 || req.Msgtype != "text":
		refusal = `{"errcode":460101,"errmsg":"message too long"}`
	case s.over(20, time.Minute):
		refusal = `{"errcode":130101,"errmsg":"send too fast"}`
	}
	return robotContent(req), refusal
}

func (s *server) weCom(r *http.Request, _ []byte, req request) (text, refusal string) {
	sum := md5.Sum(req.Image.Base64)
	text = robotContent(req)
	switch {
	case r.FormValue("key") != urlKey:
		refusal = `{"errcode":93000,"errmsg":"invalid webhook url"}`
	case len(text) > 2048,
		req.Msgtype == "image" && (len(req.Image.Base64) > 2<<20 || req.Image.MD5 != hex.EncodeToString(sum[:])):
		refusal = `{"errcode":40058,"errmsg":"invalid parameter"}`
	case s.over(20, time.Minute):
		refusal = `{"errcode":45009,"errmsg":"api freq out of limit"}`
	}
	return text, refusal
}

func (s *server) feishu(_ *http.Request, body []byte, req request) (text, refusal string) {
	seconds, _ := strconv.ParseInt(req.Timestamp, 10, 64)
	switch {
	case time.Since(time.Unix(seconds, 0)).Abs() > time.Hour,
		req.Sign != signature(req.Timestamp+"\n"+signingKey, ""):
		refusal = `{"code":19021,"msg":"sign match fail"}`
	case len(body) > 20000 || req.MsgType != "text":
		refusal = `{"code":9499,"msg":"Bad Request"}`
	case s.over(5, time.Second), s.over(100, time.Minute):
		refusal = `{"code":11232,"msg":"frequency limited"}`
	}
	return req.Content.Text, refusal
}

func (s *server) slack(r *http.Request, _ []byte, req request) (text, refusal string) {
	for _, b := range req.Blocks {
		if n := utf8.RuneCountInString(b.Text.Text); n == 0 || n > 3000 {
			refusal = "invalid_blocks"
		}
		text += b.Text.Text + "\n"
	}
	switch {
	case r.FormValue("key") != urlKey:
		refusal = "invalid_token"
	case s.over(1, 990*time.Millisecond):
		refusal = "rate_limited"
	}
	return text, refusal
}

func (s *server) webhook(r *http.Request, body []byte, req request) (text, refusal string) {
	verifier, _ := standardwebhooks.NewWebhook(signingKey)
	if err := verifier.Verify(body, r.Header); err != nil {
		refusal = err.Error()
	}
	return req.Data.Text, refusal
}
