package output

import (
	"os"
	"path/filepath"
	"testing"
)

func TestWrite(t *testing.T) {
	const table = `{"offers":[{"shop":"=A1|<b>","price":{"sum":-2.50}},{"shop":"007","note":"a,\"b\""}]}`
	for _, tt := range []struct{ name, data, want string }{
		{"a.CSV", table, "\ufeffshop,price.sum,note\n'=A1|<b>,-2.50,\n'007,,\"a,\"\"b\"\"\"\n"},
		{"a.md", table, "| shop | price.sum | note |\n| --- | --- | --- |\n" +
			"| =A1\\|\\<b> | -2.50 |  |\n| 007 |  | a,\"b\" |\n"},
		{"a.txt", table, "shop: =A1|<b>\nprice.sum: -2.50\n\nshop: 007\nnote: a,\"b\"\n"},
		{"a.json", `{"z":1.10,"a":[]}`, "{\n  \"z\": 1.10,\n  \"a\": []\n}\n"},
		{"a.csv", `["\t@x","+8613800000000",6222020000000000001]`,
			"\ufeffanswer\n' @x\n'+8613800000000\n'6222020000000000001\n"},
		{"a.md", `"It is\n3."`, "It is\n3.\n"},
	} {
		path := filepath.Join(t.TempDir(), tt.name)
		err := File(path).Write([]byte(tt.data))
		if got, _ := os.ReadFile(path); err != nil || string(got) != tt.want {
			t.Errorf("%s as %s: got %q, %v; want %q", tt.data, tt.name, got, err, tt.want)
		}
	}
}
