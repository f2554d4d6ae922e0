package phone

import (
	"context"
	"slices"

	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// listApps starts reading the installed apps, once, ahead of the first Launch.
func (s *Session) listApps() {
	if s.installed == nil {
		s.startListing(s.life, AppsRequest{})
	}
}

func (s *Session) startListing(ctx context.Context, req AppsRequest) {
	s.installed = async.Start(&s.background, func() ([]apps.App, error) { return s.cfg.Device.Apps(ctx, req) })
}

// resolve finds an installed app. Only for a name that the catalogue does not
// know does it read the names under the icons.
func (s *Session) resolve(ctx context.Context, name string) (apps.App, error) {
	s.listApps()
	if installed, err := s.installed.Wait(ctx); err == nil {
		if app, err := s.catalog.Resolve(name, installed); err == nil {
			return app, nil
		}
	}
	s.startListing(ctx, AppsRequest{Names: true})
	installed, err := s.installed.Wait(ctx)
	if err != nil {
		return apps.App{}, err
	}
	return s.catalog.Resolve(name, installed)
}

// readSigners reads, once, who signed each of pkgs that the policy pins. An app
// whose signers cannot be read gets no trust.
func (s *Session) readSigners(ctx context.Context, pkgs ...string) {
	for _, t := range s.cfg.Policy.Trusted {
		if _, known := s.signers[t.Package]; known || t.SHA256 == "" || !slices.Contains(pkgs, t.Package) {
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
		s.signers[t.Package] = signers
		if s.cfg.Policy.Grants(t.Package, s.signers).Package == "" {
			s.warn(sayWrongSigner, t.Package)
		}
	}
}

// maySee reports whether the user granted "see" to whatever hides the screen.
func (s *Session) maySee(ctx context.Context, screen uitree.Screen) bool {
	s.readVisibleSigners(ctx, screen)
	return s.cfg.Policy.Sees(screen, s.signers)
}

func (s *Session) readVisibleSigners(ctx context.Context, screen uitree.Screen) {
	pkgs := []string{screen.Package, screen.ActivityPackage}
	for _, w := range screen.Windows {
		pkgs = append(pkgs, w.Package)
	}
	s.readSigners(ctx, pkgs...)
}
