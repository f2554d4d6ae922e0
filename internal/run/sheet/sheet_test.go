package sheet

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

// load returns the values of a file's rows, or else its error.
func load(t *testing.T, content, encoding string) string {
	path := filepath.Join(t.TempDir(), "r")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	rows, err := Load(path, encoding, Columns{Names: []string{"name", "value"}})
	if err != nil {
		return err.Error()
	}
	var values []string
	for _, r := range rows {
		values = append(values, fmt.Sprint(r.Line, r.Values))
	}
	return strings.Join(values, " ")
}

// The suite's tests have the forms of CSV that both readers share.
func TestLoadCSV(t *testing.T) {
	const header, gbk = "name,value\n", "name,value\n\xd5\xc5\xc8\xfd,1\n"
	for _, tt := range []struct{ content, encoding, want string }{
		{"name;value\rAnn;12,50\r", "", "2 [Ann 12,50]"},
		{gbk, "gbk", "2 [张三 1]"},
		{gbk, "", "r:2: this is not UTF-8 text"},
		{gbk, "", "--encoding gbk"},
		{gbk, "ansi", `--encoding "ansi" is unknown`},
		{header + "Ann,#N/A\n", "", "r:2: value is #N/A"},
		{header + "Ann,{{secret:PIN}}\n", "", "r:2: value holds {{"},
		{header + strings.Repeat("Ann,\n", 12), "", "and 2 more"},
		{"| name | value |\n|---|---|\n| Ann | 1 |\n", "", "r:2: name is ---"},
		{"id," + header + "1,Ann,1\n,Total,1\n", "", "r:3: name is Total"},
		{compoundMagic + "old", "", "save it as xlsx"},
	} {
		if got := load(t, tt.content, tt.encoding); !strings.Contains(got, tt.want) {
			t.Errorf("%q: got %q, want %q", tt.content, got, tt.want)
		}
	}
}

func TestANoteUnderTheTableIsNoRow(t *testing.T) {
	for rest, refused := range map[string]bool{"From the bank\n": true, ",\nFrom the bank,\n": true, "Bob,\n": false} {
		rows, _ := ReadCSV("r", "name,note\nAnn,x\n"+rest, Columns{Names: []string{"name"}})
		if err := rows[1].doubt([]string{"name"}, true); (err != nil) != refused {
			t.Errorf("%q: got %v", rest, err)
		}
	}
}

func TestLoadWorkbook(t *testing.T) {
	const list = "List"
	styled := func(value float64, style excelize.Style) func(*excelize.File) error {
		return func(f *excelize.File) error {
			id, _ := f.NewStyle(&style)
			_ = f.SetCellStyle(list, "C4", "C4", id)
			return f.SetCellValue(list, "C4", value)
		}
	}
	march1 := time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC).Sub(time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)).Hours() / 24
	for want, edit := range map[string]func(*excelize.File) error{
		"4 [张三 13800138000]":         styled(13800138000, excelize.Style{}),
		"4 [张三 0.3]":                 styled(0.30000000000000004, excelize.Style{}),
		"4 [张三 0012]":                styled(12, excelize.Style{CustomNumFmt: new("0000")}),
		"4 [张三 2026-03-01]":          styled(march1, excelize.Style{NumFmt: 14}),
		"rounded":                    styled(6222020000000000001, excelize.Style{}),
		"a spreadsheet has rounded":  styled(6222020000000000001, excelize.Style{NumFmt: 1}),
		"4 [张三 6222020000000000001]": func(f *excelize.File) error { return f.SetCellStr(list, "C4", "6222020000000000001") },
		"r:4: the row is hidden":     func(f *excelize.File) error { return f.SetRowVisible(list, 4, false) },
		"both have the columns": func(f *excelize.File) error {
			return f.SetSheetRow("Sheet1", "A1", &[]string{"name", "value"})
		},
	} {
		f := excelize.NewFile()
		_, _ = f.NewSheet(list)
		_ = f.SetCellStr(list, "A1", "Payees for March")
		_ = f.SetSheetRow(list, "B3", &[]string{"Name", "Value"})
		_ = f.SetSheetRow(list, "B4", &[]string{"张三", "1"})
		if err := edit(f); err != nil {
			t.Fatal(err)
		}
		content, err := f.WriteToBuffer()
		if err != nil {
			t.Fatal(err)
		}
		if got := load(t, content.String(), ""); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
