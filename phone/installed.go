package phone

import (
	"context"
	"slices"

	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// appIndex knows the apps on a session's phone: their names, and who signed them.
type appIndex struct {
	session *Session
	catalog *apps.Catalog
	names   namePairs
	resumed bool

	listed  *async.Task[[]apps.App]
	named   *async.Task[[]apps.App] // The apps with their names, if one had to be shown.
	signers map[string][]string
}

// listApps starts reading the installed apps, once, ahead of the first Launch.
func (x *appIndex) listApps() {
	if x.listed == nil {
		x.startListing(x.session.life, AppsRequest{})
	}
}

func (x *appIndex) startListing(ctx context.Context, req AppsRequest) {
	s := x.session
	x.listed = async.Start(&s.background, func() ([]apps.App, error) { return s.cfg.Device.Apps(ctx, req) })
}

// resolve finds an installed app. Only for a name that the catalogue does not
// know does it read the names under the icons.
func (x *appIndex) resolve(ctx context.Context, name string) (apps.App, error) {
	x.listApps()
	if installed, err := x.listed.Wait(ctx); err == nil {
		if app, err := x.catalog.Resolve(name, installed); err == nil {
			return app, nil
		}
	}
	x.startListing(ctx, AppsRequest{Names: true})
	installed, err := x.listed.Wait(ctx)
	if err != nil {
		return apps.App{}, err
	}
	return x.catalog.Resolve(name, installed)
}

// readSigners reads, once, who signed each of pkgs that the policy pins. An app
// whose signers cannot be read gets no trust.
func (x *appIndex) readSigners(ctx context.Context, pkgs ...string) {
	s := x.session
	for _, t := range s.cfg.Policy.Trusted {
		if _, known := x.signers[t.Package]; known || t.SHA256 == "" || !slices.Contains(pkgs, t.Package) {
			continue
		}
		var signers []string
		if c, ok := s.cfg.Device.(Certifier); ok {
			var err error
			signers, err = c.Signers(ctx, t.Package)
			if err != nil {
				s.warn(sayNoSigners, t.Package, err)
				continue
			}
		}
		x.signers[t.Package] = signers
		if s.cfg.Policy.Grants(t.Package, x.signers).Package == "" {
			s.warn(sayWrongSigner, t.Package)
		}
	}
}

// maySee reports whether the user granted "see" to whatever hides the screen.
func (x *appIndex) maySee(ctx context.Context, screen uitree.Screen) bool {
	x.readVisibleSigners(ctx, screen)
	return x.session.cfg.Policy.Sees(screen, x.signers)
}

func (x *appIndex) readVisibleSigners(ctx context.Context, screen uitree.Screen) {
	pkgs := []string{screen.Package, screen.ActivityPackage}
	for _, w := range screen.Windows {
		pkgs = append(pkgs, w.Package)
	}
	x.readSigners(ctx, pkgs...)
}
