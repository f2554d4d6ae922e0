package apk

import (
	"archive/zip"
	"errors"
	"io"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

const (
	maxLookups = 8 // References may go round in a circle.
	maxLabels  = 8
	maxLabel   = 60
)

// App says whose name to read.
type App struct {
	Package  string
	Activity string // The one behind the icon, whose label comes before the app's.
	Locale   string // The phone's, such as "zh-Hans-CN".
	// Files are base.apk and then any splits that [App.Needs].
	Files []*io.SectionReader
}

// Needs reports whether the split with this path may hold one of the app's names.
func (a App) Needs(split string) bool {
	language, ok := strings.CutPrefix(strings.TrimSuffix(path.Base(split), ".apk"), "split_config.")
	return ok && a.wants(language)
}

// wants accepts the phone's language, the default, and the two that tasks come in.
func (a App) wants(language string) bool {
	return language == "" || language == "en" || language == "zh" || language == a.language()
}

func (a App) language() string {
	language, _, _ := strings.Cut(a.Locale, "-")
	return language
}

// Labels returns the app's names, the one that the phone shows first. They are
// one line each, and are the app's own claim.
func Labels(a App) ([]string, error) {
	if len(a.Files) == 0 {
		return nil, say.Errorf("the app has no APK")
	}
	var own, app label
	var tables []*table
	for i, file := range a.Files {
		archive, err := zip.NewReader(file, file.Size())
		if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
			return nil, err
		}
		if i == 0 {
			own, app, err = a.readManifest(archive, file)
			if err != nil {
				return nil, err
			}
		}
		if own.id == 0 && app.id == 0 {
			break
		}
		resources, err := entry(archive, file, "resources.arsc", maxTable)
		if err != nil {
			return nil, err
		}
		tables = append(tables, &table{reader{src: resources}})
	}
	var names []string
	for _, l := range slices.Compact([]label{own, app}) {
		lookups := maxLookups
		variants := a.resolve(variant{text: l.text, id: l.id}, tables, &lookups)
		slices.SortStableFunc(variants, func(x, y variant) int { return a.fit(y) - a.fit(x) })
		for _, v := range variants {
			if name := oneLine(v.text); name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	for _, t := range tables {
		if t.err != nil {
			return nil, t.err
		}
	}
	return names[:min(len(names), maxLabels)], nil
}

func (a App) readManifest(archive *zip.Reader, file io.ReaderAt) (own, app label, err error) {
	manifest, err := entry(archive, file, "AndroidManifest.xml", maxManifest)
	if err != nil {
		return own, app, err
	}
	return manifestLabels(manifest, a.Package, a.Activity)
}

// resolve follows v's references to texts.
func (a App) resolve(v variant, tables []*table, lookups *int) []variant {
	if v.id == 0 {
		return []variant{v}
	}
	*lookups--
	if *lookups < 0 {
		return nil
	}
	var texts []variant
	for _, t := range tables {
		for _, next := range t.variants(v.id, a.wants) {
			if next.language == "" {
				next.language, next.region = v.language, v.region
			}
			texts = append(texts, a.resolve(next, tables, lookups)...)
		}
	}
	return texts
}

// fit ranks a variant for the phone's locale, as Android roughly does.
func (a App) fit(v variant) int {
	switch {
	case v.language == "":
		return 1
	case v.language != a.language():
		return 0
	case v.region == "":
		return 3
	case strings.HasSuffix(a.Locale, "-"+v.region):
		return 4
	case v.language == "zh" && (v.region == "CN") != strings.Contains(a.Locale, "Hant"):
		return 2 // Another region with the same script.
	}
	return 0
}

func oneLine(s string) string {
	s = strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, s)
	return text.Clip(strings.Join(strings.Fields(s), " "), maxLabel)
}
