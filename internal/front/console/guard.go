package console

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	"golang.org/x/time/rate"
)

const (
	maxBody = 1 << 20
	// ioTimeout is how long a client may take over sending a body or reading a reply.
	ioTimeout = 15 * time.Second

	contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; " +
		"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
		"require-trusted-types-for 'script'"

	// ownerSubject stands for the owner in a cookie, where others have a question's ID.
	ownerSubject = "owner"
)

// access says who may use a route.
type access int

const (
	ownerOnly   access = iota
	ownQuestion        // The owner, or the link to the question that the path names.
	staticFile         // Any token, or the cookie that one left.
)

// caller is who made a request. The zero caller is a stranger.
type caller struct {
	owner    bool
	question string // The one question that a link covers.
	cookie   bool   // Known by a cookie alone.
}

func (who caller) may(a access, r *http.Request) bool {
	itsOwn := a == ownQuestion && who.question == r.PathValue("id")
	return a == staticFile || who.owner || itsOwn
}

// limits are separate allowances, so that nobody can use up another's, and
// pages that poll cannot crowd out an answer. Each question has its own too.
type limits struct {
	files, reads, writes *rate.Limiter // The owner's.
	strangers            *rate.Limiter
}

func newLimits() limits {
	return limits{
		files: rate.NewLimiter(100, 1000), reads: rate.NewLimiter(200, 400), writes: rate.NewLimiter(10, 60),
		strangers: rate.NewLimiter(5, 100),
	}
}

func (c *Console) limiter(who caller, a access, r *http.Request) *rate.Limiter {
	switch {
	case who.owner && a == staticFile:
		return c.limits.files
	case who.owner && r.Method == http.MethodPost:
		return c.limits.writes
	case who.owner:
		return c.limits.reads
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if q := c.question(who.question); q != nil {
		return q.limiter
	}
	return c.limits.strangers
}

// identify reads the token. Browsers send a cookie to every port of a host and
// on other sites' behalf, so ours opens only static files, never the API.
func (c *Console) identify(r *http.Request) caller {
	token := r.URL.Query().Get("token")
	if scheme, bearer, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		token = bearer
	}
	if c.keys.isOwner(token) {
		return caller{owner: true}
	}
	if id, ok := c.keys.verify(forQuestion, token); ok {
		return caller{question: id}
	}
	if token != "" {
		return caller{}
	}
	var who caller
	for _, cookie := range r.Cookies() {
		switch subject, ok := c.keys.verify(forFiles, cookie.Value); {
		case ok && subject == ownerSubject:
			return caller{owner: true, cookie: true}
		case ok:
			who = caller{question: subject, cookie: true}
		}
	}
	return who
}

// leaveCookie lets a page load its files, and be reloaded, once it has taken
// the token out of its address. With no Path, the cookie covers the console's
// folder as the browser sees it.
func (c *Console) leaveCookie(w http.ResponseWriter, r *http.Request, who caller) {
	name, subject := "phoneagent_link", who.question
	if who.owner {
		name, subject = "phoneagent", ownerSubject
	}
	http.SetCookie(w, &http.Cookie{
		Name: fmt.Sprintf("%s_%d", name, c.site.addr.Port), Value: c.keys.sign(forFiles, subject),
		HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https",
	})
}

// admit decides whether a request may reach a route.
func (c *Console) admit(w http.ResponseWriter, r *http.Request, a access) (caller, error) {
	who := c.identify(r)
	if who.cookie && a != staticFile {
		who = caller{}
	}
	if who == (caller{}) {
		w.Header().Set("Connection", "close")
	}
	switch {
	case !c.limiter(who, a, r).Allow():
		w.Header().Set("Retry-After", "1")
		return who, refuse(http.StatusTooManyRequests, "too many requests: wait a second and try again")
	case who == caller{}:
		w.Header().Set("WWW-Authenticate", "Bearer")
		return who, refuse(http.StatusUnauthorized,
			"the token is missing or out of date: open the whole link that phoneagent printed or sent")
	case !who.may(a, r):
		return who, refuse(http.StatusForbidden, "this link can only see and answer its own question")
	case r.ContentLength > maxBody:
		return who, errTooLarge
	}
	return who, nil
}

// guard does what every request needs, whatever its route.
func (c *Console) guard(next http.Handler) http.Handler {
	stripped := http.StripPrefix(c.site.prefix, next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", contentPolicy)
		h.Set("Referrer-Policy", "no-referrer")
		h.Set("Cache-Control", "no-store")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("X-Frame-Options", "DENY")
		h.Set("X-Robots-Tag", "noindex")
		h.Set("Cross-Origin-Opener-Policy", "same-origin")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		if r.ContentLength != 0 {
			_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(ioTimeout))
		}
		switch {
		case !c.site.ownHost(r):
			c.fail(w, r, refuse(http.StatusForbidden,
				"the console does not answer to this host name: if a proxy stands in front, name it with --public-url"))
		case !c.site.ownOrigin(r):
			c.fail(w, r, refuse(http.StatusForbidden,
				"the request comes from another site: if that is a proxy of yours, name it with --public-url"))
		case c.site.prefix != "" && strings.HasPrefix(r.URL.Path, c.site.prefix+"/"):
			stripped.ServeHTTP(w, r)
		default:
			next.ServeHTTP(w, r)
		}
	})
}
