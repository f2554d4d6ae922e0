package answer

import (
	"strings"
	"testing"
)

func TestExtract(t *testing.T) {
	schema, err := Fields("shop，price：Number,")
	if err != nil {
		t.Fatal(err)
	}
	shape, err := Compile(schema)
	if err != nil {
		t.Fatal(err)
	}
	const rows = `[{"shop":"A","price":12.50}]`
	for words, want := range map[string]string{
		rows: rows,
		"See [1] and [this]:\n```json\n[ {\"shop\": \"A\", \"price\": 12.50} ]\n```": rows,
		`{"shop":"A","price":12.50}`:                      rows,
		`[{"shop":"A","price":null}]`:                     `[{"shop":"A","price":null}]`,
		`[{"shop":"A","price":12.50},{"shop":"B","price"`: "not valid JSON",
		`[{"shop":"A","price":"cheap"}]`:                  "price",
		`[{"shop":"A"}]`:                                  "missing",
		"A is the cheapest.":                              "no JSON",
	} {
		data, err := shape.Extract(words)
		if err != nil && (want[0] == '[' || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %v, want %s", words, err, want)
		} else if err == nil && string(data) != want {
			t.Errorf("%s: got %s, want %s", words, data, want)
		}
	}
}

func TestAnUnsoundRequestIsRefusedBeforeARun(t *testing.T) {
	for _, tt := range []struct{ schema, fields, want string }{
		{"{\n\"type\": \"object\",\n}", "", "line 3"},
		{`{"shop": "A", "price": 3}`, "", "may be an example"},
		{`{"type":"array","items":{"type":"strng"}}`, "", `did you mean "string"`},
		{`{"$schema":"http://json-schema.org/draft-04/schema#","type":"object"}`, "", "draft-07"},
		{`{"$ref":"other.json"}`, "", "cannot be used"},
		{`{"type":"object"}`, "a", "leave one out"},
		{"", "price:numbr", `did you mean "number"`},
		{"", "a, a", "two fields"},
		{"", " , ", "no fields"},
	} {
		if _, err := Requested([]byte(tt.schema), tt.fields); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s%s: got %v, want %q", tt.schema, tt.fields, err, tt.want)
		}
	}
}

func TestWhatCountsAsSeen(t *testing.T) {
	for _, tt := range []struct {
		value, screen string
		want          bool
	}{
		{`12.5`, "¥12.50", true},
		{`12.5`, "¥\n12\n.50", true},
		{`1299`, "￥１,２９９.００", true},
		{`1234.5`, "1.234,50 €", true},
		{`1234.5`, "1\u202f234,50 €", true},
		{`123456`, "₹1,23,456", true},
		{`-25`, "Paid 25.00", true},
		{`"¥12.50"`, "¥ 12 .50", true},
		{`"green  TEA"`, "Green tea, 50 g", true},
		{`"绿茶"`, "特级绿茶礼盒", true},
		{`12.5`, "¥112.50", false},
		{`12`, "¥12.50", false},
		{`12`, "¥ 12 .50", false},
		{`1250`, "¥12.50", false},
		{`299`, "¥1,299.00", false},
		{`6222020000000000001`, "6222020000000000002", false},
		{`"tea"`, "Steam", false},
		{`"12"`, "12.50", false},
	} {
		if got := Trace([]byte(tt.value), []string{tt.screen})[0].Screen == 0; got != tt.want {
			t.Errorf("%s in %q: seen is %v", tt.value, tt.screen, got)
		}
	}
}

func TestAValueIsTracedToTheScreenOfItsRow(t *testing.T) {
	data := `[{"shop":"North","price":5,"open":true},{"shop":"South","price":5,"a/b":["x"]}]`
	want := map[string]int{"/0/shop": 0, "/0/price": 0, "/1/shop": 1, "/1/price": 1, "/1/a~1b/0": -1}
	got := Trace([]byte(data), []string{"North ¥5", "South ¥5", "5 items"})
	for _, s := range got {
		if screen, ok := want[s.Path]; !ok || s.Screen != screen || len(got) != len(want) {
			t.Errorf("%s is traced to screen %d, as one of %d values", s.Path, s.Screen, len(got))
		}
	}
}
