package phone

import (
	"context"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
)

// Setup puts an app into a known state. Kind is InputLaunch, InputStopApp,
// InputClearApp or InputGrant; all but the first need a trusted app.
type Setup struct {
	Kind       InputKind `json:"kind"`
	Package    string    `json:"package"`
	Permission string    `json:"permission,omitempty"`
	// File is set only in the record of an attachment, whose Kind is InputFile.
	File string `json:"file,omitempty"`
}

func (s Setup) String() string {
	return strings.TrimSpace(strings.Join([]string{string(s.Kind), s.Package + s.File, s.Permission}, " "))
}

// setUp performs Config.Setup. It checks all of it before it sends any.
func (s *Session) setUp(ctx context.Context) error {
	for _, setup := range s.cfg.Setup {
		if err := s.checkSetup(ctx, setup); err != nil {
			return say.Errorf("set-up %q is refused: %w", setup, err)
		}
	}
	for _, setup := range s.cfg.Setup {
		if s.cfg.Mode == DryRun || (s.cfg.Mode == Rehearse && setup.Kind != InputLaunch) {
			continue
		}
		if err := s.prepare(ctx, setup); err != nil {
			return err
		}
	}
	return nil
}

func (s *Session) checkSetup(ctx context.Context, setup Setup) error {
	policy := s.cfg.Policy
	if len(policy.OnlyApps) > 0 && !slices.Contains(policy.OnlyApps, setup.Package) {
		return say.Errorf("%s is out of bounds: add it to the apps that may be used", setup.Package)
	}
	switch setup.Kind {
	case InputLaunch:
		return nil
	case InputStopApp, InputClearApp, InputGrant:
		s.installed.readSigners(ctx, setup.Package)
		if policy.Grants(setup.Package, s.installed.signers).Package == "" {
			return say.Errorf("%s is not trusted, or is not signed with its pinned certificate: check its trust entry",
				setup.Package)
		}
		return nil
	}
	return say.Errorf("its kind must be %s, %s, %s or %s", InputLaunch, InputStopApp, InputClearApp, InputGrant)
}
