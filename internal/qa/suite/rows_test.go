package suite

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/phoneagent/phoneagent/internal/qa/flow"
)

func rowsOf(csv string) ([]flow.Vars, error) {
	l := loader{suite: &Suite{}}
	text, err := l.decodeCSV("r.csv", []byte(csv))
	if err != nil {
		return nil, err
	}
	rows, errs := readRows("r.csv", text, []string{"account", "payee_name"}, nil)
	var vars []flow.Vars
	for _, r := range rows {
		vars = append(vars, r.vars)
	}
	return vars, errors.Join(errs...)
}

func TestRowsReadAsPeopleSaveThem(t *testing.T) {
	const plain = "account,payee_name\n0012,张三\n0034,\"Lee, Ann\"\n"
	encode := func(e encoding.Encoding) string {
		text, err := e.NewEncoder().String(plain)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	want := []flow.Vars{{"account": "0012", "payee_name": "张三"}, {"account": "0034", "payee_name": "Lee, Ann"}}
	for name, csv := range map[string]string{
		"plain":        plain,
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"GBK":          encode(simplifiedchinese.GBK),
		"UTF-16":       encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"semicolons":   "sep=;\naccount;payee_name\n0012;张三\n0034;Lee, Ann",
		"tabs":         "account\tpayee_name\n0012\t张三\n0034\tLee, Ann\n",
		"title and gaps": "Payees for \"March\",,\n\n,Payee Name , ACCOUNT,note,\n,张三, 0012,,\n,,,\n" +
			",\"Lee, Ann\",0034\n\n",
		"zeros kept by hand": "account,payee_name\n'0012,张三\n\"=\"\"0034\"\"\",\"Lee, Ann\"\n",
	} {
		got, err := rowsOf(csv)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestRowsThatCannotBeTrustedAreRefused(t *testing.T) {
	const header = "account,payee_name\n"
	for csv, want := range map[string]string{
		"":                               `r.csv:1: no column is named "account"`,
		header:                           "r.csv:1: there is no row",
		"acount,payee_name\n1,a\n":       `r.csv:1: no column is named "account"`,
		"account,payee_name,Account\n":   `r.csv:1: two columns are named "account"`,
		header + "1,a\n2,Lee, Ann\n":     "r.csv:3: the row has 3 cells",
		header + "1,a\n\n2\n":            "r.csv:4: payee_name is empty",
		header + "1,a\nTotal,1\n":        `r.csv:3: the row begins with "Total"`,
		header + "6.22202E+18,a\n":       "r.csv:2: account is 6.22202E+18, which a spreadsheet has rounded",
		header + "1,\"Ann\n2,Bob\n":      "r.csv:2: extraneous or missing",
		header + "1,Ann\n2,M\xfcller\n":  "r.csv:3: this is not UTF-8 text",
		strings.Repeat(header, 1<<20/10): "over the limit of 1 MiB",
	} {
		if _, err := rowsOf(csv); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", csv, err, want)
		}
	}
}

func TestTheEncodingIsNamedOrElseGuessedWithAWarning(t *testing.T) {
	const western, chinese = "who\nConcei\xe7\xe3o\n", "who\n\xd5\xc5\xc8\xfd\n"
	for _, tt := range []struct {
		key, csv, want string
		warns          bool
	}{
		{"windows-1252", western, "Conceição", false},
		{"CP1252", "\ufeffwho\nConceição\n", "Conceição", false},
		{"gbk", chinese, "张三", false},
		{"", chinese, "张三", true},
		{"", western, "Concei玢o", true},
		{"", "who\n张三\n", "张三", false},
		{"", "\xff\xfew\x00h\x00o\x00\n\x00\xd8\x9a\n\x00", "高", false},
		{"utf-8", chinese, "r.csv:2: this is not utf-8 text", false},
		{"ansi", western, `"ansi" is unknown`, false},
	} {
		s, err := Parse("s.yaml", map[string][]byte{"r.csv": []byte(tt.csv), "s.yaml": []byte(`version: 1
app: {package: com.example.bank}
cases: [{name: a, task: "{{who}}", rows: r.csv, checks: [{text: b}]}]
encoding: ` + tt.key)})
		if err != nil {
			contains(t, err.Error(), tt.want)
			continue
		}
		warned := strings.Contains(fmt.Sprint(s.Warnings), `"encoding: `)
		if got := s.Cases[0].Task(); got != tt.want || warned != tt.warns {
			t.Errorf("%q as %q: got %q with the warnings %q, want %q", tt.csv, tt.key, got, s.Warnings, tt.want)
		}
	}
}
