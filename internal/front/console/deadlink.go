package console

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"html"
	"net/http"
	"strings"
)

// The page's own files need a token, so a page for those without one is whole in itself.
const (
	deadEndStyle = `:root{color-scheme:light dark}body{max-width:28em;margin:18vh auto;padding:0 16px;` +
		`font:16px/1.5 system-ui,sans-serif}h1{margin:1.5em 0 0;font-size:20px}p{margin:.4em 0}`
	deadEndPage = `<!doctype html><html lang="en"><meta charset="utf-8">` +
		`<meta name="viewport" content="width=device-width, initial-scale=1">` +
		`<title>phoneagent</title><style>%s</style><main>%s</main></html>`

	deadQuestion = `<h1>This link is no longer valid.</h1>` +
		`<p>Its question has closed. A new question comes with a new link.</p>` +
		`<h1 lang="zh-Hans">链接已失效。</h1><p lang="zh-Hans">这个问题已关闭。新的问题会附带新的链接。</p>`
	deadConsole = `<h1>This link is out of date.</h1>` +
		`<p>The console has a new one each time it starts. Open the whole link that phoneagent printed.</p>` +
		`<h1 lang="zh-Hans">链接已失效。</h1><p lang="zh-Hans">控制台每次启动都有新的链接。请打开 phoneagent 打印的完整链接。</p>`
)

// opensPage reports whether r comes from a browser's address bar, and not from a program.
func opensPage(r *http.Request) bool {
	return r.Method == http.MethodGet && strings.Contains(r.Header.Get("Accept"), "text/html")
}

// failInPage tells a person why the page that they opened is not there.
func failInPage(w http.ResponseWriter, r *http.Request, status int, err error) {
	content := deadConsole
	switch {
	case status != http.StatusUnauthorized:
		content = `<h1>This page cannot be shown. <span lang="zh-Hans">无法显示此页面。</span></h1>` +
			"<p>" + html.EscapeString(err.Error()) + "</p>"
	case strings.HasSuffix(r.URL.Path, "/question"):
		content = deadQuestion
	}
	sum := sha256.Sum256([]byte(deadEndStyle))
	allowed := fmt.Sprintf("style-src 'sha256-%s'", base64.StdEncoding.EncodeToString(sum[:]))
	w.Header().Set("Content-Security-Policy", strings.Replace(contentPolicy, "style-src 'self'", allowed, 1))
	send(w, status, "text/html; charset=utf-8", fmt.Appendf(nil, deadEndPage, deadEndStyle, content))
}
