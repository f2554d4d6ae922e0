package doctor

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/model"
	"github.com/phoneagent/phoneagent/prompts"
)

const (
	autoGLMTap   = `do(action="Tap", element=[%d,%d])`
	mobileUseTap = `<tool_call>{"name":"mobile_use","arguments":{"action":"click","coordinate":[%d,%d]}}</tool_call>`
	uiTARSTap    = `Action: click(start_box='(%d,%d)')`
)

func inThousandths(format string) func(image.Point) string {
	return says(fmt.Sprintf(format, 700, 200))
}

func inPixels(format string) func(image.Point) string {
	return func(shown image.Point) string { return fmt.Sprintf(format, shown.X*70/100, shown.Y*20/100) }
}

func TestAim(t *testing.T) {
	for name, tt := range map[string]struct {
		dialect model.Dialect
		reply   func(image.Point) string
		status  Status
		pattern string
	}{
		"autoglm":       {model.AutoGLM, inThousandths(autoGLMTap), Passed, "hit the button, 0 px"},
		"ui-tars":       {model.UITARS, inPixels(uiTARSTap), Passed, `hit the button, \d px`},
		"near the edge": {model.AutoGLM, says(fmt.Sprintf(autoGLMTap, 800, 200)), Passed, "108 px"},
		"pixels as thousandths": {
			model.Qwen, inPixels(mobileUseTap), Failed, `missed by 35\d px.*counts in pixels.*--dialect qwen2\.5\.$`,
		},
		"thousandths as pixels": {
			model.Qwen25, inThousandths(mobileUseTap), Failed, `counts in thousandths.*--dialect qwen\.$`,
		},
		"swapped": {model.AutoGLM, says(fmt.Sprintf(autoGLMTap, 200, 700)), Failed, "y before x"},
		"shrunk by the server": {
			model.Qwen25, says(fmt.Sprintf(mobileUseTap, 306, 192)), Failed, "scaled by 0.60.*max_pixels",
		},
		"blind": {
			model.AutoGLM, says(fmt.Sprintf(autoGLMTap, 500, 500)), Failed, "may not see the image",
		},
		"the origin":          {model.AutoGLM, says(fmt.Sprintf(autoGLMTap, 0, 0)), Failed, "may not see the image"},
		"another dialect":     {model.Qwen, inPixels(uiTARSTap), Failed, "start_box.*--dialect ui-tars"},
		"another, and a miss": {model.AutoGLM, says(fmt.Sprintf(uiTARSTap, 9, 9)), Failed, "--dialect ui-tars"},
		"garbled":             {model.AutoGLM, says("the the " + testKey), Failed, `the the \*\*\*.*chat template`},
		"no tap":              {model.AutoGLM, says(`finish(message="done")`), Warned, "did not tap.*finish"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDoctor(t)
			d.Settings.BaseURL, d.Settings.Dialect = endpoint{reply: tt.reply}.start(t), string(tt.dialect)
			if tt.dialect != model.AutoGLM {
				d.Settings.Observe = phone.ViewImage
			}
			checks := d.Model(t.Context())
			expect(t, checks, Aim, tt.status, tt.pattern)
			expect(t, checks, ModelName, Passed, "in the "+string(tt.dialect))
		})
	}
}

func TestTheTargetIsDrawnWhereItIsJudged(t *testing.T) {
	d := newDoctor(t)
	buttons, target := d.buttons()
	screen, blue := drawScreen("", buttons), color.RGBA{0x1a, 0x5f, 0xd0, 0xff}
	for _, b := range buttons {
		if isTarget := b.Bounds == buttonAt(targetCentre()); isTarget != (b.Label == target) {
			t.Errorf("%s is at %v, and the target is %s", b.Label, b.Bounds, target)
		}
		if x, y := b.Bounds.Min.X, b.Center().Y; screen.At(x+2, y) != blue || screen.At(x-2, y) == blue {
			t.Errorf("the edge of %s is not at %d", b.Label, x)
		}
	}
	d.Settings.Observe, d.Settings.Lang = phone.ViewText, prompts.Chinese
	if p, _ := d.aimPrompt(); p.Image != nil || !strings.Contains(p.Task, "樱桃") ||
		!strings.Contains(p.Elements, `"樱桃" [700,200]`) {
		t.Errorf("a model that reads text got %+v", p)
	}
}

func TestServerKeyAndName(t *testing.T) {
	hit, listed := inThousandths(autoGLMTap), []string{model.DefaultName}
	for name, tt := range map[string]struct {
		server   endpoint
		statuses string
		id       ID
		pattern  string
	}{
		"sound":    {endpoint{names: listed, reply: hit}, "ok ok ok ok", Key, "accepted"},
		"unlisted": {endpoint{names: []string{"glm"}, reply: hit}, "ok ok ok ok", ModelName, "does not list it"},
		"a wrong key": {
			endpoint{listed, 401, says("bad key: " + testKey)}, "ok fail ok skipped",
			Key, `refused it \| HTTP 401 .*bad key: \*\*\*"}} \|`,
		},
		"no balance": {endpoint{nil, 429, says("余额不足")}, "ok fail skipped skipped", Key, "Top the account up"},
		"a wrong name": {
			endpoint{[]string{"a", "b", "llama", "Org/AutoGLM-Phone-9B"}, 404, says("model not found")},
			"ok skipped fail skipped", ModelName, "such as: Org/AutoGLM-Phone-9B",
		},
		"a wrong path": {
			endpoint{nil, 404, says("no such page")}, "fail skipped skipped skipped", Endpoint, "HTTP 404.*ends in /v1",
		},
		"no vision": {
			endpoint{listed, 400, says("not a multimodal model")}, "ok skipped ok fail", Aim, "multimodal",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDoctor(t)
			address := tt.server.start(t)
			d.Settings.BaseURL = address + "?token=another-secret"
			checks := d.Model(t.Context())
			if got := statuses(checks); got != tt.statuses || checks[0].Address != address {
				t.Fatalf("got %s at %s, want %s: %+v", got, checks[0].Address, tt.statuses, checks)
			}
			for _, c := range checks {
				if c.ID == tt.id {
					expect(t, checks, tt.id, c.Status, tt.pattern)
				}
			}
			if all, _ := json.Marshal(
				checks,
			); strings.Contains(string(all), testKey) ||
				strings.Contains(string(all), "another-secret") {
				t.Errorf("a secret is in %s", all)
			}
		})
	}
}

func TestASilentServerEndsWithTheTime(t *testing.T) {
	done := make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-done }))
	defer server.Close()
	defer close(done)
	d := newDoctor(t)
	d.Settings.BaseURL = server.URL
	ctx, stop := within(t.Context(), 50*time.Millisecond)
	defer stop()
	expect(t, d.Model(ctx), Endpoint, Failed, "no answer within 50 ms")
}
