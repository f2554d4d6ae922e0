package notify

import (
	"crypto/hmac"
	"crypto/md5" //nolint:gosec // WeCom asks for it as a checksum.
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/say"
)

// The most bytes of text in one message. The first two leave room for JSON's
// escapes within a limit of 20,000 bytes on the whole request.
const (
	dingTalkText = 4000
	feishuText   = 4000
	weComText    = 2048
	slackText    = 3000
	weComPicture = 2 << 20
)

func mac(key, text string) string {
	h := hmac.New(sha256.New, []byte(key))
	h.Write([]byte(text))
	return base64.StdEncoding.EncodeToString(h.Sum(nil))
}

// robotText is a plain message as both DingTalk and WeCom take it.
func robotText(text string) ([]byte, error) {
	var body struct {
		Type string `json:"msgtype"`
		Text struct {
			Content string `json:"content"`
		} `json:"text"`
	}
	body.Type, body.Text.Content = "text", text
	return json.Marshal(body)
}

func dingTalk(t *target, m message) (p payload, err error) {
	if t.secret != "" {
		now := strconv.FormatInt(time.Now().UnixMilli(), 10)
		p.query = url.Values{"timestamp": {now}, "sign": {mac(t.secret, now+"\n"+t.secret)}}
	}
	p.body, err = robotText(m.text(dingTalkText))
	return p, err
}

func weCom(_ *target, m message) (p payload, err error) {
	if m.event != eventPicture {
		p.body, err = robotText(m.text(weComText))
		return p, err
	}
	data := m.question.Image.Data
	if len(data) > weComPicture {
		return p, say.Errorf("the screenshot is over its limit of 2 MB: lower --max-image-side")
	}
	var body struct {
		Type  string `json:"msgtype"`
		Image struct {
			Base64 []byte `json:"base64"`
			MD5    string `json:"md5"`
		} `json:"image"`
	}
	body.Type, body.Image.Base64 = "image", data
	body.Image.MD5 = fmt.Sprintf("%x", md5.Sum(data)) //nolint:gosec // See the import.
	p.body, err = json.Marshal(body)
	return p, err
}

func feishu(t *target, m message) (p payload, err error) {
	var body struct {
		Timestamp string `json:"timestamp,omitempty"`
		Sign      string `json:"sign,omitempty"`
		Type      string `json:"msg_type"`
		Content   struct {
			Text string `json:"text"`
		} `json:"content"`
	}
	body.Type, body.Content.Text = "text", m.text(feishuText)
	if t.secret != "" {
		// Unlike DingTalk's, this string is the key, and nothing is signed with it.
		body.Timestamp = strconv.FormatInt(time.Now().Unix(), 10)
		body.Sign = mac(body.Timestamp+"\n"+t.secret, "")
	}
	p.body, err = json.Marshal(body)
	return p, err
}

// slack puts all foreign text in a plain_text block, in which Slack parses nothing.
func slack(_ *target, m message) (p payload, err error) {
	type text struct {
		Type string `json:"type"`
		Text string `json:"text"`
	}
	type block struct {
		Type string `json:"type"`
		Text text   `json:"text"`
	}
	link := m.link
	m.link = ""
	body := struct {
		Text   string  `json:"text"` // For the push notification.
		Blocks []block `json:"blocks"`
		Unfurl bool    `json:"unfurl_links"`
	}{Text: m.title(), Blocks: []block{{"section", text{"plain_text", m.text(slackText)}}}}
	if link != "" {
		link = fmt.Sprintf("<%s|%s>", strings.ReplaceAll(link, "&", "&amp;"), m.linkLabel())
		body.Blocks = append(body.Blocks, block{"section", text{"mrkdwn", link}})
	}
	p.body, err = json.Marshal(body)
	return p, err
}

func slackReply(_ *target, body []byte) (bool, error) {
	if strings.TrimSpace(string(body)) != "ok" {
		return false, say.Errorf(`the reply is not "ok": check url and kind`)
	}
	return false, nil
}
