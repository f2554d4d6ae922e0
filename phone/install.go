package phone

import (
	"context"
	"io"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/apk"
	"github.com/phoneagent/phoneagent/internal/say"
)

// InputInstall installs [Input.Build], and keeps the app's data. Only an [Installer] is sent it.
const InputInstall InputKind = "install"

// Installer is a [Device] that takes [InputInstall].
type Installer interface {
	// InspectBuild says what the phone would make of a build, and changes nothing.
	InspectBuild(ctx context.Context, build *Build) (BuildInfo, error)
}

// Build is an app to install.
type Build struct {
	Package string
	APKs    []APK // The base, and then any splits.
	// OnProgress, unless it is nil, is told how many bytes have been sent.
	OnProgress func(sent, total int64)
}

// APK is one file of a [Build].
type APK struct {
	Content *io.SectionReader
	SHA256  string // Content is not installed unless it still has this sum, in hex.
}

// BuildInfo is what a phone makes of a [Build].
type BuildInfo struct {
	Installed bool // It has exactly these bytes.
	// Signers has the certificates that the phone will verify the build against,
	// as [Certifier] gives them. It is empty if they cannot be read.
	Signers []string
}

// InstallRequest names a build on this computer.
type InstallRequest struct {
	// Paths are an APK, a base APK and its splits, or a folder of those.
	Paths      []string
	OnProgress func(sent, total int64) // It may be nil.
}

const (
	sayInstalled    say.Phrase = "%s is installed."
	sayHasBuild     say.Phrase = "The phone has this build of %s already."
	sayNotInstalled say.Phrase = "Not installed: this run is only a preview."
)

// Install installs a build, unless the phone has those very bytes. The gate takes
// that for an irreversible action in the build's app, and holds a pin against
// the build's own certificate. As with [Session.Act], a refusal by the gate or
// the phone is no error: see the step's Status.
func (s *Session) Install(ctx context.Context, req InstallRequest) (Step, error) {
	s.turn.Lock()
	defer s.turn.Unlock()
	s.checkLimits()
	if s.ended != nil {
		return Step{}, s.ended
	}
	installer, ok := s.cfg.Device.(Installer)
	if !ok {
		return Step{}, say.Errorf("this phone cannot install apps")
	}
	files, err := apk.OpenBuild(req.Paths)
	if err != nil {
		return Step{}, err
	}
	defer files.Close()
	build := &Build{Package: files.Package, OnProgress: req.OnProgress}
	for _, part := range files.Parts {
		build.APKs = append(build.APKs, APK{Content: part.Content, SHA256: part.SHA256})
	}
	info, err := installer.InspectBuild(ctx, build)
	if err != nil {
		return Step{}, err
	}
	obs, err := s.observer.look(ctx) // A question shows the screen.
	if err != nil {
		return Step{}, s.vault.MaskError(err)
	}

	at := s.newAttempt(obs, ByCaller, nil)
	at.step.App, at.step.Setup = build.Package, &Setup{Kind: InputInstall, Package: build.Package}
	if info.Installed {
		s.conclude(at, StatusDone, sayHasBuild, build.Package)
	} else if at.clearInstall(ctx, build.Package, info.Signers) {
		at.install(ctx, build)
	}
	at.dropIfCalledOff()
	step := s.finishAttempt(ctx, at)
	if s.ended != nil {
		return step, s.ended
	}
	return step, ctx.Err()
}

// clearInstall judges an installation, and reports whether it may go ahead.
func (at *attempt) clearInstall(ctx context.Context, pkg string, signers []string) bool {
	s := at.session
	at.input = Input{Kind: InputInstall, Package: pkg}
	at.ev = gate.Evidence{
		Install: pkg, Signers: map[string][]string{pkg: signers}, Lang: s.cfg.Display, Step: at.step.Number,
	}
	at.step.Decision = s.cfg.Policy.Judge(nil, at.ev, at.memory)
	if s.cfg.Mode != "" {
		s.conclude(at, StatusPreviewed, sayNotInstalled)
		return false
	}
	at.runBeforeHooks(ctx)
	switch d := at.step.Decision; {
	case ctx.Err() != nil:
		return false
	case d.Verdict.Stricter(gate.Ask):
		s.conclude(at, StatusRefused, sayBlocked, d.Reasons)
		return false
	case d.Verdict == gate.Allow:
		return true
	}
	return at.confirm(ctx)
}

func (at *attempt) install(ctx context.Context, build *Build) {
	s := at.session
	at.input.Build = build
	sent := at.memory.Sent(nil, at.ev, at.step.Decision)
	err := s.deliver(ctx, ctx, &at.step, at.input, at.obs.Image, sent)
	if at.step.Sent {
		at.memory = sent
		s.installed.forget(build.Package)
	}
	if err == nil {
		s.conclude(at, StatusDone, sayInstalled, build.Package)
	}
}

// forget drops what was known of an app that may have been replaced.
func (x *appIndex) forget(pkg string) {
	x.listed, x.named = nil, nil
	delete(x.signers, pkg)
}
