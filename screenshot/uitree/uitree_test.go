package uitree

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

const dump = `WARNING: linker
<?xml version='1.0' encoding='UTF-8' standalone='yes' ?><hierarchy rotation="0">
<node class="android.widget.FrameLayout" bounds="[0,0][1000,2000]">
  <node text="Tom &amp; Jerry&#10;&#55357; a > b ` + "\x01\xff" + `" bounds="[0,0][1000,200]"/>
  <node clickable="true" bounds="[0,200][1000,400]">
    <node text="Wi-Fi" bounds="[0,200][500,300]"/><node text='Connected' bounds="[0,300][500,400]"/>
    <node checkable="true" checked="true" bounds="[800,200][1000,400]"/>
  </node>
  <node class="android.widget.EditText" hint="Name" text="Ann" focused="true" bounds="[0,400][1000,600]"/>
  <node class="android.widget.EditText" text="hunter2" password="true" bounds="[0,600][1000,800]"/>
  <node resource-id="a.b:id/go" clickable="true" enabled="false" bounds="[0,800][1000,1000]"/>
  <node text="Out of sight" bounds="[0,2100][1000,2000]"/>
</node></hierarchy>UI hierchary dumped to: /dev/tty`

func mustParse(t *testing.T, text string) *Tree {
	t.Helper()
	tree, err := Parse(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func TestDescribe(t *testing.T) {
	const want = `1. text "Tom & Jerry � a > b \x01�" [500,50]
2. button "Wi-Fi Connected" [500,150]
3. switch [900,150] on
4. field "Name" = "Ann" [500,250] focused
5. password [500,350]
6. button #go [500,450] disabled`
	if got := Describe(mustParse(t, dump).Elements(), image.Pt(1000, 2000)); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestDescribeKeepsHeadAndTail(t *testing.T) {
	elements := slices.Repeat([]Element{{Role: RoleText, Label: strings.Repeat("长", 500)}}, 400)
	got := Describe(elements, image.Pt(1, 1))
	keepsEnds := strings.HasPrefix(got, "1. ") && strings.Contains(got, "\n400. ")
	if utf8.RuneCountInString(got) > 5000 || !keepsEnds || !strings.Contains(got, "elements cut") {
		t.Errorf("got %d characters:\n%s", utf8.RuneCountInString(got), got)
	}
}

func TestParseRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"ERROR: could not get idle state.":                    "no <hierarchy>",
		dump[:len(dump)/2]:                                    "cut short",
		`<hierarchy><node/>`:                                  "cut short",
		`<hierarchy></node></hierarchy>`:                      "cut short",
		"<hierarchy>" + strings.Repeat("<node>", 201):         "200 nodes deep",
		"<hierarchy>" + strings.Repeat("<node/>", maxNodes+1): "500000 nodes",
		strings.Repeat(" ", maxBytes+1):                       "16 MiB",
	} {
		if _, err := Parse(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func TestKeypad(t *testing.T) {
	pad := func(labels ...string) *Tree {
		var keys strings.Builder
		for i, label := range labels {
			fmt.Fprintf(&keys, `<node text=%q bounds="[%d,100][%d,110]"/>`, label, 10*i, 10*i+10)
		}
		return mustParse(t, `<hierarchy><node><node>`+keys.String()+
			`</node><node text="1" clickable="true" bounds="[0,0][9,9]"/></node></hierarchy>`)
	}
	shuffled := pad("7", "1", "2 ABC", "数字3", "9", "0", "4", "8", "5", "6", "Delete")
	want := []image.Point{{15, 105}, {25, 105}, {35, 105}, {15, 105}}
	if got, ok := shuffled.Keypad("1231"); !ok || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, ok)
	}
	if _, ok := shuffled.Keypad("12a"); ok {
		t.Error("a letter was found on a pad of digits")
	}
	if _, ok := pad("1", "2", "3").Keypad("1"); ok {
		t.Error("three numbers were taken for a pad")
	}
	if _, ok := (*Tree)(nil).Keypad(""); ok {
		t.Error("no tree has a pad")
	}
}

func FuzzParse(f *testing.F) {
	f.Add(dump)
	f.Fuzz(func(t *testing.T, text string) {
		if tree, err := Parse(strings.NewReader(text)); err == nil {
			tree.Keypad("1")
			got := Describe(tree.Elements(), image.Pt(100, 100))
			if !utf8.ValidString(got) || utf8.RuneCountInString(got) > 5000 {
				t.Errorf("described as %q", got)
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	data, err := os.ReadFile("../../../shared/screens/xml/com.amazon.mShop.android.shopping-03.xml")
	if err != nil {
		b.Skip(err)
	}
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Parse(bytes.NewReader(data)); err != nil {
			b.Fatal(err)
		}
	}
}
