package suite

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/apk"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

// appFile is a suite's app, as the file has it.
type appFile struct {
	apps.Trust
	APK []string `yaml:"apk"`
}

// CheckBuild reads the suite's APKs, if it has any, and says why they are not of its app.
func (s *Suite) CheckBuild() error {
	if len(s.APK) == 0 {
		return nil
	}
	build, err := apk.OpenBuild(s.APK)
	if err != nil {
		return fmt.Errorf("%s: %w", s.Path, err)
	}
	defer build.Close()
	base := build.Parts[0].Path
	if build.Package != s.App.Package {
		return say.Errorf(`%s is a build of %s, but %s tests %s: name that app's APK, or correct "app.package"`,
			base, build.Package, s.Path, s.App.Package)
	}
	if s.App.SHA256 == "" {
		return nil
	}
	signers, err := build.ClaimedSigners()
	if err != nil {
		return say.Errorf("%s: %w: sign it with apksigner, since %s pins its certificate", base, err, s.Path)
	}
	policy := gate.Policy{Trusted: []apps.Trust{s.App}}
	if policy.Grants(build.Package, map[string][]string{build.Package: signers}).Package == "" {
		return say.Errorf(`%s is signed with %s, but %s pins %s: sign it with that key, or correct "app.sha256"`,
			base, series("%s and %s", signers), s.Path, s.App.SHA256)
	}
	return nil
}

// provide installs a suite's build on the slot's phone, unless an earlier case has.
func (s *scheduler) provide(ctx context.Context, p *slot, c Case) error {
	suite := c.Suite
	if len(suite.APK) == 0 || slices.Equal(p.builds[suite.App.Package], suite.APK) {
		return nil
	}
	info, err := p.dev.Info(ctx)
	if err != nil {
		return err
	}
	report := func(news string) {
		if s.OnInstall != nil {
			s.OnInstall(info.ID, news)
		}
	}
	if err := s.runner.install(ctx, p.dev, c, report); err != nil {
		return say.Errorf("%s was not installed: %w", suite.App.Package, err)
	}
	p.builds[suite.App.Package] = suite.APK
	return nil
}

// install is a run of its own, so that it spends none of a case's limits. Naming
// a build is a yes to installing it, but the host's rules, hooks and pins hold.
func (r *Runner) install(ctx context.Context, dev phone.Device, c Case, report func(news string)) error {
	app, terms := c.Suite.App, r.Host.Terms()
	app.Irreversible = true
	terms.Policy.Trusted, terms.Policy.Yes = r.trust(app, terms.Policy.Trusted), false
	session, err := r.Host.Open(ctx, host.Job{Device: dev, Terms: &terms, Layers: []host.Layer{unattended{}}})
	if err != nil {
		return err
	}
	reported := int64(-1)
	step, err := session.Install(ctx, phone.InstallRequest{Paths: c.Suite.APK, OnProgress: func(sent, total int64) {
		if quarters := 4 * sent / total; quarters > reported {
			reported = quarters
			report(say.In(r.Lang, "installing %s: %d%%", app.Package, 25*quarters))
		}
	}})
	_, closeErr := session.Close(ctx)
	switch {
	case err != nil:
		return err
	case step.Status != phone.StatusDone:
		return errors.New(step.Remark)
	}
	report(step.Remark)
	return closeErr
}

// unattended is a layer that puts no question to the host's channels.
type unattended struct{}

// Wrap implements [host.Layer].
func (unattended) Wrap(seams host.Seams) host.Seams {
	seams.Human = nil
	return seams
}
