package actions

import (
	"encoding/json"
	"math"
	"time"

	"github.com/phoneagent/phoneagent/internal/say"
)

// Value holds an Action so that it can be a JSON field, as in
// {"action":"Tap","element":[500,80]}. The zero Value holds none and is null.
type Value struct{ Action Action }

// flat is every action in one shape: the JSON form.
type flat struct {
	Action      string   `json:"action"`
	App         string   `json:"app,omitempty"`
	URL         string   `json:"url,omitempty"`
	Element     *[2]int  `json:"element,omitempty"`
	Start       *[2]int  `json:"start,omitempty"`
	End         *[2]int  `json:"end,omitempty"`
	Text        *string  `json:"text,omitempty"`
	Submit      bool     `json:"submit,omitempty"`
	Key         string   `json:"key,omitempty"`
	Seconds     *float64 `json:"seconds,omitempty"`
	Instruction string   `json:"instruction,omitempty"`
	Message     string   `json:"message,omitempty"`
	Failed      bool     `json:"failed,omitempty"`
}

// String prints the action, or nothing if there is none.
func (v Value) String() string {
	if v.Action == nil {
		return ""
	}
	return v.Action.String()
}

// MarshalJSON implements [json.Marshaler].
func (v Value) MarshalJSON() ([]byte, error) {
	if v.Action == nil {
		return []byte("null"), nil
	}
	return json.Marshal(flatten(v.Action))
}

// UnmarshalJSON implements [json.Unmarshaler].
func (v *Value) UnmarshalJSON(data []byte) error {
	var f *flat
	err := json.Unmarshal(data, &f)
	if err != nil || f == nil {
		return err
	}
	v.Action, err = f.action()
	return err
}

func flatten(a Action) flat {
	pair := func(p Point) *[2]int { return &[2]int{p.X, p.Y} }
	switch a := a.(type) {
	case Launch:
		return flat{Action: "Launch", App: a.App, Message: a.Message}
	case OpenLink:
		return flat{Action: "Open Link", URL: a.URL, Message: a.Message}
	case Tap:
		return flat{Action: "Tap", Element: pair(a.At), Message: a.Message}
	case DoubleTap:
		return flat{Action: "Double Tap", Element: pair(a.At), Message: a.Message}
	case LongPress:
		return flat{Action: "Long Press", Element: pair(a.At), Seconds: given(a.Duration), Message: a.Message}
	case Swipe:
		return flat{
			Action: "Swipe", Start: pair(a.From), End: pair(a.To), Seconds: given(a.Duration), Message: a.Message,
		}
	case Drag:
		return flat{
			Action: "Drag", Start: pair(a.From), End: pair(a.To), Seconds: given(a.Duration), Message: a.Message,
		}
	case Type:
		return flat{Action: "Type", Text: &a.Text, Submit: a.Submit, Message: a.Message}
	case Key:
		return flat{Action: "Key", Key: a.Name, Message: a.Message}
	case Back:
		return flat{Action: "Back", Message: a.Message}
	case Home:
		return flat{Action: "Home", Message: a.Message}
	case Wait:
		return flat{Action: "Wait", Seconds: new(a.Duration.Seconds()), Message: a.Message}
	case TakeOver:
		return flat{Action: "Take_over", Message: a.Message}
	case Interact:
		f := flat{Action: "Interact", Message: a.Message}
		if a.HasPoint {
			f.Element = pair(a.At)
		}
		return f
	case Note:
		return flat{Action: "Note", Message: a.Message}
	case CallAPI:
		return flat{Action: "Call_API", Instruction: a.Instruction, Message: a.Message}
	case Finish:
		return flat{Action: "finish", Message: a.Message, Failed: a.Failed}
	}
	return flat{}
}

// given returns a gesture's duration in seconds, or nil if it was left open.
func given(d time.Duration) *float64 {
	if d == 0 {
		return nil
	}
	return new(d.Seconds())
}

func (f flat) duration() time.Duration {
	if f.Seconds == nil {
		return 0
	}
	return time.Duration(math.Round(*f.Seconds * float64(time.Second)))
}

func (f flat) action() (Action, error) {
	point := func(p *[2]int) Point { return Point{X: p[0], Y: p[1]} }
	switch {
	case f.Action == "Launch":
		return Launch{App: f.App, Message: f.Message}, nil
	case f.Action == "Open Link":
		return OpenLink{URL: f.URL, Message: f.Message}, nil
	case f.Action == "Tap" && f.Element != nil:
		return Tap{At: point(f.Element), Message: f.Message}, nil
	case f.Action == "Double Tap" && f.Element != nil:
		return DoubleTap{At: point(f.Element), Message: f.Message}, nil
	case f.Action == "Long Press" && f.Element != nil:
		return LongPress{At: point(f.Element), Duration: f.duration(), Message: f.Message}, nil
	case f.Action == "Swipe" && f.Start != nil && f.End != nil:
		return Swipe{From: point(f.Start), To: point(f.End), Duration: f.duration(), Message: f.Message}, nil
	case f.Action == "Drag" && f.Start != nil && f.End != nil:
		return Drag{From: point(f.Start), To: point(f.End), Duration: f.duration(), Message: f.Message}, nil
	case f.Action == "Type" && f.Text != nil:
		return Type{Text: *f.Text, Submit: f.Submit, Message: f.Message}, nil
	case f.Action == "Key":
		return Key{Name: f.Key, Message: f.Message}, nil
	case f.Action == "Back":
		return Back{Message: f.Message}, nil
	case f.Action == "Home":
		return Home{Message: f.Message}, nil
	case f.Action == "Wait" && f.Seconds != nil:
		return Wait{Duration: f.duration(), Message: f.Message}, nil
	case f.Action == "Take_over":
		return TakeOver{Message: f.Message}, nil
	case f.Action == "Interact" && f.Element != nil:
		return Interact{At: point(f.Element), HasPoint: true, Message: f.Message}, nil
	case f.Action == "Interact":
		return Interact{Message: f.Message}, nil
	case f.Action == "Note":
		return Note{Message: f.Message}, nil
	case f.Action == "Call_API":
		return CallAPI{Instruction: f.Instruction, Message: f.Message}, nil
	case f.Action == "finish":
		return Finish{Message: f.Message, Failed: f.Failed}, nil
	}
	return nil, say.Errorf("action %q is unknown or lacks an argument", f.Action)
}

// MapText returns a with f applied to each of its texts.
func MapText(a Action, f func(string) string) Action {
	v := flatten(a)
	v.App, v.URL, v.Instruction, v.Message = f(v.App), f(v.URL), f(v.Instruction), f(v.Message)
	if v.Text != nil {
		v.Text = new(f(*v.Text))
	}
	if mapped, err := v.action(); err == nil {
		return mapped
	}
	return a
}
