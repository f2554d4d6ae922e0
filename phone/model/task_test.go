package model

import (
	"context"
	"fmt"
	"image"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

// Each dialect sends a chat message on the simulated phone, past one bad reply.
// The scripts aim as a model would, in their own space at the image they get,
// and flag the last tap as sensitive.
func TestEachDialectRunsATask(t *testing.T) {
	const message = "马上到 :)"
	type script struct {
		open, tap, flag, write, end string
		extent                      image.Point // Zero for pixels.
	}
	mobileScript := func(extent image.Point) script {
		return script{
			open:   mobile(`"action":"open","text":%q`),
			tap:    mobile(`"action":"click","coordinate":[%d,%d]%s`),
			flag:   `,"message":"sends"`,
			write:  mobile(`"action":"type","text":%q`),
			end:    mobile(`"action":"terminate","status":"success"`),
			extent: extent,
		}
	}
	for d, s := range map[Dialect]script{
		AutoGLM: {
			open:   `do(action="Launch", app=%q)`,
			tap:    `do(action="Tap", element=[%d,%d]%s)`,
			flag:   `, message="sends"`,
			write:  `do(action="Type", text=%q)`,
			end:    `finish(message="Sent.")`,
			extent: thousandths(),
		},
		Qwen:   mobileScript(thousandths()),
		Qwen25: mobileScript(image.Point{}),
		MAIUI:  mobileScript(image.Pt(999, 999)),
		UITARS: {
			open:  `Action: open_app(app_name=%q)`,
			tap:   `Action: click(start_box='(%d,%d)'%s)`,
			flag:  `, message='sends'`,
			write: `Action: type(content=%q)`,
			end:   `Action: finished(content='Sent.')`,
		},
		Tools: {
			open:   `launch {"app":%q}`,
			tap:    `tap {"x":%d,"y":%d%s}`,
			flag:   `,"message":"sends"`,
			write:  `type {"text":%q}`,
			end:    `finish {"message":"Sent."}`,
			extent: thousandths(),
		},
	} {
		t.Run(string(d), func(t *testing.T) {
			t.Parallel()
			p := phonetest.NewPhone(phonetest.Options{})
			reply := func(call string) answer {
				if d != Tools {
					return says("Next.\n" + call)
				}
				name, arguments, _ := strings.Cut(call, " ")
				delta := fmt.Sprintf(`{"tool_calls":[{"index":0,"function":{"name":%q,"arguments":%q}}]}`,
					name, arguments)
				return sends(ok, event(delta)+ending("tool_calls")+done)
			}
			tap := func(label, flag string) answer {
				return func(w http.ResponseWriter, r received) {
					target, found := p.Find(label)
					if !found {
						t.Errorf("%q is not on page %s", label, p.Page())
					}
					extent := s.extent
					if sizes := r.sizes(); extent == (image.Point{}) {
						extent = sizes[len(sizes)-1]
					}
					reply(fmt.Sprintf(s.tap, target.X*extent.X/1000, target.Y*extent.Y/1000, flag))(w, r)
				}
			}
			open, write := reply(fmt.Sprintf(s.open, phonetest.ChatPackage)), reply(fmt.Sprintf(s.write, message))
			e := serve(t, open, says("Let me see."), tap("Alice", ""), tap("Message", ""),
				write, tap("Send", s.flag), reply(s.end))

			asked := 0
			agent, err := phone.New(phone.Config{
				Device: phonetest.Open(t, p), Model: e.client(t, Config{Dialect: d}),
				Confirm: func(context.Context, phone.Question) (bool, error) { asked++; return true, nil },
			})
			if err != nil {
				t.Fatal(err)
			}
			result, err := agent.Run(t.Context(), "Tell Alice that I am nearly there")
			if err != nil || result.Outcome != phone.Finished || result.Message == "" || asked != 1 {
				t.Fatalf("got %s (%q), %v after %d questions; want a finish after one", result.Outcome, result.Message, err, asked)
			}
			isTheMessage := func(e phonetest.Effect) bool {
				return e.Kind == "message" && e.To == "Alice" && e.Text == message
			}
			if !slices.ContainsFunc(p.Effects(), isTheMessage) {
				t.Errorf("the message was not sent: %+v", p.Effects())
			}
			if !strings.Contains(e.requests()[2].text(), "the reply has no") {
				t.Error("the model was not told what was wrong with its reply")
			}
		})
	}
}
