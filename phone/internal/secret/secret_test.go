package secret_test

import (
	"cmp"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/phone/internal/secret"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

type secrets = map[string]string

func TestASecretIsMaskedInEveryForm(t *testing.T) {
	for _, tt := range []struct {
		secrets secrets
		text    string
		want    string // It is empty if the text stays.
	}{
		{secrets{"A": "4111111111111111"}, "4111 1111-1111 1111", "{{secret:A}}"},
		{secrets{"A": "4111 1111"}, "card 41111111", "card {{secret:A}}"},
		{secrets{"A": "tulip42\r"}, "it is tulip42.", "it is {{secret:A}}."},
		{secrets{"A": " tulip42 "}, `"tulip42"`, `"{{secret:A}}"`},
		{secrets{"A": "Über-tulip42"}, "ÜBER TULIP\n42", "{{secret:A}}"},
		{secrets{"A": "tulip42"}, "ｔｕｌｉｐ４２", "{{secret:A}}"},
		{secrets{"A": `a"b&c d`}, `a\"b&c d or a%22b%26c+d`, "{{secret:A}} or {{secret:A}}"},
		{secrets{"A": "tulip42", "B": "42river"}, "tulip42river", "{{secret:A}}{{secret:B}}"},
		{secrets{"A": "ababab"}, "abababab", "{{secret:A}}{{secret:A}}"},
		{secrets{"A": "芝麻开门"}, "口令芝麻开门了", "口令{{secret:A}}了"},
		{secrets{"A": "737"}, "cvv737.", "cvv{{secret:A}}."},
		{secrets{"A": "secret"}, "{{secret:A}} secret", "{{secret:A}} {{secret:A}}"},
		{secrets{"A": "123456"}, "Account 0012345678", ""},
		{secrets{"A": "1000"}, "¥1000 or 1000.50", ""},
		{secrets{"A": "tin"}, "Settings", ""},
	} {
		got := secret.NewVault(tt.secrets).Mask(tt.text, secret.ForModel)
		if want := cmp.Or(tt.want, tt.text); got != want {
			t.Errorf("%q with %q became %q, want %q", tt.text, tt.secrets, got, want)
		}
	}
}

func TestALineEndingIsNotTypedAndASpaceIs(t *testing.T) {
	got, _, err := secret.NewVault(secrets{"A": "tulip \r\n"}).Reveal("{{secret:A}}")
	if got != "tulip " || err != nil {
		t.Errorf("Reveal = %q, %v", got, err)
	}
}

func TestASecretIsMaskedHoweverTheStreamIsCut(t *testing.T) {
	const (
		text = "I see Tulip 42 river, 芝麻 开门 and 4111 1111 1111 1111; the SMS code is 889922. 验证码是735104。"
		want = "I see {{secret:A}}, {{secret:B}} and {{secret:C}}; the SMS code is [hidden]. 验证码是[hidden]。"
	)
	for seed := range uint64(48) {
		var got string
		v := secret.NewVault(secrets{"A": "tulip 42 river", "B": "芝麻 开门", "C": "4111111111111111"})
		stream, rng := v.Stream(func(piece string) { got += piece }), rand.New(rand.NewPCG(seed, 0))
		for rest := text; rest != ""; {
			n := min(1+rng.IntN(1+int(seed)/4), len(rest))
			stream.Write(rest[:n])
			rest = rest[n:]
		}
		stream.Flush()
		if got != want {
			t.Fatalf("with seed %d it was shown as %q", seed, got)
		}
	}
}

// hidden returns text without its marks «», and with what they enclose masked.
func hidden(marked string) (text, want string) {
	before, rest, found := strings.Cut(marked, "«")
	if !found {
		return marked, marked
	}
	value, after, _ := strings.Cut(rest, "»")
	return before + value + after, before + secret.Hidden + after
}

func TestPasswordsInATask(t *testing.T) {
	for _, marked := range []string{
		"输入密码 «123456» 然后登录",
		"账号 bob，密码是«abcdef»。",
		"密码是“«芝麻开门»”",
		"用«abcdef»作为登录密码",
		"log in with password «hunter2», then pay",
		"log in as bob with password «swordfish»",
		"log in as bob password «swordfish» and pay",
		"user bob, pw «Hunter3x»",
		"Use «Hunter5x» as the password",
		"use «swordfish» for the wifi password.",
		"«4821» is my PIN",
		`the password is "«open sesame»"`,
		"the password for my bank is «tulips»",
		"PIN: «0042»",
		"open pinduoduo2024",
		"open the pwa2024 demo",
		"if the password is wrong, stop",
		"open the password manager",
		"sign in with the password from my notes",
		"enter the password twice",
		"login with password fails",
		"use that as the password",
		"what is my password",
		"use the password {{secret:BANK_PASS1}}",
		"use {{secret:PASS1}} as the password",
		"修改密码，然后给 13800138000 发消息",
		"order 2 coffees to zip code 94107 today",
	} {
		task, want := hidden(marked)
		v := secret.NewVault(nil)
		v.HidePasswordsIn(task)
		if got := v.Mask(task, secret.ForRecord); got != want || len(secret.PasswordsIn(want)) > 0 {
			t.Errorf("%q became %q, want %q", task, got, want)
		}
	}
}

func TestOnlyACodeInAnAnswerIsHidden(t *testing.T) {
	for _, tt := range []struct{ request, key, marked string }{
		{"Enter the SMS code sent to your phone number", "answer", "«889922»"},
		{"请输入验证码", "answer", "«889 922»"},
		{"Please help", "answer", "«889922»"},
		{"Please help", "answer", "«kxqzpw»"},
		{"What does the captcha say?", "answer", "«kxqzpw»"},
		{"Please help", "", "the code is «kxqzpw»"},
		{"Please help", "password", "«open sesame»"},
		{"Enter the code", "answer", "done"},
		{"请输入验证码", "answer", "已完成"},
		{"Who should get it?", "answer", "Alice"},
		{"Please help", "choice", "blue"},
		{"Which account should get the money?", "answer", "0012345922"},
		{"What is the zip code?", "answer", "94107"},
		{"转账金额是多少？", "answer", "2922"},
		{"Enter the verification code", "amount", "2922"},
	} {
		value, want := hidden(tt.marked)
		v := secret.NewVault(nil)
		v.Asked(secret.Request{Message: tt.request})
		v.Answered(map[string]string{tt.key: value}, "", nil)
		if got := v.Mask(value, secret.ForCaller); got != want || v.Mask(value, secret.ForModel) != value {
			t.Errorf("%q, in answer to %q, became %q", value, tt.request, got)
		}
	}
}

func TestOnlyACodeInAnInstructionIsHidden(t *testing.T) {
	for _, marked := range []string{
		"«889922»", "«4821»", "use «889 922»", "the code is «kxqzpw»", "短信里是«889922»",
		"send 100000 to Bob instead", "make it 1500", "cancel",
	} {
		line, want := hidden(marked)
		v := secret.NewVault(nil)
		v.Steered(line, 1)
		if got := v.Mask(line, secret.ForCaller); got != want {
			t.Errorf("%q became %q, want %q", line, got, want)
		}
	}
}

func row(i int) image.Rectangle { return image.Rect(100, 100*i, 500, 100*i+40) }

func TestASecretIsFoundInTextReadFromPixels(t *testing.T) {
	v := secret.NewVault(secrets{"A": "Zq7-plum-4418x", "B": "482913", "C": "password123"})
	for read, want := range map[string]int{
		"Wi-Fi: Zq7-plum-4418x": 1,
		"2q7 p1um 44l8":         1,
		"Zq7-plum-44…":          1,
		"Key Zq7-pl\num-4418x":  2,
		"PIN 4829I3":            1,
		"Account 00482914 77":   0,
		"Password\nplum jam":    0,
	} {
		var lines []uitree.Line
		for i, text := range strings.Split(read, "\n") {
			lines = append(lines, uitree.Line{Text: text, Bounds: row(i)})
		}
		boxes := v.Boxes(uitree.Screen{}, nil, lines)
		if len(boxes) != want || (want > 0 && !row(0).In(boxes[0])) {
			t.Errorf("for %q the boxes are %v, want %d", read, boxes, want)
		}
	}
}

func TestACodeIsFoundWithOneDigitToACell(t *testing.T) {
	tree := &uitree.Tree{}
	for i, digit := range "4821" {
		tree.Roots = append(tree.Roots, &uitree.Node{Text: string(digit), Bounds: image.Rect(10*i, 0, 10*i+10, 10)})
	}
	boxes := secret.NewVault(secrets{"A": "4821"}).Boxes(uitree.Screen{}, tree, nil)
	if !slices.Equal(boxes, []image.Rectangle{image.Rect(0, 0, 40, 10)}) {
		t.Errorf("the boxes are %v", boxes)
	}
}

func TestWithNoTextTheFieldThatWasTypedIntoIsPaintedOver(t *testing.T) {
	v, login := secret.NewVault(secrets{"A": "tulip42"}), uitree.Screen{Focus: "login"}
	v.Typed(login, row(1))
	if boxes := v.Boxes(login, nil, nil); !slices.Equal(boxes, []image.Rectangle{row(1)}) {
		t.Errorf("in its window the boxes are %v", boxes)
	}
	if boxes := v.Boxes(uitree.Screen{Focus: "other"}, nil, nil); boxes != nil {
		t.Errorf("in another window the boxes are %v", boxes)
	}
}

func TestScreensAreNotSearchedForAUsedCodeForEver(t *testing.T) {
	v := secret.NewVault(nil)
	v.Hide("889922")
	searched := 0
	for ; v.MayShow() && searched < 100; searched++ {
		v.Boxes(uitree.Screen{}, nil, nil)
	}
	if searched != 5 {
		t.Errorf("%d screens were searched, want 5", searched)
	}
}
