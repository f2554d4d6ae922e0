package cli

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// callConsole uses the API of the console whose link is in a file. A GET is
// repeated until its reply matches. ID in a route stands for the open question.
//
//	console FILE ROUTE PATTERN [BODY]
func callConsole(ts *testscript.TestScript, _ bool, args []string) {
	link, want := regexp.MustCompile(`(http://\S+/)(\?token=\w+)\n`), regexp.MustCompile(args[2])
	var reply []byte
	for limit := time.Now().Add(time.Minute); time.Now().Before(limit); time.Sleep(30 * time.Millisecond) {
		printed, _ := os.ReadFile(ts.MkAbs(args[0])) // It may not be there yet.
		m := link.FindStringSubmatch(string(printed))
		if m == nil {
			continue
		}
		call := func(method, route, body string) []byte {
			r, err := http.NewRequest(method, m[1]+"api/v1/"+route+m[2], strings.NewReader(body))
			ts.Check(err)
			resp, err := http.DefaultClient.Do(r)
			ts.Check(err)
			defer resp.Body.Close()
			data, err := io.ReadAll(resp.Body)
			ts.Check(err)
			return data
		}
		route := args[1]
		if strings.Contains(route, "ID") {
			var state struct{ Questions []struct{ ID string } }
			ts.Check(json.Unmarshal(call(http.MethodGet, "state", ""), &state))
			if len(state.Questions) == 0 {
				continue
			}
			route = strings.Replace(route, "ID", state.Questions[0].ID, 1)
		}
		if len(args) > 3 {
			reply = call(http.MethodPost, route, args[3])
			break
		}
		reply = call(http.MethodGet, route, "")
		if want.Match(reply) {
			break
		}
	}
	if !want.Match(reply) {
		ts.Fatalf("the console replied %.2000s", reply)
	}
}
