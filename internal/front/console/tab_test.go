package console

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/dev/testenv"
)

// chromium is the browser that a test's tabs share.
type chromium struct{ ctx context.Context }

func launch(t *testing.T) chromium {
	t.Helper()
	if testing.Short() {
		t.Skip("a browser is slow to start")
	}
	path := testenv.Program(t, "chromium", "chromium-browser", "google-chrome")
	opts := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		// These two spare the processor.
		chromedp.Flag("process-per-site", true), chromedp.Flag("force-prefers-reduced-motion", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Env("XDG_CONFIG_HOME="+t.TempDir(), "XDG_CACHE_HOME="+t.TempDir()))
	ctx, stop := chromedp.NewExecAllocator(context.Background(), opts...)
	t.Cleanup(stop)
	ctx, quit := chromedp.NewContext(ctx)
	t.Cleanup(quit)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return chromium{ctx}
}

// tab is a page that is worked with real clicks and keys.
type tab struct {
	t   *testing.T
	ctx context.Context
}

// open fails the test if the page throws, or breaks its content policy.
func (c chromium) open(t *testing.T, link string) tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(c.ctx, chromedp.WithNewWindow(true))
	b := tab{t, ctx}
	b.do(chromedp.EmulateViewport(900, 800))
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for m, err := range messages {
			// A refused request is logged too, and is the page's to deal with.
			if err != nil || strings.HasPrefix(m.Text, "Failed to load resource") {
				continue
			}
			if m.Type == chromedp.ConsoleError || m.IsException() {
				t.Errorf("the page logged: %s", m.Text)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		<-done
	})
	b.do(chromedp.Navigate(link))
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// await evaluates a script until it gives something other than null.
func await[T any](b tab, script string) T {
	b.t.Helper()
	var v *T
	defer func() {
		if v == nil {
			text, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("document.body.innerText"))
			b.t.Logf("the page says:\n%s", text)
		}
	}()
	eventually(b.t, script, func() bool {
		v, _ = chromedp.Run(b.ctx, chromedp.Evaluate[*T](script)) // It fails while a page reloads.
		return v != nil
	})
	return *v
}

// see waits until a visible element that matches selector holds text.
func (b tab) see(selector, text string) {
	b.t.Helper()
	b.find(selector, text, "true")
}

// inView is [tab.see] for an element that needs no scrolling to be seen whole.
func (b tab) inView(selector, text string) {
	b.t.Helper()
	b.find(selector, text, "(r => r.top > -1 && r.bottom < innerHeight + 1)(e.getBoundingClientRect())")
}

func (b tab) find(selector, text, condition string) {
	b.t.Helper()
	await[bool](b, fmt.Sprintf(`[...document.querySelectorAll(%q)]
		.some(e => e.checkVisibility() && e.textContent.includes(%q) && %s) || null`, selector, text, condition))
}

// load takes the tab to another page, or to the same one afresh.
func (b tab) load(link string) {
	b.t.Helper()
	b.do(chromedp.Evaluate[chromedp.Void](fmt.Sprintf("window.left = true; location.replace(%q)", link)))
	await[bool](b, "!window.left || null")
}

// shrink gives the tab a phone's window.
func (b tab) shrink() { b.do(chromedp.EmulateViewport(390, 700)) }

// place returns where in the window a point of an enabled element is. If the
// point is out of sight it scrolls there, and gives the page two frames to react.
func (b tab) place(selector string, p actions.Point) (x, y float64) {
	b.t.Helper()
	at := await[[2]float64](b, fmt.Sprintf(`(e => {
		if (window.scrolling || !e?.checkVisibility() || e.matches(":disabled")) return null;
		const r = e.getBoundingClientRect();
		const at = [r.x + r.width * %d / 1000, r.y + r.height * %d / 1000];
		if (e.contains(document.elementFromPoint(...at))) return at;
		scrollBy(0, at[1] - innerHeight / 2);
		window.scrolling = true;
		requestAnimationFrame(() => requestAnimationFrame(() => window.scrolling = false));
		return null;
	})(document.querySelector(%q))`, p.X, p.Y, selector))
	return at[0], at[1]
}

// press works a control by keyboard, which a page that is still moving cannot make miss.
func (b tab) press(name string) {
	b.t.Helper()
	b.write(name, "\r")
}

func (b tab) write(name, keys string) {
	b.t.Helper()
	await[bool](b, fmt.Sprintf(`(e => {
		e?.focus();
		return e === document.activeElement || null;
	})(document.querySelector("[name=%s]"))`, name))
	b.do(chromedp.KeyEvent(keys))
}

var middle = actions.Point{X: 500, Y: 500}

func (b tab) click(name string) {
	b.t.Helper()
	b.do(chromedp.MouseClickXY(b.place("[name="+name+"]", middle)))
}

const touchable = ".screen.touchable:has(image[href])"

func (b tab) touch(p actions.Point) {
	b.t.Helper()
	b.do(chromedp.MouseClickXY(b.place(touchable, p)))
}

func (b tab) swipe(from, to actions.Point) {
	b.t.Helper()
	x1, y1 := b.place(touchable, from)
	x2, y2 := b.place(touchable, to)
	b.do(chromedp.DragAndDropXY(x1, y1, x2, y2))
}
