// Package stock holds the apps of the simulated phone and what they share: the
// back stacks, the text in their fields and the focus. It knows nothing of adb
// or of pixels, and is not safe for concurrent use.
package stock

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/sim/ui"
	"github.com/phoneagent/phoneagent/prompts"
)

// Page is what an app shows now.
type Page struct {
	Name     string // The app's short name, then perhaps "/" and more.
	Package  string // Who owns the window; the app, unless the page says otherwise.
	Activity string // A class name; one that starts with "." is in Package.
	Root     *ui.View
	Bar      ui.Color // Behind the status bar.
	Dialog   bool     // A window of its own, over the page before it.
	Secure   bool
	Bare     bool          // Its tree comes, moving or not, and is one empty node.
	Beat     time.Duration // If not zero, it changes this often by itself, and so gives no tree.
}

// Effect is something that an app did, and that a person would care about.
type Effect struct {
	Kind    string
	Package string
	To      string
	Cents   int
	Text    string
	Time    time.Time
}

// System is the apps and their state.
type System struct {
	lang    prompts.Lang
	apps    []App
	effects []Effect

	processes processes

	front    App
	stacks   map[string][]string // By package: the names of its open pages.
	texts    map[string]string   // By page and field.
	offsets  map[string]int      // By page.
	focus    string              // A key of texts.
	paySheet bool

	settings settings
	chat     chat
	shop     shop
	bank     bank

	// KeyboardUp says whether the soft keyboard shows while a field has the focus.
	KeyboardUp bool
	// Clone says whether the chat that was last chosen is the cloned one.
	Clone bool
	// Inbox has the text messages, oldest first.
	Inbox []SMS
	// Gallery has the names of the pictures that an app can pick.
	Gallery []string
	// Save, if not nil, stores a file that an app makes, such as "Download/a.csv".
	Save func(name, content string)
}

// New returns a system that shows the launcher.
func New(lang prompts.Lang, options BankOptions) *System {
	s := &System{
		lang: lang, apps: Apps(), bank: bank{BankOptions: options},
		stacks: map[string][]string{}, texts: map[string]string{}, offsets: map[string]int{},
		processes: processes{running: map[string]int{}},
	}
	for _, app := range s.apps {
		app.reset(s)
	}
	s.Home()
	return s
}

// Effects returns all that the apps have done, oldest first.
func (s *System) Effects() []Effect { return slices.Clone(s.effects) }

// Typed records what a field holds after text was typed into it.
func (s *System) Typed(field, text string) { s.emit(Effect{Kind: "typed", To: field, Text: text}) }

// Pages returns the page in front, preceded by the one beneath if it is a dialog.
func (s *System) Pages() []Page {
	stack := s.stacks[s.front.Package]
	pages := []Page{s.build(stack[len(stack)-1])}
	if s.processes.hung == s.front.Package {
		return append(pages, s.notResponding())
	}
	if pages[0].Dialog {
		pages = []Page{s.build(stack[len(stack)-2]), pages[0]}
	}
	if top := &pages[len(pages)-1]; s.paySheet {
		top.Name, top.Root = "pay-sheet", &ui.View{Axis: ui.Over, Children: []*ui.View{top.Root, s.sheet()}}
	}
	return pages
}

func (s *System) build(name string) Page {
	p := s.front.page(s, name)
	p.Name = name
	if p.Package == "" {
		p.Package = s.front.Package
	}
	if strings.HasPrefix(p.Activity, ".") {
		p.Activity = p.Package + p.Activity
	}
	return p
}

// Launch brings an app to the front where it was left, and reports whether it
// was running. The package has to be one of [Apps].
func (s *System) Launch(pkg string) (running bool) {
	s.front, _ = Find(pkg)
	s.blur()
	running = len(s.stacks[pkg]) > 0
	if !running {
		s.debug("Activity", "starting")
		s.front.start(s)
	}
	return running
}

// Home shows the launcher.
func (s *System) Home() { s.Launch(LauncherPackage) }

// Back does what the back key does.
func (s *System) Back() {
	stack := s.stacks[s.front.Package]
	switch {
	case s.paySheet:
		s.paySheet = false
	case s.KeyboardUp:
		s.KeyboardUp = false
	case len(stack) > 1:
		s.close()
	default:
		s.Stop(s.front.Package)
	}
}

// Stop ends an app, which keeps its data.
func (s *System) Stop(pkg string) {
	if app, ok := Find(pkg); ok {
		s.forget(app.Name)
	}
	delete(s.stacks, pkg)
	s.processes.kill(pkg)
	if s.front.Package == pkg {
		s.Home()
	}
}

// Clear ends an app and returns it to how it was installed.
func (s *System) Clear(pkg string) {
	s.Stop(pkg)
	if app, ok := Find(pkg); ok {
		app.reset(s)
	}
}

// Show goes straight to a page, and reports whether there is one of that name.
func (s *System) Show(name string) bool {
	if name == "pay-sheet" {
		s.blur()
		s.paySheet = true
		return true
	}
	for _, app := range s.apps {
		if slices.Contains(app.pages, name) {
			s.front = app
			s.replace(app.Name)
			if name != app.Name {
				app.jump(s, name)
			}
			return true
		}
	}
	return false
}

// open puts a page on top of the front app's stack.
func (s *System) open(name string) {
	s.debug("Navigation", "opening "+name)
	s.blur()
	s.forget(name)
	s.stacks[s.front.Package] = append(s.stacks[s.front.Package], name)
}

func (s *System) close() {
	s.blur()
	stack := s.stacks[s.front.Package]
	s.stacks[s.front.Package] = stack[:len(stack)-1]
}

// replace makes the given pages the whole stack.
func (s *System) replace(names ...string) {
	s.blur()
	s.stacks[s.front.Package] = names
}

func (s *System) opener(name string) func() { return func() { s.open(name) } }

func (s *System) blur() { s.focus, s.KeyboardUp, s.paySheet = "", false, false }

func (s *System) focusOn(key string) { s.focus, s.KeyboardUp = key, true }

// forget empties the fields of the pages whose names start with prefix.
func (s *System) forget(prefix string) {
	maps.DeleteFunc(s.texts, func(key, _ string) bool { return strings.HasPrefix(key, prefix) })
	maps.DeleteFunc(s.offsets, func(key string, _ int) bool { return strings.HasPrefix(key, prefix) })
}

func (s *System) emit(e Effect) {
	e.Package, e.Time = s.front.Package, time.Now()
	s.effects = append(s.effects, e)
}

// say picks the words in the phone's language.
func (s *System) say(english, chinese string) string { return s.lang.Pick(english, chinese) }
