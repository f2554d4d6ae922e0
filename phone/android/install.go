package android

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/apk"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

const (
	writeTimeout = 30 * time.Minute
	// commitTimeout allows for compiling a large app, and for a phone that asks its owner first.
	commitTimeout = 5 * time.Minute
)

var (
	_ phone.Installer = (*Device)(nil)

	installSession = regexp.MustCompile(`Success.*\[(\d+)\]`)
	errNoAPK       = say.Errorf("the build has no APK")
)

// InspectBuild implements [phone.Installer]. A phone that has no sha256sum never has the build already.
func (d *Device) InspectBuild(ctx context.Context, build *phone.Build) (phone.BuildInfo, error) {
	if err := checkBuild(build); err != nil {
		return phone.BuildInfo{}, err
	}
	var info phone.BuildInfo
	info.Signers, _ = apk.Signers(build.APKs[0].Content, d.props.sdk) // Without any, no pin is met.
	user, err := d.userOf(ctx, build.Package)
	if err != nil {
		return info, err
	}
	paths, _ := d.apkPaths(ctx, build.Package, user) // An app that is not installed has none.
	if len(paths) != len(build.APKs) {
		return info, nil
	}
	line := "sha256sum"
	for _, path := range paths {
		line += " " + adb.Quote(path)
	}
	out, err := d.run(ctx, adb.Command{Line: line, Timeout: commitTimeout})
	isMissing := func(file phone.APK) bool { return !slices.Contains(strings.Fields(out.Stdout), file.SHA256) }
	info.Installed = !slices.ContainsFunc(build.APKs, isMissing)
	return info, err
}

func checkBuild(build *phone.Build) error {
	if build == nil || len(build.APKs) == 0 {
		return errNoAPK
	}
	return checkPackage(build.Package)
}

// install changes nothing on the phone until every file has arrived whole.
func (d *Device) install(ctx context.Context, build *phone.Build) error {
	if err := checkBuild(build); err != nil {
		return notSent(err)
	}
	progress := &installProgress{report: build.OnProgress}
	for _, file := range build.APKs {
		progress.total += file.Content.Size()
	}
	// The flags replace the app, and allow a test-only build, as an IDE makes.
	out, err := d.shell(ctx, fmt.Sprintf("cmd package install-create -r -t -S %d", progress.total))
	if err != nil {
		return notSent(err)
	}
	created := installSession.FindStringSubmatch(out.Stdout)
	if created == nil {
		return notSent(installRefusal(out, build.Package))
	}
	id := created[1]
	err = d.fillAndCommit(ctx, id, build, progress)
	if err != nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanupTimeout)
		defer cancel()
		_, _ = d.shell(ctx, "cmd package install-abandon "+id) // Android drops a forgotten session in the end.
	}
	return err
}

func (d *Device) fillAndCommit(ctx context.Context, id string, build *phone.Build, progress io.Writer) error {
	for i, file := range build.APKs {
		sum, size := sha256.New(), file.Content.Size()
		out, err := d.run(ctx, adb.Command{
			Line:    fmt.Sprintf("cmd package install-write -S %d %s part%d.apk -", size, id, i),
			Stdin:   io.TeeReader(io.NewSectionReader(file.Content, 0, size), io.MultiWriter(sum, progress)),
			Timeout: writeTimeout,
		})
		switch {
		case err != nil:
			return notSent(err)
		case !strings.Contains(out.Stdout, "Success"):
			return notSent(installRefusal(out, build.Package))
		case hex.EncodeToString(sum.Sum(nil)) != file.SHA256:
			return notSent(say.Errorf("the APK changed on its way: let the build finish, and try again"))
		}
	}
	out, err := d.run(ctx, adb.Command{Line: "cmd package install-commit " + id, Timeout: commitTimeout})
	d.targets.Store(nil) // The new build may start from another activity.
	if err == nil && !strings.Contains(out.Stdout, "Success") {
		return notSent(installRefusal(out, build.Package))
	}
	return err
}

// installProgress counts the bytes that are written to it.
type installProgress struct {
	sent, total int64
	report      func(sent, total int64)
}

func (p *installProgress) Write(data []byte) (int, error) {
	p.sent += int64(len(data))
	if p.report != nil {
		p.report(p.sent, p.total)
	}
	return len(data), nil
}

// installRefusal gives the phone's own words, and the cure if one is known.
func installRefusal(out adb.Output, pkg string) error {
	uninstall := say.Textf("remove the installed app and its data with `adb uninstall %s`", pkg)
	for _, known := range []struct {
		sign string
		cure say.Text
	}{
		{"UPDATE_INCOMPATIBLE", say.Textf("sign the build with the installed app's key, or %s", uninstall)},
		{"VERSION_DOWNGRADE", say.Textf("raise the build's versionCode, or %s", uninstall)},
		{"USER_RESTRICTED", say.Textf(`turn on "Install via USB" (USB安装) in Developer options, and accept the prompt`)},
		{"ABORTED", say.Textf("unlock the phone, and accept its prompt")},
		{"VERIFICATION_FAILURE", say.Textf(`turn off "Verify apps over USB" in Developer options`)},
		{"INSUFFICIENT_STORAGE", say.Textf("free some space on the phone")},
		{"not enough space", say.Textf("free some space on the phone")},
		{"NO_MATCHING_ABIS", say.Textf("build it for this phone's processor")},
		{"OLDER_SDK", say.Textf("use a phone with a newer Android, or lower the build's minSdk")},
		{"DEPRECATED_SDK_VERSION", say.Textf("raise the build's targetSdk")},
		{"MISSING_SPLIT", say.Textf("name the splits along with the base APK")},
		{"NO_CERTIFICATES", say.Textf("sign the APK with apksigner")},
		{"INCONSISTENT_CERTIFICATES", say.Textf("sign the base APK and its splits with one key")},
		{"CONFLICTING_PROVIDER", say.Textf("uninstall the other app that the message names")},
		{"DUPLICATE_PERMISSION", say.Textf("uninstall the other app that the message names")},
	} {
		if strings.Contains(out.Text(), known.sign) {
			return say.Errorf("the phone refused the build (%s): %s", said(out), known.cure)
		}
	}
	return say.Errorf("the phone refused the build: %s", said(out))
}
