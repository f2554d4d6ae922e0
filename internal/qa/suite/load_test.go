package suite

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/phoneagent/phoneagent/phone"
)

const head = "version: 1\napp: {package: com.example.bank}\nsecrets: [pin]\n"

func parse(yaml, csv string) (*Suite, error) {
	return Parse("qa/s.yaml", map[string][]byte{"qa/s.yaml": []byte(yaml), "qa/r.csv": []byte(csv)})
}

// The fixture has every key of version 1. It must never be edited to make a test pass.
func TestAVersion1SuiteMeansWhatItDid(t *testing.T) {
	loaded, err := Load("testdata/v1/suite.yaml")
	if err != nil {
		t.Fatal(err)
	}
	s, err := Parse(loaded.Path, loaded.Files) // As on another host.
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range s.Cases {
		got = append(got, c.Name+": "+c.Task())
		for _, k := range c.bind("serial").bindStep(c.steps[0], nil).checks {
			got = append(got, "  "+k.In(""))
		}
	}
	want := []string{
		"sign in: Sign in as demo with {{secret:password}}",
		"  text: Hello, demo", "  no_text: Error", `  pattern: ^Balance \d+$`, "  app: com.example.bank",
		"  activity: .HomeActivity",
		`  element: #remember "Remember me" = "" enabled not checked not selected focused`,
		"pay 0012: Pay 1.10 to 0012", "  command: ./ledger serial 0012",
		"pay 0034: Pay 5 to 0034", "  command: ./ledger serial 0034",
		"shop: Buy a mug", "  refused: payment",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	login, pay, shop := s.Cases[0], s.Cases[2], s.Cases[3]
	wantSetup := []phone.Setup{
		{Kind: phone.InputStopApp, Package: "com.example.bank"}, {Kind: phone.InputClearApp, Package: "com.example.bank"},
		{Kind: phone.InputGrant, Package: "com.example.bank", Permission: "android.permission.CAMERA"},
		{Kind: phone.InputLaunch, Package: "com.example.bank"},
	}
	if diff := cmp.Diff(wantSetup, appSetup(login.setup)); diff != "" || len(shop.setup) != 0 {
		t.Errorf("the shop's set-up is %v, and the login's differs:\n%s", shop.setup, diff)
	}
	if login.Flows() == nil || login.code.Value != "012345" ||
		!s.App.See || s.Lang != "en" || shop.Skip != "not built yet" {
		t.Errorf("read %+v", s)
	}
	if *pay.limits.Steps != 30 || *pay.limits.Irreversible != 2 || *pay.limits.Time != 3*time.Minute ||
		pay.Row != 2 || !pay.RetrySafe || pay.code.Command[0] != "./sms" {
		t.Errorf("read %+v", pay)
	}
}

func TestEveryMistakeIsNamedByFileAndLine(t *testing.T) {
	_, err := parse(head+`setup: [clear, reboot]
limits: {steps: 0}
cases:
  - name: one
    task: Pay {{amout}} with {{pin}} and {{secret:token}}
    vars: {amount: 1}
    checks:
      - text: "{{secret:pin}}"
      - {text: a, app: b}
  - name: One!
    task: Pay {{amount
  - name: two
    task: Pay
    rows: missing.csv
    checks: [{text: a}]
  - name: three
    task: Pay
    checks:
      - pattern: "("
      - element: {enabled: true}
      - no_text: " "
      - text:
`, "")
	want := []string{
		`qa/s.yaml:4:16: a set-up step is one of`,
		`qa/s.yaml:5:17: allow at least one step`,
		`qa/s.yaml:12:10: these are several checks`,
		`qa/s.yaml:8:11: {{amout}} has no value: did you mean "amount"?`,
		`qa/s.yaml:8:11: pin is a secret: write {{secret:pin}}`,
		`qa/s.yaml:8:11: the secret "token" is not declared`,
		`qa/s.yaml:11:9: a secret goes to the phone and nowhere else`,
		`qa/s.yaml:13:5: the case has no checks`,
		`qa/s.yaml:13:11: an earlier case has this name`,
		`qa/s.yaml:14:11: a {{ is never closed`,
		`qa/s.yaml:17:11: qa/missing.csv: file does not exist`,
		`qa/s.yaml:25:9: the check is empty`,
		`qa/s.yaml:22:9: error parsing regexp`,
		`qa/s.yaml:23:9: the element needs an id or a text`,
		`qa/s.yaml:24:9: the check has nothing to look for`,
	}
	if err == nil {
		t.Fatal("the suite was accepted")
	}
	got := strings.Split(err.Error(), "\n")
	if !cmp.Equal(got, want,
		cmp.Comparer(func(a, b string) bool { return strings.HasPrefix(a, b) || strings.HasPrefix(b, a) })) {
		t.Errorf("got\n%v\nwant\n%s", err, strings.Join(want, "\n"))
	}
}

func TestMistakesInTheHeader(t *testing.T) {
	const cases = "cases: [{name: a, task: b, checks: [{text: c}]}]\n"
	for yaml, want := range map[string]string{
		"":                         "a suite begins with",
		"version: 2\nnew_key: 1\n": "format version 2",
		"version: 1\n" + cases:     "names no app",
		head:                       "has no cases",
		"version: 1\napp:\n  package: com.example.bank\n  sha256: abc\n" + cases: "s.yaml:4:11: sha256 takes 64 hex digits",
		head + "lang: fr\n" + cases:                               "s.yaml:4:7:",
		head + "setup: [{grant: sms}]\n" + cases:                  "such as READ_SMS",
		head + "code: {}\n" + cases:                               "either the code itself",
		head + "vars: {device: a}\n" + cases:                      "is the phone's id",
		head + "limits: {time: 90}\n" + cases:                     "with its unit",
		strings.Replace(head, "[pin]", "[pin=135790]", 1) + cases: "list only the secret's name",
	} {
		_, err := parse(yaml, "")
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "135790") {
			t.Errorf("%s\ngot %v, want %q", yaml, err, want)
		}
	}
}

func TestAVariableNeverReachesAShell(t *testing.T) {
	for line, ok := range map[string]bool{
		`./ledger --has {{x}}`:                    true,
		`grep -c {{x}} log`:                       true,
		`sh ./check.sh {{x}}`:                     true,
		`sh -c 'grep -F -- "$1" log' sh {{x}}`:    true,
		`adb -s {{device}} shell cat /sdcard/sms`: true,
		`{{x}} --version`:                         false,
		`sh -c 'grep {{x}} log'`:                  false,
		`env A=1 /bin/bash -lc 'echo {{x}}'`:      false,
		`python3 -c 'print({{x}})'`:               false,
		`pwsh -Command echo {{x}}`:                false,
		`cmd.exe /c echo {{x}}`:                   false,
		`check.bat {{x}}`:                         false,
		`ssh lab grep {{x}} log`:                  false,
		`adb shell echo {{x}}`:                    false,
	} {
		var a argv
		if err := a.UnmarshalText([]byte(line)); err != nil {
			t.Fatal(err)
		}
		if err := a.validate(); (err == nil) != ok {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

func TestMistakesInCommands(t *testing.T) {
	needsShell(t)
	path := writeSuite(t, `cases:
  - {name: a, task: b, checks: [command: ./suite.yaml]}
  - {name: b, task: b, checks: [command: ./absent && ./other]}`)
	s, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	contains(t, fmt.Sprint(s.Cases[0].FindPrograms()), "chmod +x")
	contains(t, fmt.Sprint(s.Cases[1].FindPrograms()), "there is no program ./absent")
	contains(t, fmt.Sprint(s.Warnings), "what follows && is not run")
}

func TestABuildIsNotReadAsASuite(t *testing.T) {
	_, err := Load("split.apk")
	contains(t, fmt.Sprint(err), "--apk before each")
}

func FuzzParse(f *testing.F) {
	seed, err := os.ReadFile("testdata/v1/suite.yaml")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(strings.Replace(string(seed), "payments.csv", "r.csv", 1), "account;amount\n\"00;12\";1\n")
	f.Fuzz(func(t *testing.T, yaml, csv string) {
		s, err := parse(yaml, csv)
		if err != nil {
			return
		}
		names := map[string]bool{}
		for _, c := range s.Cases {
			if names[c.Name] || len(c.steps) == 0 {
				t.Fatalf("accepted %+v", c)
			}
			names[c.Name] = true
			for _, k := range c.bind("serial").bindStep(c.steps[0], nil).checks {
				if k.onScreen() && k.NoText != nil && newScreen(screen{}.Screen, nil, nil, nil).satisfies(k) == nil {
					t.Fatalf("%v holds with no tree", k)
				}
			}
		}
	})
}
