package mcp

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

type deviceList struct {
	Devices []device `json:"devices"`
}

type device struct {
	ID      string `json:"id"`
	Model   string `json:"model,omitempty"`
	Ready   bool   `json:"ready"`
	Problem string `json:"problem,omitempty" jsonschema:"Why it is not ready, and the cure."`
}

func (s *server) listDevices(ctx context.Context, _ struct{}) (deviceList, error) {
	phones, err := s.host.Phones(ctx)
	list := deviceList{Devices: []device{}}
	for _, p := range phones {
		if s.allows(p.ID) {
			list.Devices = append(list.Devices, device{ID: p.ID, Model: p.Model, Ready: p.Ready, Problem: p.Problem})
		}
	}
	return list, err
}

type appList struct {
	Apps []app `json:"apps"`
}

type app struct {
	Name    string `json:"name,omitempty"`
	Package string `json:"package"`
}

func (s *server) listApps(ctx context.Context, in phoneArgs) (appList, error) {
	d, err := s.peek(ctx, in.Device)
	if err != nil {
		return appList{}, err
	}
	defer d.Close()
	installed, err := d.Apps(ctx, phone.AppsRequest{Names: true})
	catalog, list := apps.NewCatalog(s.host.Settings.Apps), appList{Apps: []app{}}
	for _, a := range installed {
		name := cmp.Or(a.Name, catalog.Name(a.Package, string(s.host.Settings.Lang)))
		list.Apps = append(list.Apps, app{Name: name, Package: a.Package})
	}
	return list, err
}

// allows reports whether the caller may use a phone. A user who named one has
// offered no other.
func (s *server) allows(id string) bool {
	only := s.host.Settings.DeviceID
	return only == "" || id == "" || id == only || id == adb.WithPort(only)
}

// peek opens the phone that the caller asked for, read-only.
func (s *server) peek(ctx context.Context, asked string) (host.Device, error) {
	if !s.allows(asked) {
		return nil, say.Errorf("the user has limited this server to the phone %s: leave device out",
			s.host.Settings.DeviceID)
	}
	d, err := s.host.OpenPhone(ctx, asked, true)
	if err != nil { // The cure is written for a command line.
		return nil, errors.New(strings.ReplaceAll(err.Error(), "--device-id", "the argument device"))
	}
	return d, nil
}

// identify returns the id of the phone that the caller asked for, if it is ready.
func (s *server) identify(ctx context.Context, asked string) (string, error) {
	d, err := s.peek(ctx, asked)
	if err != nil {
		return "", err
	}
	defer d.Close()
	info, err := d.Info(ctx)
	return info.ID, err
}
