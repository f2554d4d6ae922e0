package console

import (
	"context"
	"encoding/hex"
	"fmt"
	"hash/fnv"
	"net/http"
	"slices"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const (
	// lookEvery is the most often that a phone is captured for pages, however many are open.
	lookEvery = 600 * time.Millisecond
	// keptScreens is how many screens back a click may refer to.
	keptScreens = 12
)

type screenView struct {
	ID        string      `json:"id"`
	App       string      `json:"app"`
	Protected bool        `json:"protected,omitempty"`
	Asleep    bool        `json:"asleep,omitempty"`
	Password  bool        `json:"password,omitempty"` // A password field has the focus.
	Size      uitree.Size `json:"size"`               // In which a decision's target is measured.
	Image     *picture    `json:"image,omitempty"`
}

// picture is an image in JSON.
type picture struct {
	MIME string `json:"mime"`
	Data []byte `json:"data"`
}

func pictureOf(m *screenshot.Image) *picture {
	if m == nil {
		return nil
	}
	return &picture{MIME: m.MIME, Data: m.Data}
}

// newScreenView gives equal screens the same ID, so that a still one is sent once.
func newScreenView(m *screenshot.Image, screen uitree.Screen, app string, protected bool) screenView {
	hash := fnv.New64a()
	hash.Write(fmt.Append(nil, screen.Focus, app, protected, screen.Asleep))
	if m != nil {
		hash.Write(m.Data)
	}
	return screenView{
		ID: hex.EncodeToString(hash.Sum(nil)), App: app, Protected: protected, Asleep: screen.Asleep,
		Password: screen.Field.Password(),
		Size:     uitree.Size(screen.Size), Image: pictureOf(m),
	}
}

// viewer shares looks at one phone among all pages, and remembers the last few
// so that a click is judged on the screen that the person saw.
type viewer struct {
	turn    *semaphore.Weighted // Guards the rest, and the phone.
	look    func(context.Context) (*phone.Observation, error)
	seen    []shownScreen // Oldest first.
	looked  time.Time
	looks   int // How many looks there have been.
	touched int // How many there had been at the last input.

	// These are set if the viewer has its own session.
	session Inspector
	idle    *time.Timer
}

type shownScreen struct {
	view screenView
	obs  *phone.Observation
	look int // Which look it came from, counting from 1.
}

func newViewer(look func(context.Context) (*phone.Observation, error)) *viewer {
	return &viewer{turn: semaphore.NewWeighted(1), look: look}
}

func (v *viewer) current(ctx context.Context) (screenView, error) {
	if err := v.turn.Acquire(ctx, 1); err != nil {
		return screenView{}, err
	}
	defer v.turn.Release(1)
	if time.Since(v.looked) >= lookEvery {
		obs, err := v.look(ctx)
		if err != nil {
			return screenView{}, err
		}
		view := newScreenView(obs.Image, obs.Screen, obs.App, obs.Protected)
		v.seen = slices.DeleteFunc(v.seen, func(s shownScreen) bool { return s.view.ID == view.ID })
		v.looks++
		v.seen = append(v.seen[max(len(v.seen)-keptScreens+1, 0):], shownScreen{view, obs, v.looks})
		v.looked = time.Now()
	}
	return v.seen[len(v.seen)-1].view, nil
}

// on calls f with the screen that has this ID.
func (v *viewer) on(ctx context.Context, id string, f func(shownScreen) error) error {
	if err := v.turn.Acquire(ctx, 1); err != nil {
		return err
	}
	defer v.turn.Release(1)
	i := slices.IndexFunc(v.seen, func(s shownScreen) bool { return s.view.ID == id })
	if i < 0 {
		return refuse(http.StatusConflict, "that screen is out of date, so nothing was done: look at the screen again")
	}
	return f(v.seen[i])
}
