package apps

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

func installed(specs ...string) []App {
	var list []App
	for _, s := range specs {
		pkg, name, _ := strings.Cut(s, "=")
		list = append(list, App{Package: pkg, Name: name})
	}
	return list
}

func TestResolve(t *testing.T) {
	catalog := NewCatalog([]App{{Package: "com.corp.mail", Name: "Email", Aliases: []string{"公司邮箱"}}})
	phone := installed("com.tencent.mm", "com.android.settings=设置", "com.sec.android.app.clockpackage=Clock",
		"com.google.android.deskclock=Clock", "com.corp.mail", "com.android.email=Email", "org.example.notes=My Notes",
		"com.disney.plus=Disney+", "com.a.bank=Bank", "com.b.bank=bank",
		"com.eg.android.AlipayGphone", "com.evil=支付宝", "org.dots=...")
	for _, tt := range []struct{ name, want, wantErr string }{
		{name: "微信", want: "com.tencent.mm"},
		{name: "  we chat ", want: "com.tencent.mm"},
		{name: "ＷｅＣｈａｔ", want: "com.tencent.mm"},
		{name: "com.tencent.mm", want: "com.tencent.mm"},
		{name: "com.eg.android.alipaygphone", want: "com.eg.android.AlipayGphone"},
		{name: "Android-System-Settings", want: "com.android.settings"},
		{name: "clock", want: "com.google.android.deskclock"},
		{name: "email", want: "com.corp.mail"},
		{name: "公司邮箱", want: "com.corp.mail"},
		{name: "my-notes", want: "org.example.notes"},
		{name: "...", want: "org.dots"},
		{name: "!!!", wantErr: "no installed app"},
		{name: "Disney", wantErr: `"Disney+" (com.disney.plus)`},
		{name: "Bank", wantErr: "com.a.bank, com.b.bank"},
		{name: "支付宝", wantErr: "com.eg.android.AlipayGphone, com.evil"},
		{name: "Wechta", wantErr: `"WeChat" (com.tencent.mm)`},
		{name: "淘宝", wantErr: "not installed"},
		{name: "com.taobao.taobao", wantErr: "not installed"},
		{name: " ", wantErr: "no app was named"},
	} {
		got, err := catalog.Resolve(tt.name, phone)
		if got.Package != tt.want || (err == nil) != (tt.wantErr == "") || !strings.Contains(fmt.Sprint(err), tt.wantErr) {
			t.Errorf("Resolve(%q) = %q, %v; want %q, error with %q", tt.name, got.Package, err, tt.want, tt.wantErr)
		}
	}
}

func TestName(t *testing.T) {
	catalog := NewCatalog([]App{
		{Package: "com.whatsapp", Name: "Family"},
		{Package: "com.tencent.mm", Aliases: []string{"wx"}},
	})
	for _, tt := range [][3]string{
		{"com.tencent.mm", "cn", "微信"}, {"com.tencent.mm", "en", "WeChat"}, {"com.android.chrome", "en", "Chrome"},
		{"com.android.contacts", "en", "Contacts"}, {"com.whatsapp", "cn", "Family"}, {"org.unknown", "en", ""},
	} {
		if got := catalog.Name(tt[0], tt[1]); got != tt[2] {
			t.Errorf("Name(%q, %q) = %q, want %q", tt[0], tt[1], got, tt[2])
		}
	}
}

func TestBuiltInCatalog(t *testing.T) {
	catalog := NewCatalog(nil)
	rows := len(regexp.MustCompile(`(?m)^[^#\n]`).FindAllString(builtIn, -1))
	if n := len(catalog.entries); n != rows || n < 150 {
		t.Errorf("%d apps were read from %d rows; want all, and 150 or more", n, rows)
	}
	validPackage := regexp.MustCompile(`^[A-Za-z]\w*(\.\w+)+$`)
	owners := map[string]string{}
	for _, e := range catalog.entries {
		if e.english == "" || e.chinese == "" {
			t.Errorf("%v lacks a name", e.packages)
		}
		for _, key := range e.keys {
			if other, taken := owners[key]; taken && other != e.english {
				t.Errorf("%q names both %s and %s", key, other, e.english)
			}
			owners[key] = e.english
		}
		for _, pkg := range e.packages {
			if !validPackage.MatchString(pkg) {
				t.Errorf("%q is not a package", pkg)
			}
		}
	}
	for _, app := range catalog.All() {
		for _, name := range app.names() {
			if got, err := catalog.Resolve(name, installed(app.Package)); got.Package != app.Package {
				t.Errorf("Resolve(%q) = %q, %v; want %s", name, got.Package, err, app.Package)
			}
		}
	}
}

func FuzzResolve(f *testing.F) {
	f.Add("微信", "WeChat")
	f.Add("\xff", "")
	catalog := NewCatalog(nil)
	f.Fuzz(func(t *testing.T, name, label string) {
		got, err := catalog.Resolve(name, []App{{Package: "org.example", Name: label}})
		if err == nil && got.Package != "org.example" {
			t.Errorf("Resolve(%q) = %q, which is not installed", name, got.Package)
		}
	})
}

func ExampleCatalog_Resolve() {
	phone := []App{{Package: "com.tencent.mm"}, {Package: "com.android.settings"}}
	catalog := NewCatalog(nil)
	app, _ := catalog.Resolve("微信", phone)
	fmt.Println(app.Package)
	_, err := catalog.Resolve("Setings", phone)
	fmt.Println(err)
	// Output:
	// com.tencent.mm
	// no installed app is called "Setings"; installed apps with a near name: "Settings" (com.android.settings)
}
