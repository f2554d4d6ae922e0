package apps

import (
	_ "embed"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

//go:embed catalog.txt
var builtIn string

// Catalog knows what common apps are called. It never changes, so it is safe
// to share.
type Catalog struct {
	entries []entry // The user's come first.
}

// entry is one app, which may have a package for each maker of phones.
type entry struct {
	packages         []string
	english, chinese string
	aliases          []string
	keys             []string // Every name, folded.
	own              bool     // The user wrote it.
}

// NewCatalog returns the built-in catalogue with the user's own apps added.
// A name in extra takes the place of the same name anywhere else.
func NewCatalog(extra []App) *Catalog {
	c := &Catalog{}
	for _, a := range extra {
		c.add(entry{
			packages: []string{a.Package}, english: a.Name, chinese: a.Name,
			aliases: slices.Clone(a.Aliases), own: true,
		})
	}
	for line := range strings.Lines(builtIn) {
		f := strings.Split(line, "|")
		if len(f) != 4 || strings.HasPrefix(line, "#") {
			continue
		}
		e := entry{packages: strings.Fields(f[0]), english: strings.TrimSpace(f[1]), chinese: strings.TrimSpace(f[2])}
		if aliases := strings.TrimSpace(f[3]); aliases != "" {
			e.aliases = strings.Split(aliases, ", ")
		}
		c.add(e)
	}
	return c
}

func (c *Catalog) add(e entry) {
	for _, name := range e.names() {
		e.keys = append(e.keys, fold(name))
	}
	c.entries = append(c.entries, e)
}

func (e entry) names() []string {
	names := slices.Compact(append([]string{e.english, e.chinese}, e.aliases...))
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// Name returns what package pkg is called in a language, which is "en" or else
// Chinese. It returns "" for a package that the catalogue does not have.
func (c *Catalog) Name(pkg, lang string) string {
	var best entry
	for _, e := range c.entries {
		if e.english == "" || !slices.Contains(e.packages, pkg) {
			continue
		}
		// "Chrome" says more than "Browser".
		moreSpecific := len(e.packages) == 1 && len(best.packages) > 1
		if best.packages == nil || moreSpecific {
			best = e
		}
	}
	if lang == "en" {
		return best.english
	}
	return best.chinese
}

// All returns one App for each package, the user's first. Its Name is the
// English one, and its Aliases are all the others that lead to it.
func (c *Catalog) All() []App {
	var all []App
	index := map[string]int{}
	for _, e := range c.entries {
		for _, pkg := range e.packages {
			if _, ok := index[pkg]; !ok {
				index[pkg] = len(all)
				all = append(all, App{Package: pkg, Name: c.Name(pkg, "en")})
			}
			a := &all[index[pkg]]
			for _, name := range e.names() {
				if name != a.Name && !slices.Contains(a.Aliases, name) {
					a.Aliases = append(a.Aliases, name)
				}
			}
		}
	}
	return all
}

// fold drops what people vary when they write a name: case, width, spaces and
// punctuation. Symbols stay, since "Disney+" is not "Disney".
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsPunct(r) || unicode.Is(unicode.Cf, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(name))
}
