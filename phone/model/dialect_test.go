package model

import (
	"cmp"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/phone"
)

func at(x, y int) actions.Point { return actions.Point{X: x, Y: y} }

func called(name, arguments string) string {
	return "<tool_call>\n{\"name\": \"" + name + "\", \"arguments\": " + arguments + "}\n</tool_call>"
}

func mobile(arguments string) string { return called("mobile_use", "{"+arguments+"}") }

func xmlCall(namesAndValues ...string) string {
	call := "<tool_call>\n<function=mobile_use>\n"
	for pair := range slices.Chunk(namesAndValues, 2) {
		call += "<parameter=" + pair[0] + ">\n" + pair[1] + "\n</parameter>\n"
	}
	return call + "</function>\n</tool_call>"
}

var seen = image.Pt(700, 1400)

// replies have a nil action where Parse must fail.
var replies = []struct {
	dialect Dialect
	reply   string
	want    actions.Action
}{
	{"", goBack, actions.Back{}},
	{
		Qwen, "Thought: a\nAction: b\n" + mobile(`"action":"swipe","coordinate":[500,760],"coordinate2":[500,280]`),
		actions.Swipe{From: at(500, 760), To: at(500, 280)},
	},
	{Qwen, `{"name":"mobile_use","arguments":"{\"action\":\"open\",\"text\":\"时钟\"}"}`, actions.Launch{App: "时钟"}},
	{Qwen, "```json\n{\"action\":\"wait\",\"time\":2}\n```", actions.Wait{Duration: 2 * time.Second}},
	{Qwen, mobile(`"action":"click","coordinate":[1,2],"message":"pays"`), actions.Tap{At: at(1, 2), Message: "pays"}},
	{
		Qwen, mobile(`"action":"type","text":"</tool_call> </think> {\"name\""`),
		actions.Type{Text: `</tool_call> </think> {"name"`},
	},
	{Qwen, mobile(`"action":"system_button","button":"Enter"`), actions.Key{Name: "enter"}},
	{Qwen, mobile(`"action":"system_button","button":"Menu"`), actions.Key{Name: "recents"}},
	{Qwen, mobile(`"action":"terminate","status":"failure"`), actions.Finish{Failed: true}},
	{Qwen, mobile(`"action":"answer","text":"42"`), actions.Finish{Message: "42"}},
	{Qwen, `Not {"action":"wait"} now.` + mobile(`"action":"key","text":"back"`), actions.Back{}},
	{Qwen, mobile(`"action":"terminate"`), nil},
	{Qwen, mobile(`"action":"click","coordinate":[1,2],"coordinate":[3,4]`), nil},
	{Qwen, mobile(`"action":"click","coordinate":[1,2]},"message":{"text":"pays"`), nil},
	{Qwen, mobile(`"action":"wait"`) + mobile(`"action":"open","text":"a"`), nil},
	{Qwen, mobile(`"action":"wait"`) + `<tool_call>{"na`, nil},
	{Qwen, `<think>` + mobile(`"action":"wait"`) + `</think>`, nil},
	{Qwen, `<tool_call>{"name":"mobile_use","arguments":{"action":"type","text":"cu`, nil},
	{Qwen, called("shell", `{"action":"wait"}`), nil},
	{
		Qwen25, mobile(`"action":"long_press","coordinate":[350,1400],"time":2`),
		actions.LongPress{At: at(500, 1000), Duration: 2 * time.Second},
	},
	{Qwen25, mobile(`"action":"click","coordinate":[900,10]`), nil},
	{
		MAIUI, "More below.</think>" + mobile(`"action":"swipe","direction":"up"`),
		actions.Swipe{From: at(500, 500), To: at(500, 300)},
	},
	{
		MAIUI, "<thinking>Hm." + mobile(`"action":"swipe","direction":"left","coordinate":[100,999]`),
		actions.Swipe{From: at(100, 1000), To: at(0, 1000)},
	},
	{MAIUI, mobile(`"action":"double_click","coordinate":[100,100,300,200]`), actions.DoubleTap{At: at(200, 150)}},
	{MAIUI, mobile(`"action":"drag","start_coordinate":[0,0],"end_coordinate":[1,2]`), actions.Drag{To: at(1, 2)}},
	{MAIUI, mobile(`"action":"ask_user","text":"Which?"`), actions.Interact{Message: "Which?"}},
	{MAIUI, mobile(`"action":"terminate","status":"fail"`), actions.Finish{Failed: true}},
	{MAIUI, mobile(`"action":"swipe","direction":"up","coordinate":[5,0]`), nil},
	{
		UITARS, "Thought: I said Action: wait() before.\nAction: click(point='<point>350 700</point>')",
		actions.Tap{At: at(500, 500)},
	},
	{UITARS, "Action: click(start_box='[0,0,700,700]'\n", actions.Tap{At: at(500, 250)}},
	{UITARS, `Action: type(content='it\'s Action: wait()\n')`, actions.Type{Text: "it's Action: wait()", Submit: true}},
	{UITARS, `Action: type(content='a\\n')`, actions.Type{Text: `a\n`}},
	{
		UITARS, "Action: scroll(start_box='(350,700)', direction='down')",
		actions.Swipe{From: at(500, 500), To: at(500, 200)},
	},
	{UITARS, "Action: scroll(start_box='(0,0)', end_box='(70,70)')", actions.Swipe{To: at(100, 50)}},
	{UITARS, "Action: drag(start_point='(0,0)', end_point='(70,70)')", actions.Drag{To: at(100, 50)}},
	{UITARS, "press_home()", actions.Home{}},
	{UITARS, "Action: call_user()", actions.TakeOver{}},
	{UITARS, "Action: press_back()\n\npress_home()", nil},
	{UITARS, "Action: press_back()\nAction: press_home()", nil},
	{UITARS, "Action: type(content='cu", nil},
	{UITARS, "Thought: I have finished (I think).", nil},
	{Tools, called("tap", `{"y":2,"x":1,"message":"a \"b\"\n"}`), actions.Tap{At: at(1, 2), Message: "a \"b\"\n"}},
	{
		Tools, called("swipe", `{"from_x":1,"from_y":2,"to_x":3,"to_y":4,"message":null}`),
		actions.Swipe{From: at(1, 2), To: at(3, 4)},
	},
	{Tools, called("drag", `{"from_x":0,"from_y":0,"to_x":3,"to_y":4}`), actions.Drag{To: at(3, 4)}},
	{Tools, called("long_press", `{"x":0,"y":0,"seconds":3}`), actions.LongPress{Duration: 3 * time.Second}},
	{Tools, called("type", `{"text":"a","submit":true}`), actions.Type{Text: "a", Submit: true}},
	{Tools, called("finish", `{"message":"no","failed":true}`), actions.Finish{Message: "no", Failed: true}},
	{Tools, "Leaving.\n" + goBack, actions.Back{}},
	{Tools, called("tap", `{"x":1}`), nil},
	{Tools, "The task is done.", nil},
	{"glm", goBack, nil},

	// Qwen's XML.
	{
		Qwen, xmlCall("action", "swipe", "coordinate", "[1, 2]", "coordinate2", "[3, 4]"),
		actions.Swipe{From: at(1, 2), To: at(3, 4)},
	},
	{
		Qwen, xmlCall("action", "type", "text", "a \"b\"\n c", "message", "m"),
		actions.Type{Text: "a \"b\"\n c", Message: "m"},
	},
	{Tools, "<function=wait>\n<parameter=seconds>\n2\n</function>", actions.Wait{Duration: 2 * time.Second}},
	{Qwen, "<tool_call><function=mobile_use><parameter=action>type</parameter><parameter=text>cu", nil},
	{Qwen, xmlCall("action", "type", "text", "a</parameter>b"), nil},
	{Qwen, xmlCall("action", "wait") + xmlCall("action", "open", "text", "a"), nil},

	// JSON that is not quite JSON.
	{Qwen, mobile(`"action":"type","text":"the "big", red one"`), actions.Type{Text: `the "big", red one`}},
	{Qwen, mobile(`"text":"say "hi"", "action":"type", "message":"m"`), actions.Type{Text: `say "hi"`, Message: "m"}},
	{Qwen, mobile(`"action":"answer","text":"it\'s` + "\n" + `late"`), actions.Finish{Message: "it's\nlate"}},
	{Qwen, mobile(`"action":"click","coordinate":[1,2)`), actions.Tap{At: at(1, 2)}},
	{Qwen, mobile(`"action":"tap","point":{"x":1,"y":2},`), actions.Tap{At: at(1, 2)}},
	{Qwen, `<tool_call>{"name":"mobile_use","arguments":{"action":"back"}</tool_call>`, actions.Back{}},
	{Qwen, "<think>Hm.\n" + `{"action":"navigate_back"}`, actions.Back{}},
	{Qwen, mobile(`"action":"type","text":"8" "message":"pays"`), nil},
	{Qwen, mobile(`"action":"type","text":"8, "message":"pays"`), nil},
	{Qwen, mobile(`"action":"type","text":"a", "b"`), nil},
	{Qwen, mobile(`"action":"type","text":"a"}} b"`), nil},

	// Other spellings.
	{UITARS, "<think>Hm.\nAction: left_double(point='(70,140)')", actions.DoubleTap{At: at(100, 100)}},
	{UITARS, "Action: click(x=70, y=140)", actions.Tap{At: at(100, 100)}},
	{UITARS, "Action: press_enter()", actions.Key{Name: "enter"}},
	{UITARS, "Action: type(text='a', content='b')", nil},
	{UITARS, "<think>Perhaps\nAction: press_back()\nor rather not", nil},
	{Tools, "Step 2: tap(x=1, y=2)", nil},
	{Tools, "The bell.\ntap(x=1, y=2)", actions.Tap{At: at(1, 2)}},
}

func TestParse(t *testing.T) {
	for _, tt := range replies {
		if got, err := Parse(tt.dialect, tt.reply, seen); got != tt.want || (err == nil) == (tt.want == nil) {
			t.Errorf("%s: Parse(%q) = %v, %v; want %v", tt.dialect, tt.reply, got, err, tt.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, tt := range replies {
		f.Add(tt.reply)
	}
	f.Fuzz(func(t *testing.T, reply string) {
		for _, d := range Dialects() {
			if a, err := Parse(d, reply, seen); (err == nil) != (actions.Validate(a) == nil) {
				t.Errorf("%s: Parse(%q) = %v, %v", d, reply, a, err)
			}
		}
		want, wantErr := actions.Parse(reply)
		if got, _ := Parse(AutoGLM, reply, seen); got != want {
			t.Errorf("Parse(%q) = %v, but actions.Parse gives %v, %v", reply, got, want, wantErr)
		}
	})
}

// A model imitates its history, so that has to be in its own dialect.
func TestHistoryReadsBack(t *testing.T) {
	writers := map[Dialect]func(actions.Action, canvas) string{
		Qwen25: func(a actions.Action, on canvas) string { return asMobileUse(a, on).String() },
		MAIUI: func(a actions.Action, on canvas) string {
			return maiUIReply(phone.Turn{Action: actions.Value{Action: a}}, on)
		},
		UITARS: asTARS,
		Tools:  asFunctionCall,
	}
	for d, write := range writers {
		for _, want := range []actions.Action{
			actions.Tap{At: at(100, 200), Message: "pays"}, actions.LongPress{At: at(1000, 0)},
			actions.Swipe{From: at(10, 20), To: at(30, 40)},
			actions.Drag{From: at(10, 20), To: at(30, 40)}, actions.Swipe{From: at(100, 100), To: at(100, 0)},
			actions.Type{Text: "it's \"a\"\\\nb"}, actions.Launch{App: "时钟"}, actions.Back{}, actions.Home{},
			actions.DoubleTap{At: at(100, 200)}, actions.Key{Name: "enter"}, actions.Type{Text: "a", Submit: true},
			actions.Wait{Duration: time.Second}, actions.Finish{Message: "no", Failed: true},
		} {
			reply := write(want, canvas{size: seen, extent: cmp.Or(d.grammar("").extent, seen)})
			if got, err := Parse(d, reply, seen); got != want {
				t.Errorf("%s: %v is replayed as %s, which reads as %v, %v", d, want, reply, got, err)
			}
		}
	}
}

func TestNew(t *testing.T) {
	for name, want := range map[string]Dialect{
		"": AutoGLM, "ZhipuAI/AutoGLM-Phone-9B": AutoGLM, "my-model": AutoGLM, "qwen3-vl:8b": Qwen, "GUI-Owl-1.5-8B": Qwen,
		"Qwen/Qwen2.5-VL-7B-Instruct": Qwen25, "qwen2.5vl": Qwen25, "MAI-UI-8B": MAIUI, "UI-TARS-1.5-7B": UITARS,
		"openai/gpt-5": Tools, "claude-x": Tools, "gemini-x": Tools, "glm-4.6v": Tools, "doubao-seed-1.6": Tools,
		"kimi-k2.5": Tools, "x-ai/grok-4": Tools, "us.anthropic.claude-x": Tools, "doubao-1.5-ui-tars": UITARS,
	} {
		c, err := New(Config{Name: name})
		wantAssumed := name == "my-model"
		if err != nil || c.Dialect() != want || c.DialectAssumed() != wantAssumed {
			t.Errorf("%q: got %v; want dialect %s", name, err, want)
		}
	}
	for why, cfg := range map[string]Config{
		"--dialect": {Name: "GUI-Owl-7B"}, "no dialect": {Dialect: "glm"}, "http://": {BaseURL: "localhost:8000"},
		"line break": {APIKey: "a\nb"}, "at least": {ContextTokens: 100}, "negative": {IdleTimeout: -1},
	} {
		if _, err := New(cfg); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("%+v: got %v, want an error with %q", cfg, err, why)
		}
	}
}

func TestToolCallFragments(t *testing.T) {
	fragment := func(index, function string) string {
		return event(`{"tool_calls":[{` + index + `"function":` + function + `}]}`)
	}
	tapStart := fragment(`"index":0,`, `{"name":"tap","arguments":"{\"x\":1,"}`)
	tap := tapStart + fragment(`"index":0,`, `{"arguments":"\"y\":2}"}`)
	for body, want := range map[string]actions.Action{
		content("Hm.") + tap:                                 actions.Tap{At: at(1, 2)},
		fragment("", `{"name":"back"}`):                      actions.Back{},
		tap + fragment(`"index":1,`, `{"name":"back"}`):      nil,
		tap + fragment("", `{"name":"back"}`):                nil,
		fragment("", `{"name":"back","arguments":"{\"mes"}`): nil,
	} {
		e := serve(t, sends(ok, body+ending("tool_calls")))
		got, err := e.client(t, Config{Dialect: Tools}).Next(t.Context(), small(t))
		if got.Action != want {
			t.Errorf("%s: got %v, %v; want %v", body, got.Action, err, want)
		}
	}
}
