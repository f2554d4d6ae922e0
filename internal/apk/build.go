package apk

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
)

var packageName = regexp.MustCompile(`^[A-Za-z]\w*(\.[A-Za-z]\w*)+$`)

// Identity is what an APK says that it is.
type Identity struct {
	Package string
	Split   string // Empty in a base APK.
}

// Identify reads an APK's manifest.
func Identify(file *io.SectionReader) (Identity, error) {
	archive, err := zip.NewReader(file, file.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return Identity{}, err
	}
	manifest, err := entry(archive, file, "AndroidManifest.xml", maxManifest)
	if err != nil {
		return Identity{}, err
	}
	r := &reader{src: manifest}
	var id Identity
	var pool chunk
	for c := range r.children(r.root()) {
		if c.kind == chunkStrings {
			pool = c
		}
		if c.kind == chunkElement {
			id = Identity{Package: r.plainAttribute(c, pool, "package"), Split: r.plainAttribute(c, pool, "split")}
			break
		}
	}
	if !packageName.MatchString(id.Package) {
		r.fail(errMalformed)
	}
	return id, r.err
}

// plainAttribute returns the text of the first attribute that has this name and no namespace, or "".
func (r *reader) plainAttribute(element, pool chunk, name string) string {
	const noNamespace = 0xffffffff
	for _, at := range r.attributes(element) {
		if r.u32(at) != noNamespace || r.text(pool, r.u32(at+4)) != name {
			continue
		}
		// The text is stored twice, and a file that gives two names could be taken for either app.
		raw, typed := r.text(pool, r.u32(at+8)), r.value(at+12)
		if typed.kind == valueString && r.text(pool, typed.data) != raw {
			r.fail(errMalformed)
		}
		return raw
	}
	return ""
}

// Build is one app's APK on this computer, or its base APK and splits.
type Build struct {
	Package string
	Parts   []Part // The base is first.

	opened []*os.File
}

// Part is one file of a [Build].
type Part struct {
	Identity
	Path    string
	SHA256  string // Of the whole file, in hex.
	Content *io.SectionReader
}

// OpenBuild opens the APKs at paths. A folder stands for the APKs in it. Close the build when done.
func OpenBuild(paths []string) (*Build, error) {
	b := &Build{}
	for _, path := range paths {
		if err := b.add(path); err != nil {
			b.Close()
			return nil, err
		}
	}
	if err := b.arrange(); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

// Close closes the build's files.
func (b *Build) Close() {
	for _, f := range b.opened {
		_ = f.Close() // It was only read.
	}
}

func (b *Build) add(path string) error {
	info, err := os.Stat(path)
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case err != nil:
		return say.Errorf("%w: build the app first, or correct the path", err)
	case info.IsDir():
		return b.addFolder(path)
	case extension == ".aab":
		return say.Errorf("%s is an app bundle, which no phone can install: make APKs of it with bundletool", path)
	case extension == ".apks", extension == ".xapk":
		return say.Errorf("%s is a zip of APKs: unpack it, and name the base and the splits that the phone needs", path)
	case !info.Mode().IsRegular():
		return say.Errorf("%s is not a plain file: name an APK", path)
	}
	return b.addFile(path, info.Size())
}

func (b *Build) addFolder(path string) error {
	entries, err := os.ReadDir(path)
	for _, e := range entries {
		if err == nil && !e.IsDir() && strings.EqualFold(filepath.Ext(e.Name()), ".apk") {
			err = b.add(filepath.Join(path, e.Name()))
		}
	}
	return err
}

func (b *Build) addFile(path string, size int64) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	b.opened = append(b.opened, f)
	part := Part{Path: path, Content: io.NewSectionReader(f, 0, size)}
	part.Identity, err = Identify(part.Content)
	if err != nil {
		return say.Errorf("%s cannot be read as an APK (%w): name the file that the build made", path, err)
	}
	sum := sha256.New()
	if _, err := io.Copy(sum, io.NewSectionReader(f, 0, size)); err != nil {
		return err
	}
	part.SHA256 = hex.EncodeToString(sum.Sum(nil))
	b.Parts = append(b.Parts, part)
	return nil
}

// arrange puts the base first, and checks that the parts make one app.
func (b *Build) arrange() error {
	if len(b.Parts) == 0 {
		return say.Errorf("there is no APK to install: name one, or a folder that has a base APK and its splits")
	}
	slices.SortStableFunc(b.Parts, func(p, q Part) int { return strings.Compare(p.Split, q.Split) })
	base := b.Parts[0]
	if base.Split != "" {
		return say.Errorf("%s is only a split: name the base APK too", base.Path)
	}
	for i, part := range b.Parts[1:] {
		switch before := b.Parts[i]; {
		case part.Package != base.Package:
			return say.Errorf("%s is of %s, but %s is of %s: name the APKs of one app",
				part.Path, part.Package, base.Path, base.Package)
		case part.Split == before.Split:
			return say.Errorf("%s and %s are the same part of the app: name only one", before.Path, part.Path)
		}
	}
	b.Package = base.Package
	return nil
}

// ClaimedSigners returns each certificate that some version of Android would take the build to be signed with.
func (b *Build) ClaimedSigners() ([]string, error) {
	var all []string
	var failure error
	for _, sdk := range []int{sdkV3 - 1, sdkV3, sdkV31, newestSDK} {
		sums, err := Signers(b.Parts[0].Content, sdk)
		all, failure = append(all, sums...), err
	}
	if len(all) == 0 {
		return nil, failure
	}
	slices.Sort(all)
	return slices.Compact(all), nil
}
