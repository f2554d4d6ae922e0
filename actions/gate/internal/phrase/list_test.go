package phrase

import "testing"

func list(t *testing.T, phrases string) List {
	t.Helper()
	var l List
	if err := l.UnmarshalText([]byte(phrases)); err != nil {
		t.Fatal(err)
	}
	return l
}

func TestListMasksWhatItMatches(t *testing.T) {
	for _, tt := range []struct{ phrases, text, want string }{
		{"pay", "Payload, then pay!", "payload then _"},
		{"(pay|buy) (it|) now", "Buy now, pay it now", "_  _"},
		{"zahl*", "Jetzt zahlen, nicht bezahlen", "jetzt _ nicht bezahlen"},
		{"*zahlen", "Jetzt bezahlen", "jetzt _"},
		{"add .. to group", "Add Ann Lee to group?", "_"},
		{"add .. to group", "Address to group", "address to group"},
		{"don't ..", "No, don’t delete it", "no _"},
		{"^ok$", "OK then", "ok then"},
		{"удал*", "Удалить чат", "_ чат"},
		{"*결제*", "간편결제하기", "_"},
		{"*حذف", "تأكيد الحَذْف", "تاکید _"},
		{"ซื้อ", "สั่งซื้อเลย", "สั่ง _ เลย"},
		{"从..删除", "從相簿刪除照片", "_ 照片"},
	} {
		want := Fold(tt.want)
		if got := Tidy(list(t, tt.phrases).Mask(Words(Fold(tt.text)))); got != want {
			t.Errorf("%q in %q: got %q, want %q", tt.phrases, tt.text, got, want)
		}
	}
}

func TestBadLists(t *testing.T) {
	for _, phrases := range []string{"(pay|buy", ".. now", "pay, (a|)"} {
		if err := new(List).UnmarshalText([]byte(phrases)); err == nil {
			t.Errorf("%q is accepted", phrases)
		}
	}
}
