// Package policyfile adds a trusted app to a policy file that a person wrote,
// and leaves the rest of its text alone.
package policyfile

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/apps"
)

// Request is an entry to write into a policy file.
type Request struct {
	Entry    apps.Trust
	Signers  []string // All of the installed app's.
	Explicit bool     // The user chose the grants.
}

var (
	trustedKey = regexp.MustCompile(`^(\x{FEFF}?\s*["']?trusted["']?\s*:)\s*(\[\s*\]|null|~)?\s*?(\s#.*)?$`)
	listItem   = regexp.MustCompile(`^(\s*)-(\s|$)`)
)

// AddTrust returns the text of a policy file with req in it, and the entry as
// it then stands. It changes lines and never writes the YAML anew, so comments
// and layout stay. An edit counts only if it reads back as the policy that was meant.
func AddTrust(name, text string, req Request) (string, apps.Trust, error) {
	want, err := gate.ParsePolicy(name, []byte(text))
	if err != nil {
		return "", apps.Trust{}, err
	}
	entry, edits := req.Entry, insertions
	i := slices.IndexFunc(want.Trusted, func(t apps.Trust) bool { return t.Package == entry.Package })
	if i < 0 {
		want.Trusted = append(want.Trusted, entry)
	} else {
		have := want.Trusted[i]
		switch {
		case have.SHA256 != "" && !slices.Contains(req.Signers, have.SHA256):
			return "", entry, fmt.Errorf("%s pins %s to another certificate, so the installed app may be a look-alike: "+
				"if you know that it is genuine, delete that entry and run this again", name, entry.Package)
		case req.Explicit:
			return "", entry, fmt.Errorf("%s has an entry for %s: change its grants there, and run this without --grant and --permission", name, entry.Package)
		case have.SHA256 != "":
			return text, have, nil
		}
		want.Trusted[i].SHA256 = entry.SHA256
		entry, edits = want.Trusted[i], pinnings
	}

	newline := "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	lines := []string{"version: 1"}
	if text != "" {
		lines = strings.Split(strings.TrimSuffix(text, newline), newline)
	}
	for _, edited := range edits(lines, entry) {
		text := strings.Join(edited, newline) + newline
		if got, err := gate.ParsePolicy(name, []byte(text)); err == nil && sameButForOrder(got, want) {
			return text, entry, nil
		}
	}
	return "", entry, fmt.Errorf("%s cannot be edited safely, and is unchanged: check this entry, and add it yourself\n%s",
		name, strings.Join(Section(entry), "\n"))
}

// sameButForOrder compares policies, whatever the order of their trusted apps.
func sameButForOrder(a, b gate.Policy) bool {
	byPackage := func(x, y apps.Trust) int { return strings.Compare(x.Package, y.Package) }
	a.Trusted = slices.SortedStableFunc(slices.Values(a.Trusted), byPackage)
	b.Trusted = slices.SortedStableFunc(slices.Values(b.Trusted), byPackage)
	return reflect.DeepEqual(a, b)
}

// insertions returns the ways in which a new entry might be added.
func insertions(lines []string, t apps.Trust) (edits [][]string) {
	for i, line := range lines {
		if m := trustedKey.FindStringSubmatch(line); m != nil {
			if j := slices.IndexFunc(lines[i:], listItem.MatchString); j >= 0 {
				edits = append(edits, splice(lines, i, m[1]+m[3], listItem.FindStringSubmatch(lines[i+j])[1], Item(t)))
			}
			edits = append(edits, splice(lines, i, m[1]+m[3], "  ", Item(t)))
		} else if before, list, ok := strings.Cut(line, "trusted: ["); ok {
			edits = append(edits, splice(lines, i, before+"trusted: [{"+strings.Join(trustFields(t), ", ")+"}, "+list, "", nil))
		}
	}
	return append(edits, slices.Concat(lines, []string{""}, Section(t)))
}

// pinnings returns the ways in which an entry that is there might be given its pin.
func pinnings(lines []string, t apps.Trust) (edits [][]string) {
	pin := "sha256: " + strconv.Quote(t.SHA256)
	for i, line := range lines {
		if !strings.Contains(line, t.Package) {
			continue
		}
		if before, rest, ok := strings.Cut(line, "package"); ok {
			edits = append(edits,
				splice(lines, i, line, strings.Repeat(" ", len(before)), []string{pin}),
				splice(lines, i, before+pin+", package"+rest, "", nil))
		}
	}
	return edits
}

// splice returns lines with line i replaced, and followed by more at an indent.
func splice(lines []string, i int, line, indent string, more []string) []string {
	return slices.Concat(lines[:i], nest(line, indent, more), lines[i+1:])
}

func nest(first, indent string, rest []string) []string {
	lines := []string{first}
	for _, line := range rest {
		lines = append(lines, indent+line)
	}
	return lines
}

// Section returns the lines of a policy that trusts t alone.
func Section(t apps.Trust) []string { return nest("trusted:", "  ", Item(t)) }

// Item returns the lines of t as an item of a list.
func Item(t apps.Trust) []string {
	fields := trustFields(t)
	return nest("- "+fields[0], "  ", fields[1:])
}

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
