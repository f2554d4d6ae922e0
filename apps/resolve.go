package apps

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

const (
	maxName        = 200 // characters; a longer text is not compared with anything
	maxSuggestions = 4
)

// Resolve returns the installed app that name stands for. The name is a
// package, a name from the catalogue, or the name under an icon. Any app can
// call itself anything, so when different apps answer to one name Resolve
// picks none. Its error is written for a model or a person to try again from.
func (c *Catalog) Resolve(name string, installed []App) (App, error) {
	name = text.Clip(strings.TrimSpace(name), maxName)
	if name == "" {
		return App{}, say.Errorf("no app was named")
	}
	found := c.match(name, installed)
	switch len(found) {
	case 0:
		return App{}, c.notFound(name, installed)
	case 1:
		app := found[0]
		app.Name = cmp.Or(app.Name, c.Name(app.Package, "en"))
		return app, nil
	}
	var packages []string
	for _, a := range found {
		packages = append(packages, a.Package)
	}
	return App{}, say.Errorf("several installed apps are called %q: name one by its package (%s)",
		name, strings.Join(packages, ", "))
}

// match returns the installed apps that name can mean.
func (c *Catalog) match(name string, installed []App) []App {
	if exact := withPackage(installed, name); exact != nil {
		return exact
	}
	key := cmp.Or(fold(name), name)
	var own, found []App
	var sameApp []string // Other makers' builds of an app that was found.
	for _, e := range c.entries {
		if !slices.Contains(e.keys, key) {
			continue
		}
		first := withPackage(installed, e.packages...)
		if e.own {
			own = append(own, first...)
		}
		found = append(found, first...)
		sameApp = append(sameApp, e.packages...)
	}
	if len(own) > 0 {
		return distinct(own)
	}
	for _, a := range installed {
		named := slices.ContainsFunc(a.names(), func(n string) bool { return cmp.Or(fold(n), n) == key })
		if (named || strings.EqualFold(a.Package, name)) && !slices.Contains(sameApp, a.Package) {
			found = append(found, a)
		}
	}
	return distinct(found)
}

func (a App) names() []string { return append([]string{a.Name}, a.Aliases...) }

// withPackage returns the first of packages that is installed, or nil.
func withPackage(installed []App, packages ...string) []App {
	for _, pkg := range packages {
		if i := slices.IndexFunc(installed, func(a App) bool { return a.Package == pkg }); i >= 0 {
			return []App{installed[i]}
		}
	}
	return nil
}

func distinct(list []App) []App {
	slices.SortStableFunc(list, func(a, b App) int { return strings.Compare(a.Package, b.Package) })
	return slices.CompactFunc(list, func(a, b App) bool { return a.Package == b.Package })
}

func (c *Catalog) notFound(name string, installed []App) error {
	key := fold(name)
	problem := say.Textf("no installed app is called %q", name)
	if slices.ContainsFunc(c.entries, func(e entry) bool {
		return slices.Contains(e.keys, key) || slices.Contains(e.packages, name)
	}) {
		problem = say.Textf("%q is not installed on this phone", name)
	}
	if near := c.near(key, installed); len(near) > 0 {
		return say.Errorf("%s; installed apps with a near name: %s", problem, strings.Join(near, ", "))
	}
	return say.Errorf("%s: use the name under its icon, or its package; the nearest installed apps: %s",
		problem, strings.Join(nearest(key, installed), ", "))
}

// nearest names the installed apps whose names differ least from key. None is
// like it, so it names many: the model may know the app by another name.
func nearest(key string, installed []App) []string {
	const most = 40
	var names []string
	for _, a := range installed {
		names = append(names, text.Clip(cmp.Or(a.Name, a.Package), 40))
	}
	slices.SortStableFunc(names, func(a, b string) int {
		return levenshtein.ComputeDistance(key, fold(a)) - levenshtein.ComputeDistance(key, fold(b))
	})
	return names[:min(len(names), most)]
}

// near describes the installed apps with a name close to key, closest first.
func (c *Catalog) near(key string, installed []App) []string {
	type suggestion struct {
		content  string
		distance int
	}
	var found []suggestion
	for _, a := range installed {
		names := a.names()
		for _, e := range c.entries {
			if slices.Contains(e.packages, a.Package) {
				names = append(names, e.names()...)
			}
		}
		var best suggestion
		for _, name := range append(names, a.Package) {
			d, ok := closeness(key, fold(name))
			if !ok || (best.content != "" && d >= best.distance) {
				continue
			}
			best = suggestion{a.Package, d}
			if name != a.Package {
				best.content = fmt.Sprintf("%q (%s)", text.Clip(name, 40), a.Package)
			}
		}
		if best.content != "" {
			found = append(found, best)
		}
	}
	slices.SortStableFunc(found, func(a, b suggestion) int { return a.distance - b.distance })
	var texts []string
	for _, s := range found[:min(len(found), maxSuggestions)] {
		texts = append(texts, s.content)
	}
	return texts
}

// closeness returns the edit distance between two folded names, and whether one
// could be a slip for the other or a part of it.
func closeness(a, b string) (distance int, near bool) {
	shorter := min(utf8.RuneCountInString(a), utf8.RuneCountInString(b))
	if shorter < 2 {
		return 0, false
	}
	distance = levenshtein.ComputeDistance(a, b)
	return distance, distance <= min((shorter+1)/3, 3) || strings.Contains(a, b) || strings.Contains(b, a)
}
