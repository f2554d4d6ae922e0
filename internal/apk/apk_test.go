package apk

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/phoneagent/phoneagent/internal/apk/apktest"
)

func file(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

func notes() apktest.App {
	return apktest.App{
		Package: "org.notes", Label: "Notes", Labels: map[string]string{"de": "Notizen", "zh-CN": "笔记", "zh-TW": "筆記"},
	}
}

func TestLabelsFollowTheLocale(t *testing.T) {
	for _, layout := range []apktest.Layout{apktest.Dense, apktest.Sparse, apktest.Compact} {
		app := notes()
		app.Layout = layout
		for locale, want := range map[string]string{
			"en-US": "Notes 笔记 筆記", "": "Notes 笔记 筆記", "de-AT": "Notizen Notes 笔记 筆記",
			"zh-Hans-CN": "笔记 Notes 筆記", "zh-Hant-TW": "筆記 Notes 笔记", "zh-Hant-HK": "筆記 Notes 笔记",
		} {
			got, err := Labels(App{Locale: locale, Files: []*io.SectionReader{file(apktest.Build(app))}})
			if strings.Join(got, " ") != want {
				t.Errorf("layout %d, locale %q: got %q, %v; want %s", layout, locale, got, err, want)
			}
		}
	}
}

func TestLabelsOfActivityAndSplit(t *testing.T) {
	base := apktest.App{Label: "Suite", Activity: ".Mail", ActivityLabel: " Mail\n\x1b\u202eBox "}
	split := apktest.App{Labels: map[string]string{"zh": strings.Repeat("套", 200)}}
	app := App{
		Package: "org.suite", Activity: "org.suite.Mail", Locale: "zh-CN",
		Files: []*io.SectionReader{file(apktest.Build(base)), file(apktest.Build(split))},
	}
	got, err := Labels(app)
	if want := []string{"Mail Box", strings.Repeat("套", maxLabel-1) + "…", "Suite"}; !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	for split, want := range map[string]bool{
		"split_config.zh.apk": true, "split_config.fr.apk": false, "split_config.xxhdpi.apk": false, "zh.apk": false,
	} {
		if app.Needs("/data/app/x/"+split) != want {
			t.Errorf("Needs(%s) = %t", split, !want)
		}
	}
}

type failing struct{ err error }

func (f failing) ReadAt([]byte, int64) (int, error) { return 0, f.err }

func TestAFailedReadIsReported(t *testing.T) {
	lost := errors.New("link lost")
	broken := io.NewSectionReader(failing{lost}, 0, 1<<20)
	if _, err := Labels(App{Files: []*io.SectionReader{broken}}); !errors.Is(err, lost) {
		t.Errorf("Labels: %v", err)
	}
	if _, err := Signers(broken, 34); !errors.Is(err, lost) {
		t.Errorf("Signers: %v", err)
	}
}

func TestSignersAreThoseThatAndroidVerified(t *testing.T) {
	signer := func(name string, lowest uint32, attributes ...uint32) apktest.Signer {
		return apktest.Signer{Certificate: []byte(name), Lowest: lowest, Highest: math.MaxInt32, Attributes: attributes}
	}
	sign := func(schemes ...[]byte) []byte { return apktest.Sign(apktest.Build(notes()), schemes...) }
	v2 := apktest.Scheme(apktest.V2, signer("two", 0))
	v3 := apktest.Scheme(apktest.V3, signer("three", 28))
	v31 := apktest.Scheme(apktest.V31, signer("new", 34))
	spoil := func(apk []byte, from int) []byte {
		apk[bytes.Index(apk, []byte(blockMagic))+from]++
		return apk
	}
	for _, tt := range []struct {
		name string
		apk  []byte
		sdk  int
		want string // Empty for an error.
	}{
		{"Android 8 knows only v2", sign(v2, v3, v31), 26, "two"},
		{"Android 9 prefers v3", sign(v2, v3, v31), 28, "three"},
		{"v3.1 is for a later Android", sign(v2, v3, v31), 33, "three"},
		{"v3.1 applies", sign(v2, v3, v31), 34, "new"},
		{"Android 12 ignores v3.1", sign(v2, apktest.Scheme(apktest.V31, signer("new", 0))), 31, "two"},
		{"several v2 signers", sign(apktest.Scheme(apktest.V2, signer("a", 0), signer("b", 0))), 34, "a b"},
		{"the first of two blocks", sign(v2, apktest.Scheme(apktest.V2, signer("copied", 0))), 34, "two"},
		{"a newer Android", sign(v2, v3), 37, "three"},
		{"an unknown block on a newer Android", sign(v3, apktest.Scheme(0x1234)), 37, ""},
		{"only a JAR signature", apktest.Build(notes()), 34, ""},
		{"v3 that Android 8 never read", sign(v3), 26, ""},
		{"v3 with no signer for this Android", sign(v2, apktest.Scheme(apktest.V3, signer("three", 35))), 34, ""},
		{"two v3 signers", sign(apktest.Scheme(apktest.V3, signer("a", 0), signer("b", 0))), 34, ""},
		{"a signer for previews", sign(v3, apktest.Scheme(apktest.V31, signer("new", 34, previewOnly))), 34, ""},
		{"no certificate", sign(apktest.Scheme(apktest.V2, signer("", 0))), 34, ""},
		{"the block's sizes differ", spoil(sign(v2), -8), 34, ""},
		{"a broken entry ahead", sign([]byte{1, 0, 0, 0, 0, 0, 0, 0, 0}, v2), 34, ""},
		{"bytes after the zip", append(sign(v2), 0), 34, ""},
	} {
		var want []string
		for name := range strings.FieldsSeq(tt.want) {
			want = append(want, fmt.Sprintf("%x", sha256.Sum256([]byte(name))))
		}
		if got, err := Signers(file(tt.apk), tt.sdk); !slices.Equal(got, want) || (err == nil) != (want != nil) {
			t.Errorf("%s: got %q, %v; want the sums of %q", tt.name, got, err, tt.want)
		}
	}
}

func FuzzAPK(f *testing.F) {
	app := notes()
	app.Certificate = []byte("certificate")
	f.Add(apktest.Build(app), 34)
	f.Fuzz(func(t *testing.T, data []byte, sdk int) {
		if sums, err := Signers(file(data), sdk); (err == nil) != (len(sums) > 0) {
			t.Errorf("Signers = %q, %v", sums, err)
		}
		labels, _ := Labels(App{Files: []*io.SectionReader{file(data)}})
		if strings.ContainsFunc(strings.Join(labels, ""), unicode.IsControl) {
			t.Errorf("Labels = %q", labels)
		}
	})
}

// FuzzResources goes behind the zip's checksums, which stop most changes to a whole APK.
func FuzzResources(f *testing.F) {
	for _, layout := range []apktest.Layout{apktest.Dense, apktest.Sparse, apktest.Compact} {
		app := notes()
		app.Layout, app.Activity = layout, ".Main"
		f.Add(apktest.Manifest(app), apktest.Table(app))
	}
	f.Fuzz(func(t *testing.T, manifest, resources []byte) {
		_, l, _ := manifestLabels(file(manifest), "org.notes", ".Main")
		lookups := maxLookups
		for _, v := range (App{}).resolve(variant{id: l.id}, []*table{{reader{src: file(resources)}}}, &lookups) {
			if v.id != 0 || len(v.text) > 3*maxString {
				t.Errorf("got %+v", v)
			}
		}
	})
}
