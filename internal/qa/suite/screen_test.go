package suite

import (
	"errors"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/yamlfile"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const receipt = `<hierarchy><node bounds="[0,0][400,800]" enabled="true">
  <node text="Sent ¥112.50" bounds="[0,0][400,50]" enabled="true"/>
  <node text="Hidden error" bounds="[0,0][0,0]" enabled="true"/>
  <node class="EditText" resource-id="bank:id/memo" text="Memo" hint="Memo" focused="true"
	bounds="[0,50][400,100]" enabled="true"/>
  <node class="EditText" resource-id="bank:id/pin" text="135790" password="true"
	bounds="[0,100][400,150]" enabled="true"/>
  <node clickable="true" enabled="false"
	bounds="[0,150][400,200]"><node text="Send again" enabled="true" bounds="[0,150][400,200]"/></node>
  <node clickable="true" enabled="true" bounds="[0,200][400,250]">
    <node text="Save payee" enabled="true" bounds="[0,200][300,250]"/>
    <node checkable="true" checked="true" enabled="true" bounds="[300,200][400,250]"/>
  </node>
</node></hierarchy>`

func parseCheck(t *testing.T, yaml string) check {
	t.Helper()
	var k check
	if err := yamlfile.Decode("check", []byte(yaml), &k); err != nil {
		t.Fatal(err)
	}
	return k.bind(flow.Vars{"amount": "112.50", "dots": "1...50"})
}

func TestChecksOfAScreen(t *testing.T) {
	tree, err := uitree.Parse(strings.NewReader(receipt))
	if err != nil {
		t.Fatal(err)
	}
	s := newScreen(uitree.Screen{Package: "bank", Activity: "bank.ui.ReceiptActivity"}, tree, nil, tree)
	for yaml, found := range map[string]string{ // An empty text means that it holds.
		`text: sent ¥{{amount}}`:                      "",
		`text: 12.50`:                                 "not found among: Sent ¥112.50 | Memo",
		`text: 135790`:                                "not found",
		`no_text: error`:                              "",
		`no_text: Sent`:                               `the screen shows "Sent ¥112.50"`,
		`pattern: ^Sent ¥\d+\.\d\d$`:                  "",
		`pattern: ¥{{dots}}`:                          "not found",
		`app: bank`:                                   "",
		`app: ban`:                                    "the app in front is bank",
		`activity: ReceiptActivity`:                   "",
		`activity: .ui.ReceiptActivity`:               "",
		`activity: Activity`:                          "the activity in front is bank.ui.ReceiptActivity",
		`element: Send again`:                         "",
		`element: {text: Send again, enabled: true}`:  "it is not enabled",
		`element: {text: Save payee, checked: true}`:  "",
		`element: {text: Save payee, checked: false}`: "it is checked",
		`element: {id: memo, value: "", focused: on}`: "",
		`element: {id: "bank:id/memo", value: Rent}`:  `its value is ""`,
		`element: {id: pin, value: 135790}`:           "never read",
		`element: {id: pim}`:                          "not found among: #pin | #memo",
		`element: {id: gone, checked: false}`:         "not found",
	} {
		err := s.satisfies(parseCheck(t, yaml))
		if (err == nil) != (found == "") || (err != nil && !strings.Contains(err.Error(), found)) {
			t.Errorf("%s: got %v, want %q", yaml, err, found)
		}
	}
}

func TestAMissingTreeIsNeverAnAbsence(t *testing.T) {
	canvas, err := uitree.Parse(strings.NewReader(
		`<hierarchy><node class="WebView" bounds="[0,0][400,800]"/></hierarchy>`))
	if err != nil {
		t.Fatal(err)
	}
	for name, s := range map[string]screen{
		"no tree":     newScreen(uitree.Screen{}, nil, errors.New("the screen is protected"), nil),
		"bare canvas": newScreen(uitree.Screen{}, canvas, nil, canvas),
	} {
		err := s.satisfies(parseCheck(t, "no_text: Error"))
		if err == nil || !strings.Contains(err.Error(), "cannot be read") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
