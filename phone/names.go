package phone

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/prompts"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const (
	// homeName is what AutoGLM was trained to call the launcher.
	homeName = "System Home"
	// namesWait is how long a run waits, once, for the names under the icons.
	namesWait = 2 * time.Second
)

// systemName names the parts of Android that have no icon, or returns false.
func systemName(pkg string) (say.Phrase, bool) {
	switch {
	case strings.HasSuffix(pkg, ".permissioncontroller"):
		return "Android permissions", true
	case strings.HasSuffix(pkg, ".packageinstaller"):
		return "App installer", true
	case pkg == "android", pkg == "com.android.systemui":
		return "Android", true
	}
	return "", false
}

// namePairs pairs what the model calls each app with what people do, where the
// two read different languages.
type namePairs struct{ forPeople, forModel map[string]string }

func pairNames(catalog *apps.Catalog, model, people prompts.Lang) namePairs {
	if model == people {
		return namePairs{}
	}
	p := namePairs{forPeople: map[string]string{}, forModel: map[string]string{}}
	for _, app := range catalog.All() {
		told, shown := catalog.Name(app.Package, string(model)), catalog.Name(app.Package, string(people))
		p.forPeople[told], p.forModel[shown] = shown, told
	}
	return p
}

func (p namePairs) shown(told string) string { return cmp.Or(p.forPeople[told], told) }
func (p namePairs) told(shown string) string { return cmp.Or(p.forModel[shown], shown) }

// appName returns the name of the app in front, or else its package.
func (x *appIndex) appName(screen uitree.Screen) string {
	if screen.Home {
		return homeName
	}
	pkg := cmp.Or(screen.Package, screen.ActivityPackage)
	if pkg == "" {
		return "Unknown"
	}
	if x.resumed && x.knownName(pkg) == "" { // The Launch that read the names is in the past.
		x.readNames(x.session.life)
	}
	return cmp.Or(x.knownName(pkg), pkg)
}

func (x *appIndex) knownName(pkg string) string {
	if name := x.catalog.Name(pkg, string(x.session.cfg.Lang)); name != "" && name != pkg {
		return name
	}
	for _, listing := range []*async.Task[[]apps.App]{x.listed, x.named} {
		if listing == nil || !listing.Ready() {
			continue
		}
		installed, _ := listing.Result() // Without a name, the package stands in.
		if i := slices.IndexFunc(installed, func(a apps.App) bool { return a.Package == pkg && a.Name != "" }); i >= 0 {
			return installed[i].Name
		}
	}
	return ""
}

// installedNames returns what each installed app can be launched by, or nil if they cannot be listed.
func (s *Session) installedNames(ctx context.Context) []string {
	installed, _ := s.installed.listed.Wait(ctx) // A Launch that fails lists them too.
	var names []string
	for _, a := range installed {
		names = append(names, cmp.Or(s.installed.knownName(a.Package), a.Package))
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// readNames reads the names under the icons. That is slow the first time on a
// phone, so it goes on in the background if it takes long.
func (x *appIndex) readNames(ctx context.Context) {
	s := x.session
	if x.named != nil {
		return
	}
	x.named = async.Start(&s.background, func() ([]apps.App, error) {
		return s.cfg.Device.Apps(s.life, AppsRequest{Names: true})
	})
	ctx, cancel := context.WithTimeout(ctx, namesWait)
	defer cancel()
	_, _ = x.named.Wait(ctx) // Without a name, the package stands in.
}

// nameApp gives a step that people will read about its app's name in place of the package.
func (at *attempt) nameApp(ctx context.Context) {
	s := at.session
	pkg := cmp.Or(at.obs.Screen.Package, at.obs.Screen.ActivityPackage)
	if at.input.Kind == InputLink {
		pkg = at.input.Package // What is asked about is the app that would get the link.
	} else if at.step.App != pkg {
		return
	}
	if name, ok := systemName(pkg); ok {
		at.step.App = s.say(name)
		return
	}
	if s.installed.knownName(pkg) == "" {
		s.installed.readNames(ctx)
	}
	at.step.App = s.installed.names.shown(cmp.Or(s.installed.knownName(pkg), pkg))
}

// namePermission quotes what a permission dialog asks, since its button says only "Allow".
func (at *attempt) namePermission() {
	d := &at.step.Decision
	if d.Kind != gate.Permission {
		return
	}
	for n := range at.ev.Tree.All() {
		asks := n.ShortID() == "permission_message" || strings.HasSuffix(n.Text, "?") || strings.HasSuffix(n.Text, "？")
		if asks && !strings.Contains(d.Reason, n.Text) {
			at.session.explain(d, say.Textf("%s (%s)", d.Reasons, text.Clip(text.Line(n.Text), 200)))
		}
		if asks {
			return
		}
	}
}
