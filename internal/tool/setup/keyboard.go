package setup

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/tool/doctor"
	"github.com/phoneagent/phoneagent/phone/android"
)

// keyboard offers to install ADBKeyBoard if the phone lacks it.
func (d *dialogue) keyboard(ctx context.Context, probe doctor.Probe) error {
	if k, err := probe.Device.ProbeKeyboard(ctx); err == nil && !doctor.Installed(k) {
		d.print("\n")
		d.tell(
			"To type Chinese, or anything else beyond ASCII, the phone needs ADBKeyBoard. "+
				"Download the APK of v2.5-dev or later from %s",
			doctor.KeyboardPage,
		)
		if installed, err := d.offerInstall(ctx, probe.Device); !installed {
			return err
		}
	}
	d.show(probe.Keyboard(ctx))
	return nil
}

func (d *dialogue) offerInstall(ctx context.Context, device *android.Device) (installed bool, err error) {
	for {
		typed, err := d.ask(
			ctx,
			d.say("To install it on the phone, type the file's path or drag it here. Enter skips this."),
		)
		if typed == "" || err != nil {
			return false, err
		}
		if err = d.install(ctx, device, typedPath(typed)); err == nil || ctx.Err() != nil {
			return err == nil, ctx.Err()
		}
		d.term.Warn(d.say("It was not installed: %v", err))
	}
}

// typedPath undoes what a terminal adds to a file that is dragged into it, and
// reads ~ as a shell would.
func typedPath(typed string) string {
	path := strings.Trim(typed, `"'`)
	if path == typed && filepath.Separator == '/' {
		path = strings.NewReplacer(`\ `, " ", `\(`, "(", `\)`, ")").Replace(path)
	}
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/"); ok {
		return filepath.Join(xdg.Home, rest)
	}
	return path
}

func (d *dialogue) install(ctx context.Context, readOnly *android.Device, path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() || !namesKeyboard(path) {
		return say.Errorf("%s is not ADBKeyBoard's APK", path)
	}
	apk, err := os.Open(path)
	if err != nil {
		return err
	}
	defer apk.Close()

	phone, _ := readOnly.Info(ctx) // It never fails.
	opts := d.Adb
	opts.ID, opts.Holder = phone.ID, "setup"
	device, err := android.Open(ctx, opts)
	if err != nil {
		return err
	}
	defer d.busy("Installing: the phone may ask you to allow it")()
	return errors.Join(device.Install(ctx, apk, info.Size()), device.Close())
}

// namesKeyboard reports whether an APK's manifest has ADBKeyBoard's package in
// it. That catches a wrong file, and says nothing about who built this one.
func namesKeyboard(path string) bool {
	const maxManifest = 1 << 20
	archive, err := zip.OpenReader(path)
	if err != nil {
		return false
	}
	defer archive.Close()
	manifest, err := archive.Open("AndroidManifest.xml")
	if err != nil {
		return false
	}
	defer manifest.Close()
	data, err := io.ReadAll(io.LimitReader(manifest, maxManifest))
	// Its strings are in UTF-8 or UTF-16, which without the zeros spell ASCII alike.
	return err == nil && bytes.Contains(bytes.ReplaceAll(data, []byte{0}, nil), []byte("com.android.adbkeyboard"))
}
