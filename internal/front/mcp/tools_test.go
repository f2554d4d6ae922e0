package mcp

import (
	"image"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
	"github.com/phoneagent/phoneagent/screenshot"
)

func TestPhonesComeAndGo(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, setup{})
		if list, _ := use[deviceList](l, "list_devices", nil); len(list.Devices) != 0 {
			t.Errorf("devices: %v", list)
		}
		l.fails("observe", nil, "no phone is connected")
		l.fails("run_task", args{"task": "look"}, "no phone is connected")

		first := l.plug("first", phonetest.PageSettings)
		s, a := use[screen](l, "observe", nil)
		if s.Device != "first" || s.Package != phonetest.SettingsPackage || len(a.image) == 0 {
			t.Errorf("observe: %+v, with an image of %d bytes", s, len(a.image))
		}
		installed, _ := use[appList](l, "list_apps", nil)
		if !slices.Contains(installed.Apps, app{Name: "Shop", Package: phonetest.ShopPackage}) {
			t.Errorf("apps: %v", installed)
		}

		l.adb.Remove(first)
		l.fails("observe", nil, "first")
		l.plug("second", "")
		l.plug("third", "")
		l.fails("observe", nil, "choose one with the argument device")
		s = l.observe("third")
		l.fails("observe", args{"device": "fourth"}, "choose from")
		l.act(s, args{"action": "wait", "seconds": 0.01}, phone.StatusDone)
	})
}

func TestTheUsersChoiceOfPhoneIsALimit(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, setup{settings: func(s *config.Settings) { s.DeviceID = "work" }})
		l.plug("work", "")
		l.plug("private", "")
		list, _ := use[deviceList](l, "list_devices", nil)
		if len(list.Devices) != 1 || list.Devices[0].ID != "work" || !list.Devices[0].Ready {
			t.Errorf("devices: %v", list)
		}
		l.fails("observe", args{"device": "private"}, "limited")
		l.fails("list_apps", args{"device": "private"}, "limited")
		l.fails("run_task", args{"device": "private", "task": "look"}, "limited")
	})
}

func TestEachAction(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, setup{})
		p := l.plug("", "")
		s := l.observe("")
		do := func(in args) { t.Helper(); s = *l.act(s, in, phone.StatusDone).Screen }
		do(args{"action": "launch", "app": "Shop"})
		do(l.tap(s, "Search products"))
		do(args{"action": "type", "text": "mug"})
		contains(t, strings.Join(s.Elements, "\n"), `= "mug"`)
		do(args{"action": "key", "key": "DELETE"})
		do(args{"action": "back"})
		do(args{"action": "home"})
		p.Show(phonetest.PageList)
		s = l.observe("")
		before := s.Elements
		do(args{"action": "swipe", "point": []int{500, 700}, "to": []int{500, 300}})
		if slices.Equal(before, s.Elements) {
			t.Errorf("the list did not move: %q", before)
		}
	})
}

func TestPixelsAreThoseOfTheImage(t *testing.T) {
	seen := &view{obs: &phone.Observation{Image: &screenshot.Image{Size: image.Pt(700, 1400)}}}
	got, err := actArgs{Action: verbSwipe, Pixel: []int{350, 700}, ToPixel: []int{70, 140}}.action(seen)
	if want := (actions.Swipe{From: actions.Point{X: 500, Y: 500}, To: actions.Point{X: 100, Y: 100}}); got != want {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestBadArgumentsSendNothing(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, setup{})
		p := l.plug("", phonetest.PageCheckout)
		l.fails("act", args{"observation_id": 1, "action": "back"}, "call observe")
		s := l.observe("")
		for want, in := range map[string]args{
			"needs element":      {"action": "double_tap"},
			"as [x, y]":          {"action": "long_press", "point": []int{5}},
			"not both":           {"action": "tap", "element": 1, "point": []int{5, 5}},
			"has no element 99":  {"action": "tap", "element": 99},
			"thousandths":        {"action": "tap", "point": []int{540, 2100}},
			"no pixel of":        {"action": "tap", "pixel": []int{5000, 5}},
			"drag needs to":      {"action": "drag", "element": 1},
			"swipe needs to":     {"action": "swipe", "element": 1},
			"tap the field":      {"action": "type", "element": 1, "text": "x"},
			"needs text":         {"action": "type"},
			"name is empty":      {"action": "launch"},
			"out of range":       {"action": "wait", "seconds": 1e30},
			"long_press":         {"action": "click"},
			"additional propert": {"action": "tap", "element": 1, "approve": true},
		} {
			in["observation_id"] = s.Observation
			l.fails("act", in, want)
		}
		l.fails("run_task", args{"task": " "}, "empty")
		if inputs := p.Inputs(); len(inputs) > 0 {
			t.Errorf("inputs: %v", inputs)
		}
	})
}

func TestAScreenThatIsGoneIsNotActedOn(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, setup{})
		p := l.plug("", phonetest.PageShop)
		old := l.observe("")
		l.observe("")
		latest := *l.act(old, l.tap(old, "Coffee beans"), phone.StatusDropped).Screen

		p.Show(phonetest.PagePaySheet)
		r := l.act(latest, l.tap(latest, "Coffee beans"), phone.StatusDropped)
		contains(t, strings.Join(r.Screen.Elements, "\n"), "Pay now")
		if inputs := p.Inputs(); len(inputs) > 0 {
			t.Errorf("inputs: %v", inputs)
		}
	})
}

func TestOfCallsSideBySideOneActs(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, setup{})
		p := l.plug("", phonetest.PageSettings)
		tap := l.tap(l.observe(""), "Bluetooth")
		var wg sync.WaitGroup
		for range 3 {
			wg.Go(func() {
				if _, err := l.try(t.Context(), "act", tap); err != nil {
					t.Error(err)
				}
			})
		}
		wg.Wait()
		if inputs := p.Inputs(); len(inputs) != 1 {
			t.Errorf("inputs: %v", inputs)
		}
	})
}

func TestRunTask(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, setup{
			person: approves(), host: func(h *host.Host) { h.Model = phonetest.NewScript(phonetest.Tap("Pay ¥68.00")) },
		})
		p := l.plug("", phonetest.PageCheckout)
		before := l.observe("")
		r, a := use[taskResult](l, "run_task", args{"task": "buy the coffee"})
		if a.IsError || r.Outcome != phone.Finished || len(r.Irreversible) != 1 || r.RunID == "" ||
			len(p.Payments()) != 1 {
			t.Fatalf("%s, with payments %v", a.text, p.Payments())
		}
		contains(t, r.Irreversible[0], "68.00 CNY")
		l.await("progress", func() bool { return strings.Contains(l.heard(), "Tap “Pay ¥68.00” (done)") })
		l.act(before, args{"action": "back"}, phone.StatusDropped)
	})
}

func TestRunTaskWithoutAModel(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, setup{})
		l.plug("", "")
		l.fails("run_task", args{"task": "look"}, "use observe and act")
		l.observe("")
	})
}

func TestRunTaskGivesData(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, setup{host: func(h *host.Host) { h.Model = phonetest.DemoModel() }})
		l.plug("", "")
		const task = "what is the price of tea"
		l.fails("run_task", args{"task": task, "fields": "price:numbr"}, `did you mean "number"`)
		schema := args{"type": "object", "properties": args{"price": args{"type": "number"}}}
		for _, in := range []args{{"task": task, "fields": "price:number"}, {"task": task, "schema": schema}} {
			r, a := use[taskResult](l, "run_task", in)
			if !strings.Contains(string(r.Data), `{"price":45`) || len(r.Sources) != 1 || !r.Sources[0].Seen {
				t.Errorf("%v: %s", in, a.text)
			}
		}
	})
}
