package gate

import (
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/actions/gate/internal/deed"
	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// Grants returns what package pkg is trusted with, given [Evidence.Signers]:
// all that its entries grant together. Once any entry pins the package, an app
// with none of the pinned certificates gets nothing.
func (p Policy) Grants(pkg string, signers map[string][]string) apps.Trust {
	var all apps.Trust
	pinned := false
	for _, t := range p.Trusted {
		if t.Package != pkg || pkg == "" {
			continue
		}
		if t.SHA256 != "" {
			pinned = true
			isPin := func(signer string) bool { return plainHex(signer) == plainHex(t.SHA256) }
			if !slices.ContainsFunc(signers[pkg], isPin) {
				continue
			}
			all.SHA256 = t.SHA256
		}
		all.Package = pkg
		all.Credentials = all.Credentials || t.Credentials
		all.Irreversible = all.Irreversible || t.Irreversible
		all.See = all.See || t.See
		all.Permissions = append(all.Permissions, t.Permissions...)
	}
	if pinned && all.SHA256 == "" {
		return apps.Trust{}
	}
	return all
}

// Sees reports whether a protected screen may be read through its tree: each
// app with a secure window on it has been granted See. If no window says that
// it is secure, the app that has the focus needs the grant.
func (p Policy) Sees(screen uitree.Screen, signers map[string][]string) bool {
	secure := false
	for _, w := range screen.Windows {
		if w.Secure && w.Kind != uitree.KeyboardWindow {
			secure = true
			if !p.Grants(w.Package, signers).See {
				return false
			}
		}
	}
	return secure || p.Grants(screen.Package, signers).See
}

// plainHex accepts a fingerprint as keytool prints it.
func plainHex(s string) string {
	return strings.ToLower(strings.ReplaceAll(strings.TrimSpace(s), ":", ""))
}

// trusted reports whether a grant answers the built-in question.
func (t *trial) trusted() bool {
	if t.notification {
		return false // Its buttons act for an app that the screen does not name.
	}
	if app := askingApp(t.ev.Screen); app != "" && t.Kind == Permission && t.page != nil {
		return asksOnlyFor(t.page, t.Grants(app, t.ev.Signers).Permissions)
	}
	grants := t.Grants(t.d.Package, t.ev.Signers)
	if t.Risk == Credential {
		return grants.Credentials
	}
	return grants.Irreversible && (grants.Credentials || !t.Kind.Secret())
}

// permissionDialogs are the system's packages that ask for a runtime permission.
var permissionDialogs = []string{
	"com.android.permissioncontroller", "com.google.android.permissioncontroller",
	"com.android.packageinstaller", "com.google.android.packageinstaller", "com.lbe.security.miui",
}

// askingApp returns the app beneath the system's permission dialog, if that has the focus.
func askingApp(s uitree.Screen) string {
	grants := strings.HasSuffix(s.Activity, "GrantPermissionsActivity")
	isInstaller := strings.HasSuffix(s.Package, "installer") && !grants
	if !slices.Contains(permissionDialogs, s.Package) || isInstaller {
		return ""
	}
	for _, w := range s.Windows {
		if w.Kind == uitree.AppWindow && w.Package != s.Package {
			return w.Package
		}
	}
	if s.ActivityPackage != s.Package {
		return s.ActivityPackage
	}
	return ""
}

// asksOnlyFor reports whether the dialog names a permission, and none outside the list.
func asksOnlyFor(dialog *deed.Page, permissions []string) bool {
	groups := dialog.Permissions()
	for _, group := range groups {
		if !slices.ContainsFunc(permissions, func(name string) bool { return permissionGroup(name) == group }) {
			return false
		}
	}
	return len(groups) > 0
}

// permissionGroup returns the group whose dialog asks for a permission, or "".
func permissionGroup(name string) string {
	name = strings.ToLower(name[strings.LastIndexByte(name, '.')+1:])
	for _, alias := range [][2]string{
		{"media", "storage"}, {"audio", "microphone"}, {"photos", "storage"},
		{"nearby", "bluetooth"}, {"notification", "notifications"},
	} {
		if strings.Contains(name, alias[0]) {
			return alias[1]
		}
	}
	for _, group := range deed.PermissionGroups() {
		if strings.Contains("_"+name+"_", "_"+group+"_") {
			return group
		}
	}
	return ""
}
