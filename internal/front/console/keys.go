package console

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"net/url"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
)

const minToken = 20

// What a signed token is good for.
const (
	forQuestion = "question" // Seeing and answering one question.
	forFiles    = "files"    // Loading the page's static files.
)

// keys makes and checks tokens. Signed tokens need no memory. A question's dies
// with the process. One for files lasts as long as the owner's token, so that a
// page can be reloaded after a restart that kept that token.
type keys struct {
	owner  string
	secret string
}

func newKeys(owner string) (keys, error) {
	if owner == "" {
		owner = rand.Text()
	}
	if len(owner) < minToken || url.QueryEscape(owner) != owner {
		return keys{}, say.Errorf("the console's token needs 20 or more letters, digits, - or _: " +
			"make one with `openssl rand -hex 16`")
	}
	return keys{owner: owner, secret: rand.Text()}, nil
}

func (k keys) isOwner(token string) bool { return hmac.Equal([]byte(token), []byte(k.owner)) }

// sign returns "SUBJECT.SIGNATURE", in hex so that no chat app takes its end for
// punctuation or markup.
func (k keys) sign(purpose, subject string) string {
	key := k.secret
	if purpose == forFiles {
		key = k.owner
	}
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(purpose + "\x00" + subject))
	return subject + "." + hex.EncodeToString(mac.Sum(nil)[:16])
}

func (k keys) verify(purpose, token string) (subject string, ok bool) {
	i := strings.LastIndexByte(token, '.')
	if i <= 0 {
		return "", false
	}
	return token[:i], hmac.Equal([]byte(token), []byte(k.sign(purpose, token[:i])))
}
