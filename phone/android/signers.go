package android

import (
	"context"
	"fmt"
	"strings"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/apk"
	"github.com/phoneagent/phoneagent/internal/say"
)

// Signers implements [phone.Certifier]. It reads the installed APK each time,
// since trust must not rest on a cache. After a key rotation it returns the
// current certificate only. An app with only a JAR signature is an error.
func (d *Device) Signers(ctx context.Context, pkg string) ([]string, error) {
	if err := checkPackage(pkg); err != nil {
		return nil, err
	}
	user, err := d.userOf(ctx, pkg)
	if err != nil {
		return nil, err
	}
	paths, err := d.apkPaths(ctx, pkg, user)
	if err != nil {
		return nil, err
	}
	base, err := d.openFile(ctx, paths[0]) // Android holds every split to the same signers.
	if err != nil {
		return nil, err
	}
	sums, err := apk.Signers(base, d.props.sdk)
	if err != nil {
		return nil, say.Errorf("reading the certificate of %s: %w", pkg, err)
	}
	return sums, nil
}

// apkPaths returns the base APK of an app, and then its splits.
func (d *Device) apkPaths(ctx context.Context, pkg string, user int) ([]string, error) {
	out, err := d.shell(ctx, fmt.Sprintf("pm path --user %d %s", user, adb.Quote(pkg)))
	if err != nil {
		return nil, err
	}
	var paths []string
	for line := range lines(out.Stdout) {
		if path, ok := strings.CutPrefix(line, "package:"); ok {
			paths = append(paths, path)
		}
	}
	if len(paths) == 0 {
		return nil, say.Errorf("%s is not installed on %s: `phoneagent apps list` shows what is", pkg, d.id)
	}
	return paths, nil
}
