package console

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"net/http"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/prompts"
)

// The page's own files need a token, so a page for those without one is whole in
// itself. It holds both languages, since only the browser knows the viewer's choice.
const (
	deadEndStyle = `:root{color-scheme:light dark}body{max-width:28em;margin:18vh auto;padding:0 16px;` +
		`font:16px/1.5 system-ui,sans-serif}h1{font-size:20px}button{font:inherit}` +
		`[lang=en] main[lang=zh],[lang=zh] main[lang=en]{display:none}`
	deadEndScript = `const root = document.documentElement;
root.lang = localStorage.getItem("lang") ?? root.lang;
for (const button of document.getElementsByName("language")) {
  button.onclick = () => localStorage.setItem("lang", (root.lang = button.lang));
}`
)

//go:embed deadlink.html
var deadEndHTML string

var deadEndPage = template.Must(template.New("").Parse(deadEndHTML))

type deadEndView struct {
	Tag      string
	Style    template.CSS
	Script   template.JS
	Versions []deadEndVersion
}

type deadEndVersion struct{ Tag, Title, Detail string }

// opensPage reports whether r comes from a browser's address bar, and not from a program.
func opensPage(r *http.Request) bool {
	return r.Method == http.MethodGet && strings.Contains(r.Header.Get("Accept"), "text/html")
}

// failInPage tells a person why the page that they opened is not there.
func (c *Console) failInPage(w http.ResponseWriter, r *http.Request, status int, err error) {
	title, detail := whyDead(r, status, err)
	view := deadEndView{Tag: tagOf(cmp.Or(langOf(r), c.opts.Lang)), Style: deadEndStyle, Script: deadEndScript}
	for _, lang := range []prompts.Lang{prompts.English, prompts.Chinese} {
		view.Versions = append(view.Versions, deadEndVersion{tagOf(lang), title.In(lang), detail.In(lang)})
	}
	var html bytes.Buffer
	_ = deadEndPage.Execute(&html, view) // A buffer takes every write.
	inline := strings.NewReplacer(
		"style-src 'self'", "style-src "+hashSource(deadEndStyle),
		"script-src 'self'", "script-src "+hashSource(deadEndScript),
	)
	w.Header().Set("Content-Security-Policy", inline.Replace(contentPolicy))
	send(w, status, "text/html; charset=utf-8", html.Bytes())
}

func whyDead(r *http.Request, status int, err error) (title say.Phrase, detail say.Text) {
	switch {
	case status != http.StatusUnauthorized:
		return "This page cannot be shown.", say.Textf("%v", err)
	case strings.HasSuffix(r.URL.Path, "/question"):
		return "This link is no longer valid.",
			say.Textf("Its question has closed. A new question comes with a new link.")
	}
	return "This link is out of date.",
		say.Textf("The console has a new one each time it starts. Open the whole link that phoneagent printed.")
}

// hashSource returns the words by which a content policy allows this inline text.
func hashSource(inline string) string {
	sum := sha256.Sum256([]byte(inline))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
