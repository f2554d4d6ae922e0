// Package page has what the HTML reports of a run and of a suite share: the style
// sheet, and the drawing of a screen.
package page

import (
	_ "embed"
	"html/template"
)

//go:embed style.css
var style string

// Style returns the style sheet.
func Style() template.CSS { return template.CSS(style) } //nolint:gosec // It is embedded.
