package android

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/apk"
	"github.com/phoneagent/phoneagent/phone"
)

const (
	labelReaders  = 6 // Apps read side by side.
	labelsVersion = 1
)

// labelFile is the cached names of one app. Each is written as soon as it is
// known, so a first reading that is cut short is not lost.
type labelFile struct {
	Version int      `json:"version"`
	Build   string   `json:"build"` // Changes when the names can.
	Names   []string `json:"names"`
}

// addNames fills in the names of list. An app whose APK cannot be read keeps
// none, and still launches by its package.
func (d *Device) addNames(ctx context.Context, list []apps.App, targets map[string]target) error {
	builds := map[int]map[string]string{}
	for _, t := range targets {
		if builds[t.user] == nil {
			var err error
			builds[t.user], err = d.listBuilds(ctx, t.user)
			if err != nil {
				return err
			}
		}
	}
	g, ctx := errgroup.WithContext(ctx)
	g.SetLimit(labelReaders)
	for i := range list {
		t := targets[list[i].Package]
		g.Go(func() error {
			names, err := d.cachedLabels(ctx, t, builds[t.user][t.pkg])
			if len(names) > 0 {
				list[i].Name, list[i].Aliases = names[0], names[1:]
			}
			if errors.Is(err, phone.ErrDisconnected) {
				return err
			}
			return ctx.Err()
		})
	}
	return g.Wait()
}

// listBuilds returns, by package, a text that changes when the app is updated.
func (d *Device) listBuilds(ctx context.Context, user int) (map[string]string, error) {
	flags := "-f"
	if d.props.sdk >= android9 { // Before, the path has to do: an update changes it.
		flags += " --show-versioncode"
	}
	out, err := d.shell(ctx, fmt.Sprintf("pm list packages %s --user %d", flags, user))
	builds := map[string]string{}
	for line := range lines(out.Stdout) { // package:PATH=PKG versionCode:N, with more = in PATH
		pkg, _, _ := strings.Cut(line[strings.LastIndex(line, "=")+1:], " ")
		builds[pkg] = line
	}
	return builds, err
}

func (d *Device) cachedLabels(ctx context.Context, t target, build string) ([]string, error) {
	if build == "" {
		return d.readLabels(ctx, t)
	}
	build = strings.Join([]string{build, t.class, d.props.build, d.props.locale}, " ")
	owner := sha256.Sum256([]byte(d.props.identity(d.id)))
	path := filepath.Join(d.dir, "labels", fmt.Sprintf("%x", owner[:12]), t.pkg+".json")
	var cached labelFile
	if data, err := os.ReadFile(path); err == nil && json.Unmarshal(data, &cached) == nil &&
		cached.Version == labelsVersion && cached.Build == build {
		return cached.Names, nil
	}
	names, err := d.readLabels(ctx, t)
	if err != nil {
		return nil, err
	}
	// A cache that cannot be written, or is torn, costs only time.
	data, err := json.Marshal(labelFile{labelsVersion, build, names})
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err == nil {
		_ = os.WriteFile(path, data, 0o600)
	}
	return names, nil
}

func (d *Device) readLabels(ctx context.Context, t target) ([]string, error) {
	paths, err := d.apkPaths(ctx, t.pkg, t.user)
	if err != nil {
		return nil, err
	}
	app := apk.App{Package: t.pkg, Activity: t.class, Locale: d.props.locale}
	for i, path := range paths {
		if i > 0 && !app.Needs(path) {
			continue
		}
		file, err := d.openFile(ctx, path)
		if err != nil {
			return nil, err
		}
		app.Files = append(app.Files, file)
	}
	return apk.Labels(app)
}
