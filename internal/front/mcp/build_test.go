package mcp

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/apk/apktest"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

// bankBuild returns the arguments that install a new build of the bank, signed by this owner.
func bankBuild(t *testing.T, owner string) args {
	path := filepath.Join(t.TempDir(), "bank.apk")
	app := apktest.App{
		Package: phonetest.BankPackage, Label: "New", Certificate: []byte("the simulated certificate of " + owner),
	}
	if err := os.WriteFile(path, apktest.Build(app), 0o600); err != nil {
		t.Fatal(err)
	}
	return args{"paths": []string{path}}
}

func trustsBank(h *host.Host) {
	h.Policy.Trusted = []apps.Trust{{Package: phonetest.BankPackage, SHA256: phonetest.BankSHA256(), Irreversible: true}}
}

func TestInstallIsBehindTheGate(t *testing.T) {
	t.Parallel()
	const bank = phonetest.BankPackage
	outOfBounds := func(h *host.Host) { h.Policy.OnlyApps = []string{phonetest.ShopPackage} }
	dryRun := func(s *config.Settings) { s.DryRun = true }
	for name, tt := range map[string]struct {
		setup  setup
		signer string
		want   phone.Status
		says   string
	}{
		"approved":      {setup{person: approves()}, bank, phone.StatusDone, "is installed"},
		"declined":      {setup{person: declines}, bank, phone.StatusRefused, "declined"},
		"nobody":        {setup{}, bank, phone.StatusRefused, "nobody could be asked"},
		"trusted":       {setup{host: trustsBank}, bank, phone.StatusDone, "is installed"},
		"not the pin":   {setup{host: trustsBank}, "another", phone.StatusRefused, "nobody could be asked"},
		"out of bounds": {setup{person: approves(), host: outOfBounds}, bank, phone.StatusRefused, "safety gate"},
		"dry run":       {setup{person: approves(), settings: dryRun}, bank, phone.StatusPreviewed, "Not installed"},
		"another key":   {setup{person: approves()}, "another", phone.StatusFailed, "adb uninstall " + bank},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t, tt.setup)
			p := l.plug("A", phonetest.PageShop)
			r, _ := use[installResult](l, "install", bankBuild(t, tt.signer))
			contains(t, r.Message, tt.says)
			installed := len(p.Inputs()) > 0
			if r.Status != tt.want || installed != (tt.want == phone.StatusDone) {
				t.Errorf("got %+v, and the inputs %v", r, p.Inputs())
			}
		})
	}
}

func TestLogsAreOfATrustedAppAndMasked(t *testing.T) {
	t.Parallel()
	l := newLab(t, setup{host: func(h *host.Host) {
		trustsBank(h)
		h.Secrets = map[string]string{"password": phonetest.BankPassword}
	}})
	p := l.plug("A", phonetest.PageLogin)
	for _, err := range []error{p.Tap("password"), p.Type(phonetest.BankPassword), p.Tap("sign_in")} {
		if err != nil {
			t.Fatal(err)
		}
	}
	p.Crash(phonetest.BankPackage, phonetest.BugCrashes)
	_, a := use[logsResult](l, "logs", args{"package": phonetest.BankPackage})
	contains(t, a.text, "Crashes: 1.", "Ledger.kt:88", "D Login: trying")
	if strings.Contains(a.text, phonetest.BankPassword) {
		t.Errorf("the password is in %s", a.text)
	}
	l.fails("logs", args{"package": phonetest.ChatPackage}, "is not trusted")
}
