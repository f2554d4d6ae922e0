package suite

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/phoneagent/phoneagent/internal/apk/apktest"
	"github.com/phoneagent/phoneagent/internal/dev/testenv"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

// suiteWithBuild returns a suite that pins the bank, and whose build is these APKs.
func suiteWithBuild(t *testing.T, parts ...apktest.App) string {
	dir := t.TempDir()
	files := map[string][]byte{"suite.yaml": fmt.Appendf(nil, `version: 1
app: {package: %s, sha256: %s, apk: .}
setup: [launch]
limits: {irreversible: 0}
cases: [{name: a, steps: [checks: [app: %[1]s]]}, {name: b, steps: [checks: [app: %[1]s]]}]`,
		phonetest.BankPackage, phonetest.BankSHA256())}
	for i, part := range parts {
		files[fmt.Sprint(i, ".apk")] = apktest.Build(part)
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(dir, "suite.yaml")
}

func bankPart(split string) apktest.App {
	certificate := []byte("the simulated certificate of " + phonetest.BankPackage)
	return apktest.App{Package: phonetest.BankPackage, Split: split, Label: "New", Certificate: certificate}
}

func TestABuildIsInstalledOnceAndARefusalNamesTheCure(t *testing.T) {
	testenv.OnFakeClock(func(t *testing.T) {
		path := suiteWithBuild(t, bankPart("config.en"), bankPart(""))
		l := newLab(t, plain, phonetest.Options{Bank: phonetest.Bank{LookAlike: true}})
		var mu sync.Mutex
		var heard strings.Builder
		l.OnInstall = func(id, news string) {
			mu.Lock()
			defer mu.Unlock()
			fmt.Fprintln(&heard, id, news)
		}
		for range 2 {
			report := l.run(t, path)
			expect(t, report, "passed", "passed")
			contains(t, fmt.Sprint(report.Lost), "UPDATE_INCOMPATIBLE", "adb uninstall "+phonetest.BankPackage)
		}
		contains(t, heard.String(), "A installing "+phonetest.BankPackage+": 100%", "A The phone has this build")
		if n := strings.Count(strings.Join(l.phones["A"].Commands(), "\n"), "install-commit"); n != 1 {
			t.Errorf("two runs of two cases installed it %d times", n)
		}
	})(t)
}

func TestABuildMustBeOfTheSuitesApp(t *testing.T) {
	for want, part := range map[string]apktest.App{
		`correct "app.package"`:  {Package: "com.example.other"},
		`correct "app.sha256"`:   {Package: phonetest.BankPackage, Certificate: []byte("another")},
		"sign it with apksigner": {Package: phonetest.BankPackage},
		"":                       bankPart(""),
	} {
		s, err := Load(suiteWithBuild(t, part))
		if err != nil {
			t.Fatal(err)
		}
		err = s.CheckBuild()
		if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%+v: got %v, want %q", part, err, want)
		}
	}
}
