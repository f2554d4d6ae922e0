package console

import (
	"cmp"
	"embed"
	"net/http"
	"path"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
)

//go:embed page
var page embed.FS

// servePage serves the one HTML file, which script then fills.
func (c *Console) servePage(script string) func(http.ResponseWriter, *http.Request, caller) error {
	return func(w http.ResponseWriter, r *http.Request, who caller) error {
		html, err := page.ReadFile("page/index.html")
		if err != nil {
			return err
		}
		c.leaveCookie(w, r, who)
		lang := cmp.Or(langOf(r), c.opts.Lang)
		noScript := say.In(lang, "This page needs JavaScript.")
		blanks := strings.NewReplacer("{lang}", tagOf(lang), "{script}", script, "{noscript}", noScript)
		send(w, http.StatusOK, "text/html; charset=utf-8", []byte(blanks.Replace(string(html))))
		return nil
	}
}

func (c *Console) getAsset(w http.ResponseWriter, r *http.Request, _ caller) error {
	name := r.PathValue("file")
	data, err := readAsset(name)
	if err != nil {
		return refuse(http.StatusNotFound, "there is no such file")
	}
	// Package mime would ask the system, and Windows often has .js as plain text.
	types := map[string]string{
		".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml",
	}
	send(w, http.StatusOK, types[path.Ext(name)], data)
	return nil
}

func readAsset(name string) ([]byte, error) {
	if name == "chinese.js" {
		return chineseScript()
	}
	return page.ReadFile("page/assets/" + name)
}
