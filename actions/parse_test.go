package actions

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"
)

const back = `do(action="Back")`

var readable = []struct {
	reply string
	want  Action
}{
	// Wrappers and spellings.
	{`<think>Wrong page.</think><answer>` + back + `</answer>`, Back{}},
	{`<THINK>Hm.<Answer>` + back, Back{}},
	{"\ufeff```python\r\n" + back + "\r\n```", Back{}},
	{"<think>Wrong page.\n" + back + "\n", Back{}},
	{`{think}do(action="Home"){action}` + back, Back{}},
	{`do(action="Launch", app=「微信」)`, Launch{App: "微信"}},
	{`**Action:** ` + back + `;`, Back{}},
	{`现在返回` + back + `。`, Back{}},
	{back + "\n" + back, Back{}},
	{back + "  # leave the page\nThat should do (I think).", Back{}},
	{
		`Do ( Action = 'LONG-PRESS' , element = (1, 2) , duration=2 , )`,
		LongPress{At: Point{X: 1, Y: 2}, Duration: 2 * time.Second},
	},
	{`do（action＝“Tap”，element＝【５００，８０】，message＝“付“全”款”）`, Tap{At: Point{X: 500, Y: 80}, Message: "付“全”款"}},
	{`do(end=[3,4], start="(1, 2)", action=Swipe)`, Swipe{From: Point{X: 1, Y: 2}, To: Point{X: 3, Y: 4}}},
	{`do("DoubleTap", element=[[10,20],[30,40]], message=None)`, DoubleTap{At: Point{X: 20, Y: 30}}},
	{`do(action="Tap", element=["7", "8.5"])`, Tap{At: Point{X: 7, Y: 9}}},
	{`do(action="Key", key="KEYCODE_VOLUME_UP")`, Key{Name: "volume_up"}},
	{
		`do(action="Interact", element=[5,6], message="Code?")`,
		Interact{At: Point{X: 5, Y: 6}, HasPoint: true, Message: "Code?"},
	},
	{`do(action="Note", message=True)`, Note{Message: "True"}},
	{`finish("ok")`, Finish{Message: "ok"}},
	{`do(action="Finish", message="no", success=False)`, Finish{Message: "no", Failed: true}},
	{`finish(message="no", status="failed")`, Finish{Message: "no", Failed: true}},

	// Texts.
	{`do(action="Type", text=007, submit=true)`, Type{Text: "007", Submit: true}},
	{`do(action='Type', text='it's Ann's')`, Type{Text: "it's Ann's"}},
	{`do(action="Type", text="a 5" nail")`, Type{Text: `a 5" nail`}},
	{`do(action="Type", text="a 5" nail", message="a 6" one")`, Type{Text: `a 5" nail`, Message: `a 6" one`}},
	{`do(action="Type", text=""Dune", "Emma"")`, Type{Text: `"Dune", "Emma"`}},
	{`do(action="Type", text="print("hi")")`, Type{Text: `print("hi")`}},
	{`do(action="Type", text="say "hi"", message="sends")`, Type{Text: `say "hi"`, Message: "sends"}},
	{
		`do(action="Type", text="use do(action="Tap", element=[1,2]) here")`,
		Type{Text: `use do(action="Tap", element=[1,2]) here`},
	},
	{`do(action="Type", text="then finish(message="ok") it")`, Type{Text: `then finish(message="ok") it`}},
	{"do(action=\"Type\", text=\"\"\"a\n\"b\" c\"\"\")", Type{Text: "a\n\"b\" c"}},
	{"do(action=\"Type\", text=\"</think>\ndo(action='Home')\")", Type{Text: "</think>\ndo(action='Home')"}},
	{`do(action="Type", text="\u4f60\ud83c\udf82\x41 \d \u12")`, Type{Text: `你🎂A \d \u12`}},

	// Durations.
	{`do(action="Long Press", element=[0,0], duration=30)`, LongPress{Duration: 30 * time.Second}},
	{`do(action="Long Press", element=[0,0], duration=3000)`, LongPress{Duration: 3 * time.Second}},
	{`do(action="Swipe", start=[0,0], end=[0,0], duration=50)`, Swipe{Duration: 50 * time.Millisecond}},
	{`do(action="Swipe", start=[0,0], end=[0,0], duration=None)`, Swipe{}},
	{`do(action="Open Link", url="shop://cart?a=1&b=(2)")`, OpenLink{URL: "shop://cart?a=1&b=(2)"}},
	{`do(action="open_url", link='https://example.com/商品')`, OpenLink{URL: "https://example.com/商品"}},
	{`do(action="Drag and drop", start=[0,0], end=[0,0], duration="2秒")`, Drag{Duration: 2 * time.Second}},
	{`do(action="Wait")`, Wait{Duration: time.Second}},
	{`do(action="Wait", duration="500ms")`, Wait{Duration: 500 * time.Millisecond}},
	{`do(action="Wait", duration="1.5 Secs")`, Wait{Duration: 1500 * time.Millisecond}},
	{`do(action="Wait", duration="两秒钟")`, Wait{Duration: 2 * time.Second}},
	{`do(action="Wait", duration="二十五秒")`, Wait{Duration: 25 * time.Second}},
	{`do(action="Wait", duration="半分钟")`, Wait{Duration: 30 * time.Second}},
	{`do(action="Wait", duration="three seconds")`, Wait{Duration: 3 * time.Second}},

	// Other spellings, and points that are closed amiss.
	{`do(action="Click", position={"y": 2, "x": 1})`, Tap{At: Point{X: 1, Y: 2}}},
	{`do(action="Tap", x=1, y=2)`, Tap{At: Point{X: 1, Y: 2}}},
	{`do(action="input_text", content="a")`, Type{Text: "a"}},
	{`do(action="press_enter")`, Key{Name: "enter"}},
	{`<answer>do(action="Tap", element=[1, 2)</answer>`, Tap{At: Point{X: 1, Y: 2}}},
	{`do(action="Tap", element=[1,2), message="pays")`, Tap{At: Point{X: 1, Y: 2}, Message: "pays"}},
	{`do(action="Swipe", start=(1,2], end=[3,4))`, Swipe{From: Point{X: 1, Y: 2}, To: Point{X: 3, Y: 4}}},
	{"<think>It has two lines.\ndo(action=\"Type\", text=\"a\nb\")\n```", Type{Text: "a\nb"}},

	// Calls that are only talked about.
	{`<think>do(action="Type", text="oops</think>` + back, Back{}},
	{"do(action=\"Home\")\nNo.</think>" + back, Back{}},
	{"Last time I used do(action=\"Home\").\n" + back, Back{}},
	{"Not finish(message=...) yet.\n" + back, Back{}},
	{`上次 do(action="Home") 没反应，返回。` + back, Back{}},
	{`<answer>` + back + `</answer> and later finish(message="x")`, Back{}},
}

var unreadable = []struct{ reply, why string }{
	{" \n", "empty"},
	{"\xff" + back, "UTF-8"},
	{strings.Repeat(" ", 256<<10) + back, "256 KiB"},
	{strings.Repeat(back+"\n", 100), "more than 64"},
	{`undo(action="Back")`, "no call"},
	{"<think>Perhaps " + back, "no call"},
	{"<think>Perhaps\n" + back + "\nor not", "no call"},
	{`I shouldn't call finish(message="done")`, "middle of a sentence"},
	{"先 do(action=\"Home\")，然后\n" + back, "more than one"},
	{"Here do(action=\"Back\", message=\"discards\") is right.\n" + back, "more than one"},
	{`do(action="Tap", element=[500 +20])`, "not a point"},
	{`I cannot finish(message="done") yet.`, "middle of a sentence"},
	{`First do(action="Home") and then ` + back, "more than one"},
	{"1. do(action=\"Home\")\n2. " + back, "more than one"},
	{"Step 1: do(action=\"Home\")\nStep 2: " + back, "more than one"},
	{back + "\nNo, use do(action=\"Home\") instead.", "more than one"},
	{back + `; do(action="Home")`, "more than one"},
	{`<answer>` + back + `</answer><answer>do(action="Home")</answer>`, "more than one"},
	{"do(action=\"Back\", message=\"discards\")\n" + back, "more than one"},
	{back + "\ndo(act", "argument's name"},
	{"Next: do(action=\"Type\", text=\"run\ndo(action='Home')", "cut short"},
	{`do(action="Type", text="print("hi")`, "cut short"},
	{`do(action="Type", text="smile :") ok")`, "unclear"},
	{`do(action="Type", text="8" message="pays")`, "unclear"},
	{`do(action="Type", text="8, message="pays")`, "unclear"},
	{`do(action="Type", text="8", message: "pays")`, "unclear"},
	{`do(action="Type", text="8", "pays")`, "unclear"},
	{`do(action="Type", text="a" + "b")`, "unclear"},
	{`do(action="Type", text="8"), submit=True`, "outside the call"},
	{"<answer>" + back + "</answer>\nmessage: \"discards\"", "outside the call"},
	{"message=\"discards\"\n" + back, "outside the call"},
	{`do(action="Back", mesage="discards")`, `"mesage"`},
	{`do(action="Back", message="a", message="b")`, "twice"},
	{`do(action="Type", text=password)`, "quotes"},
	{`do(action="Type", text="a", submit="maybe")`, "True or False"},
	{`do(action="Tap", element=[0.5, 0.25])`, "fractions"},
	{`do(action="Tap", element=[500, 500, 40, 20])`, "not a box"},
	{`do(action="Tap", element=[0, 0, 100, 1900])`, "outside the screen"},
	{`do(action="Tap", element=[NaN, 1])`, "not a point"},
	{`do(action="Tap", element=[1, 2, message="x")`, `expected "]"`},
	{`do(action="Wait", duration="2-3 seconds")`, "length of time"},
	{`do(action="Wait", duration=1e30)`, "out of range"},
	{`do(action="Swipe", start=[0,0], end=[0,9], duration="20 seconds")`, "0 to 10 seconds"},
	{`do(action="Long Press", element=[0,0], duration=-1)`, "0 to 60 seconds"},
	{`do(action="Open Link", url="example.com")`, "no scheme"},
	{`do(action="Open Link", url="Intent:#Intent;end")`, "never opened"},
	{`do(action="Open Link", url="https://example.com/a b")`, "%20"},
	{`do(action="Open Link", url="https://example.com/?p={{secret:pin}}")`, "secret"},
	{`do(action="Drag", start=[0,0], end=[0,1900])`, "outside the screen"},
	{`do(action="Launch", app=" ")`, "empty"},
	{`do(action="Tap", element=[1,2) message="pays")`, "outside the call"},
	{`do(action="Tap", element={"x": 1, "y": 2, "z": 3})`, "not a point"},
	{`do(action="Tap", element=[1,2], point=[3,4])`, "twice"},
	{`do(action="Pinch")`, "no action"},
}

func TestParse(t *testing.T) {
	for _, tt := range readable {
		if got, err := Parse(tt.reply); got != tt.want || err != nil {
			t.Errorf("Parse(%q) = %v, %v; want %v", tt.reply, got, err, tt.want)
		}
	}
	for _, tt := range unreadable {
		if got, err := Parse(tt.reply); got != nil || err == nil || !strings.Contains(err.Error(), tt.why) {
			t.Errorf("Parse(%.80q) = %v, %v; want an error with %q", tt.reply, got, err, tt.why)
		}
	}
}

func TestParseCorpus(t *testing.T) {
	data, err := os.ReadFile("../../shared/replies.jsonl")
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("the corpus of replies is not beside this checkout")
	} else if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var tt struct {
			ID, Reply string
			Want      Value
		}
		if err := json.Unmarshal(line, &tt); err != nil {
			t.Fatal(err)
		}
		if got, err := Parse(tt.Reply); got != tt.Want.Action || (err == nil) != (got != nil) {
			t.Errorf("%s: got %v, %v; want %v", tt.ID, got, err, tt.Want)
		}
	}
}

// randomAction favours texts that look like the syntax around them.
func randomAction(r *rand.Rand) Action {
	pieces := []string{
		`"`, `'`, `\`, `)`, `(`, `, `, "\n", "\r", " ", "“", "”", "，", "好", "🎂", "a", `\n`, `\u0041`,
		"message=", `", message="`, `")`, `"""`, back, "finish(", "<think>", "</think>", "<answer>", "</answer>",
		"None",
	}
	text := func() string {
		var b strings.Builder
		for range r.IntN(7) {
			b.WriteString(pieces[r.IntN(len(pieces))])
		}
		return b.String()
	}
	point := func() Point { return Point{X: r.IntN(1001), Y: r.IntN(1001)} }
	m, flag := text(), r.IntN(2) == 0
	lasts := time.Duration(r.IntN(3)) * 750 * time.Millisecond
	all := []Action{
		Launch{App: "x" + text(), Message: m}, Tap{At: point(), Message: m}, DoubleTap{At: point(), Message: m},
		LongPress{At: point(), Duration: lasts, Message: m},
		Swipe{From: point(), To: point(), Duration: lasts, Message: m},
		Drag{From: point(), To: point(), Duration: lasts, Message: m},
		Type{Text: text(), Submit: flag, Message: m}, Key{Name: "volume_up", Message: m},
		Back{Message: m}, Home{Message: m},
		Wait{Duration: time.Duration(r.Int64N(int64(time.Minute))), Message: m}, TakeOver{Message: m},
		Interact{Message: m}, Interact{At: point(), HasPoint: true, Message: m}, Note{Message: m},
		CallAPI{Instruction: "x" + text(), Message: m}, Finish{Message: m, Failed: flag},
	}
	return all[r.IntN(len(all))]
}

func TestPrintThenParse(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		want := randomAction(r)
		for _, reply := range []string{
			want.String(), "Next.\n```\n" + want.String() + "\n```",
			"<think>Hm.</think><answer>" + want.String() + "</answer>",
		} {
			if got, err := Parse(reply); got != want {
				t.Fatalf("Parse(%q) = %v, %v", reply, got, err)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, tt := range readable {
		f.Add(tt.reply)
	}
	f.Fuzz(func(t *testing.T, reply string) {
		a, err := Parse(reply)
		if err != nil {
			return
		}
		if again, err := Parse(a.String()); again != a {
			t.Errorf("%q reads as %v, which reads as %v, %v", reply, a, again, err)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	fill := func(head, piece string) string { return head + strings.Repeat(piece, 255<<10/len(piece)) }
	for _, bb := range []struct{ name, reply string }{
		{"typical", `<think>设置页已经打开，无线网络在第一行，点击进入。</think><answer>do(action="Tap", element=[480,215])</answer>`},
		{"prose", fill("", "do it. ")},
		{"quotes", fill(`do(action="Type", text="`, `" `)},
		{"unpaired", fill(`do(action="Type", text="`, `a"b")c`)},
		{"tags", fill("", "<think><answer>")},
		{"brackets", fill(`do(action="Tap", element=`, "[")},
		{"arguments", fill(`do(action="Back"`, ", a=1") + ")"},
		{"tail", fill(back, `" `)},
	} {
		b.Run(bb.name, func(b *testing.B) {
			b.SetBytes(int64(len(bb.reply)))
			b.ReportAllocs()
			for b.Loop() {
				_, _ = Parse(bb.reply)
			}
		})
	}
}
