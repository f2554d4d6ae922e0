package mcp

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

func TestAProbeForANewerRevisionIsAnsweredAsByAnOlderServer(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		serverIn, clientOut := io.Pipe()
		clientIn, serverOut := io.Pipe()
		served := make(chan error)
		h := newLab(t, setup{}).host
		go func() { served <- Serve(t.Context(), h, serverIn, serverOut, Options{}) }()
		replies := bufio.NewReader(clientIn)
		exchange := func(request string) string {
			_, _ = io.WriteString(clientOut, request+"\n") // If it fails, so does the reply.
			reply, _ := replies.ReadString('\n')
			return reply
		}
		contains(t, exchange(`{"jsonrpc":"2.0","id":1,"method":"server/discover","params":{"_meta":{`+
			`"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{},`+
			`"io.modelcontextprotocol/clientInfo":{"name":"new","version":"1"}}}}`), `"code":-32601`)
		contains(t, exchange(`{"jsonrpc":"2.0","id":2,"method":"initialize","params":{"protocolVersion":"2025-11-25",`+
			`"capabilities":{},"clientInfo":{"name":"new","version":"1"}}}`), `"protocolVersion":"2025-11-25"`)
		clientOut.Close()
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
}

func TestEveryClientCanGetTheImage(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		for name, structured := range map[string]bool{"codex-mcp-client": false, "another": true} {
			l := newLab(t, setup{name: name})
			l.plug("", "")
			listed, err := l.client.ListTools(t.Context(), nil)
			if err != nil {
				t.Fatal(err)
			}
			for _, tool := range listed.Tools {
				if returnsImage(tool.Name) && (tool.OutputSchema != nil) != structured {
					t.Errorf("%s: the output schema of %s is %v", name, tool.Name, tool.OutputSchema)
				}
			}
			for _, call := range []struct {
				tool       string
				in         args
				structured bool
				want       string
			}{
				{"observe", nil, structured, "observation_id 1"},
				{"act", args{"observation_id": 1, "action": "home"}, structured, "observation_id 2"},
				{"screenshot", nil, false, "observation_id 2"},
			} {
				a, err := l.try(t.Context(), call.tool, call.in)
				if err != nil || a.image == nil || (a.StructuredContent != nil) != call.structured {
					t.Fatalf("%s: %s gave %q (%v), with the structure %v", name, call.tool, a.text, err,
						a.CallToolResult)
				}
				contains(t, a.text, call.want)
			}
		}
	})
}

var askForCode = args{"action": "take_over", "message": "What is the SMS code?"}

func TestACodeIsGivenOnAPageAndTypedOnAProtectedScreen(t *testing.T) {
	var l *lab
	post := func(code string) string {
		reply, err := http.PostForm(l.asked()[0].URL, url.Values{"value": {code}})
		if err != nil {
			return err.Error()
		}
		defer reply.Body.Close()
		page, _ := io.ReadAll(reply.Body) // A part of it fails the comparison.
		return string(page)
	}
	pages := make(chan string, 2)
	l = newLab(t, setup{opensLinks: true, person: func(context.Context) *sdk.ElicitResult {
		pages <- post(" ")
		pages <- post(phonetest.BankCode)
		return &sdk.ElicitResult{Action: "accept"}
	}})
	p := l.plug("", phonetest.PageCode)
	handedBack := l.act(l.observe(""), askForCode, phone.StatusHandedOver)
	contains(t, <-pages, "Nothing is filled in yet", "What is the SMS code?")
	contains(t, <-pages, "Thank you")
	contains(t, handedBack.Message, "{{secret:code}}")

	l.act(*handedBack.Screen, args{"action": "type", "text": "{{secret:code}}"}, phone.StatusDone)
	if strings.Contains(l.heard(), phonetest.BankCode) || len(l.asked()) != 1 || len(p.Inputs()) == 0 {
		t.Errorf("after %d questions the phone got %v, and the caller:\n%s", len(l.asked()), p.Inputs(), l.heard())
	}
	if page := post("1"); strings.Contains(page, "<html") {
		t.Error("the page outlived its question")
	}
}

func TestACodeIsNeverAskedForInAForm(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		for _, opensLinks := range []bool{false, true} {
			var l *lab
			l = newLab(t, setup{opensLinks: opensLinks, person: func(ctx context.Context) *sdk.ElicitResult {
				if asked := l.asked(); asked[len(asked)-1].URL != "" {
					return declines(ctx)
				}
				return fills(args{"done": true, "reply": "889922"})(ctx)
			}})
			l.plug("", "")
			told := l.act(l.observe(""), askForCode, phone.StatusHandedOver)
			if strings.Contains(told.Message, "889922") {
				t.Errorf("the caller was told %q", told.Message)
			}
		}
	})
}
