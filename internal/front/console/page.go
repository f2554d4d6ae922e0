package console

import (
	"embed"
	"net/http"
	"path"
	"strings"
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
		blanks := strings.NewReplacer("{lang}", c.opts.Lang.Pick("en", "zh"), "{script}", script)
		send(w, http.StatusOK, "text/html; charset=utf-8", []byte(blanks.Replace(string(html))))
		return nil
	}
}

func (c *Console) getAsset(w http.ResponseWriter, r *http.Request, _ caller) error {
	name := r.PathValue("file")
	data, err := page.ReadFile("page/assets/" + name)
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
