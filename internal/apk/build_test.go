package apk_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/internal/apk"
	"github.com/phoneagent/phoneagent/internal/apk/apktest"
)

func writeIn(t *testing.T, dir, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestABuildIsOneAppWithItsBase(t *testing.T) {
	dir := t.TempDir()
	part := func(name, pkg, split string) string {
		return writeIn(t, dir, name, apktest.Build(apktest.App{Package: pkg, Split: split}))
	}
	base, split := part("z.apk", "a.b", ""), part("en.apk", "a.b", "config.en")
	b, err := apk.OpenBuild([]string{dir})
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	if b.Package != "a.b" || len(b.Parts) != 2 || b.Parts[0].Path != base {
		t.Errorf("the folder is %+v", b)
	}
	for want, paths := range map[string][]string{
		"name the base APK too":    {split},
		"name the APKs of one app": {base, part("other.apk", "c.d", "config.en")},
		"name only one":            {base, base},
		"bundletool":               {writeIn(t, dir, "app.aab", nil)},
		"cannot be read as an APK": {writeIn(t, dir, "empty.apk", nil)},
		"malformed":                {part("odd.apk", "a.b; reboot", "")},
		"build the app first":      {filepath.Join(dir, "missing.apk")},
		"there is no APK":          {t.TempDir()},
	} {
		if _, err := apk.OpenBuild(paths); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", paths, err, want)
		}
	}
}

// Android's own tools make and sign these APKs, and then say what they are.
func TestTheReaderAgreesWithAaptAndApksigner(t *testing.T) {
	for _, tool := range []string{"aapt", "apksigner"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("%s is not installed", tool)
		}
	}
	dir := t.TempDir()
	run := func(line string) string {
		words := strings.Fields(line)
		cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", line, err, out)
		}
		return string(out)
	}
	for name, attributes := range map[string]string{"base.apk": "", "split.apk": `split="config.xxhdpi"`} {
		manifest := `<manifest package="org.example.bank_2" ` + attributes + `><application/></manifest>`
		writeIn(t, dir, "AndroidManifest.xml", []byte(manifest))
		run("aapt package -M AndroidManifest.xml -F " + name)
	}
	writeKey(t, dir)
	run("apksigner sign --min-sdk-version 24 --key key.pk8 --cert cert.der base.apk")

	b, err := apk.OpenBuild([]string{dir})
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	for _, part := range b.Parts {
		theirs := run("aapt dump xmltree " + filepath.Base(part.Path) + " AndroidManifest.xml")
		sameSplit := strings.Contains(theirs, `split="`+part.Split+`"`) == (part.Split != "")
		if !strings.Contains(theirs, `package="`+part.Package+`"`) || !sameSplit {
			t.Errorf("read %+v, and aapt says\n%s", part.Identity, theirs)
		}
	}
	theirs := run("apksigner verify --min-sdk-version 24 --print-certs base.apk")
	for _, sdk := range []int{24, 28, 35} {
		sums, err := apk.Signers(b.Parts[0].Content, sdk)
		if err != nil || len(sums) != 1 || !strings.Contains(theirs, "certificate SHA-256 digest: "+sums[0]) {
			t.Errorf("API level %d: read %q, %v, and apksigner says\n%s", sdk, sums, err, theirs)
		}
	}
}

// writeKey puts a new signing key and its certificate into dir.
func writeKey(t *testing.T, dir string) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	private, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		t.Fatal(err)
	}
	template := &x509.Certificate{}
	template.Subject.CommonName = "test"
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		t.Fatal(err)
	}
	writeIn(t, dir, "key.pk8", private)
	writeIn(t, dir, "cert.der", certificate)
}
