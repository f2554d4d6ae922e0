// Package policyfile adds a trusted app to a policy file that a person wrote,
// and leaves the rest of its text alone.
package policyfile

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/yamlfile"
)

// Request is an entry to write into a policy file.
type Request struct {
	Entry    apps.Trust
	Signers  []string // All of the installed app's.
	Explicit bool     // The user chose the grants.
}

// AddTrust returns the text of a policy file with req in it, and the entry as it
// then stands. An edit counts only if it reads back as the policy that was meant.
func AddTrust(name, text string, req Request) (string, apps.Trust, error) {
	want, err := gate.ParsePolicy(name, []byte(text))
	if err != nil {
		return "", apps.Trust{}, err
	}
	draft := yamlfile.NewDraft([]byte(text))
	if draft.Empty() {
		draft = draft.Set("version", "1")
	}

	var ways []yamlfile.Draft
	entry := req.Entry
	i := slices.IndexFunc(want.Trusted, func(t apps.Trust) bool { return t.Package == entry.Package })
	switch {
	case i < 0:
		want.Trusted = append(want.Trusted, entry)
		ways = draft.Prepend("trusted", trustFields(entry))
	case want.Trusted[i].SHA256 != "" && !slices.Contains(req.Signers, want.Trusted[i].SHA256):
		return "", entry, say.Errorf("%s pins %s to another certificate, so the installed app may be a look-alike: "+
			"if you know that it is genuine, delete that entry and run this again", name, entry.Package)
	case req.Explicit:
		return "", entry, say.Errorf("%s has an entry for %s: "+
			"change its grants there, and run this without --grant and --permission", name, entry.Package)
	case want.Trusted[i].SHA256 != "":
		return text, want.Trusted[i], nil
	default:
		want.Trusted[i].SHA256 = entry.SHA256
		entry = want.Trusted[i]
		ways = draft.AddBeside("package", entry.Package, "sha256: "+strconv.Quote(entry.SHA256))
	}

	for _, way := range ways {
		if got, err := gate.ParsePolicy(name, way.Bytes()); err == nil && sameButForOrder(got, want) {
			return string(way.Bytes()), entry, nil
		}
	}
	return "", entry, say.Errorf("%s cannot be edited safely, and is unchanged: "+
		"check this entry, and add it yourself\n%s",
		name, strings.Join(Section(entry), "\n"))
}

// sameButForOrder compares policies, whatever the order of their trusted apps.
func sameButForOrder(a, b gate.Policy) bool {
	byPackage := func(x, y apps.Trust) int { return strings.Compare(x.Package, y.Package) }
	a.Trusted = slices.SortedStableFunc(slices.Values(a.Trusted), byPackage)
	b.Trusted = slices.SortedStableFunc(slices.Values(b.Trusted), byPackage)
	return reflect.DeepEqual(a, b)
}

// Section returns the lines of a policy that trusts t alone.
func Section(t apps.Trust) []string {
	return append([]string{"trusted:"}, yamlfile.Item("  ", trustFields(t))...)
}

// Item returns the lines of t as an item of a list.
func Item(t apps.Trust) []string { return yamlfile.Item("", trustFields(t)) }

func trustFields(t apps.Trust) []string {
	fields := []string{"package: " + t.Package, "sha256: " + strconv.Quote(t.SHA256)}
	grant := func(name string, granted bool) {
		if granted {
			fields = append(fields, name+": true")
		}
	}
	grant("credentials", t.Credentials)
	grant("irreversible", t.Irreversible)
	grant("see", t.See)
	if len(t.Permissions) > 0 {
		fields = append(fields, "permissions: ["+strings.Join(t.Permissions, ", ")+"]")
	}
	return fields
}
