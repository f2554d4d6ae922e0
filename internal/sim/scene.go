package sim

import (
	"fmt"
	"hash/crc32"
	"image"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/internal/sim/stock"
	"github.com/phoneagent/phoneagent/internal/sim/ui"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const (
	statusBarHeight = 28
	navBarHeight    = 20
	dialogWidth     = 312

	systemUI   = "com.android.systemui"
	lockPage   = "lock"
	asleepPage = "asleep"
)

// windowType is one of WindowManager.LayoutParams' types.
type windowType struct {
	name   string
	number int
}

// window is one visible window.
type window struct {
	title, pkg string
	user       int
	kind       windowType
	frame      image.Rectangle
	root       *ui.View // Nil for a system bar.
	dialog     bool
	secure     bool
	focused    bool
}

func (w window) id() string {
	return fmt.Sprintf("%07x", crc32.ChecksumIEEE(fmt.Append(nil, w.title, w.dialog, w.user))>>4)
}

func (w window) String() string { return fmt.Sprintf("Window{%s u%d %s}", w.id(), w.user, w.title) }

// scene is what is on the screen between one change and the next.
type scene struct {
	page     stock.Page // The one in front.
	activity window     // The window of the activity in front, visible or not.
	windows  []window   // Bottom first.
	field    *ui.View   // The focused field, or nil.
	keyboard bool
	built    time.Time
	frames   [2]*frame // The latest as a person sees it, and with secure windows black.
}

// actual returns the scene that inputs act on.
func (p *Phone) actual() *scene {
	if s := p.scene; s == nil || (s.page.Beat >= time.Second && time.Since(s.built) >= s.page.Beat) {
		p.scene = p.compose()
	}
	return p.scene
}

// shown returns the scene on the screen, which can lag behind the actual one.
func (p *Phone) shown() *scene {
	if p.previous != nil && time.Since(p.changed) < p.latency.Lag {
		return p.previous
	}
	return p.actual()
}

func (p *Phone) compose() *scene {
	size, px := p.config.Size, p.density.Px
	content := image.Rect(0, px(statusBarHeight), size.X, size.Y-px(navBarHeight))
	pages := p.apps.Pages()
	s := &scene{page: pages[len(pages)-1], built: time.Now()}
	s.activity = p.appWindow(s.page, content)
	if p.locked || p.asleep {
		s.page = p.apps.LockScreen()
		s.windows = []window{p.keyguard(s.page, content)}
		if p.asleep {
			s.page.Name = asleepPage
		}
	} else {
		for _, page := range pages[:len(pages)-1] {
			s.windows = append(s.windows, p.appWindow(page, content))
		}
		s.activity.focused = true
		s.windows = append(s.windows, s.activity)
		s.field = focusedField(s.page.Root)
		if s.field != nil && p.apps.KeyboardUp {
			keyboard := p.keyboardWindow(s.field.Field, content)
			content.Max.Y = keyboard.frame.Min.Y
			ui.Layout(s.page.Root, content, p.density)
			s.windows, s.keyboard = append(s.windows, keyboard), true
		}
	}
	s.windows = append(s.windows,
		window{
			title: "StatusBar", pkg: systemUI, kind: windowType{"STATUS_BAR", 2000},
			frame: image.Rect(0, 0, size.X, content.Min.Y),
		},
		window{
			title: "NavigationBar0", pkg: systemUI, kind: windowType{"NAVIGATION_BAR", 2019},
			frame: image.Rect(0, size.Y-px(navBarHeight), size.X, size.Y),
		})
	return s
}

func (p *Phone) appWindow(page stock.Page, content image.Rectangle) window {
	w := window{
		title: page.Package + "/" + page.Activity, pkg: page.Package, user: p.userOf(page.Package), root: page.Root,
		kind: windowType{"BASE_APPLICATION", 1}, frame: image.Rectangle{Max: p.config.Size}, dialog: page.Dialog,
		secure: page.Secure,
	}
	if page.Dialog {
		width := p.density.Px(dialogWidth)
		size := image.Pt(width, page.Root.HeightAt(width, p.density))
		content = image.Rectangle{Max: size}.Add(p.config.Size.Sub(size).Div(2))
		w.kind, w.frame = windowType{"APPLICATION", 2}, content
	}
	ui.Layout(page.Root, content, p.density)
	return w
}

func (p *Phone) keyguard(page stock.Page, content image.Rectangle) window {
	ui.Layout(page.Root, content, p.density)
	return window{
		title: "NotificationShade", pkg: systemUI, kind: windowType{"NOTIFICATION_SHADE", 2040},
		frame: image.Rectangle{Max: p.config.Size}, root: page.Root, focused: true,
	}
}

func focusedField(root *ui.View) *ui.View {
	for v := range root.Visible() {
		if v.Field != nil && v.Field.Focused {
			return v
		}
	}
	return nil
}

func (s *scene) focused() window {
	return s.windows[slices.IndexFunc(s.windows, func(w window) bool { return w.focused })]
}

// windowAt returns the window with views that a touch reaches. The focused one
// takes whatever falls outside it.
func (s *scene) windowAt(at image.Point) window {
	for _, w := range slices.Backward(s.windows) {
		if w.focused || (w.root != nil && at.In(w.frame)) {
			return w
		}
	}
	return s.focused()
}

// editor returns the focused field as a keyboard sees it, or nil.
func (s *scene) editor() *ui.Field {
	if s.field == nil {
		return nil
	}
	return s.field.Field
}

func (s *scene) secure() bool {
	return slices.ContainsFunc(s.windows, func(w window) bool { return w.secure })
}

func (s *scene) tree() *uitree.Tree {
	w := s.focused()
	return ui.Tree(w.root, w.pkg)
}
