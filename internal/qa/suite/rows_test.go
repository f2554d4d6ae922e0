package suite

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/phoneagent/phoneagent/internal/qa/flow"
)

func rowsOf(csv string) ([]flow.Vars, error) {
	rows, errs := readRows("r.csv", []byte(csv), []string{"account", "payee_name"}, nil)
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
		"plain":              plain,
		"BOM and CRLF":       "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"GBK":                encode(simplifiedchinese.GBK),
		"UTF-16":             encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"semicolons":         "sep=;\naccount;payee_name\n0012;张三\n0034;Lee, Ann",
		"tabs":               "account\tpayee_name\n0012\t张三\n0034\tLee, Ann\n",
		"title and gaps":     "Payees for \"March\",,\n\n,Payee Name , ACCOUNT,note,\n,张三, 0012,,\n,,,\n,\"Lee, Ann\",0034\n\n",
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
		header + "1,Ann\n2,M\xfcller\n":  "r.csv:3: this is neither UTF-8 nor GBK",
		strings.Repeat(header, 1<<20/10): "over the limit of 1 MiB",
	} {
		if _, err := rowsOf(csv); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", csv, err, want)
		}
	}
}
