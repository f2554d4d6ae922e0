package stock

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/sim/ui"
	"github.com/phoneagent/phoneagent/internal/sketch"
)

// feed is a pager with one clip to a page.
func (s *System) feed(name string) Page {
	clip := &ui.View{
		ID: "clip", Text: fmt.Sprintf(s.say("Clip %d", "短片 %d"), s.offsets[name]+1),
		Grow: true, Size: 32, Align: sketch.Center,
	}
	pager := &ui.View{Class: "ViewPager", ID: "feed", Grow: true, Children: []*ui.View{clip}}
	pager.OnTurn = func(forward bool) {
		if forward {
			s.offsets[name]++
		} else {
			s.offsets[name] = max(s.offsets[name]-1, 0)
		}
	}
	return s.screen(".FeedActivity", s.say("Clips", "短片"), pager)
}

// queue is a list that is put in order by dragging.
func (s *System) queue(name string) Page {
	order := strings.Fields(cmp.Or(s.texts[name], s.say("Dawn Noon Dusk", "清晨 正午 黄昏")))
	var rows []*ui.View
	for i, title := range order {
		drop := func(item *ui.View) {
			others := slices.DeleteFunc(slices.Clone(order), func(other string) bool { return other == item.Text })
			s.texts[name] = strings.Join(slices.Insert(others, i, item.Text), " ")
		}
		rows = append(rows, &ui.View{ID: "queued", Text: title, Height: 64, PadX: 16, Fill: ui.White, OnDrop: drop})
	}
	return s.screen(".QueueActivity", s.say("Up next", "播放队列"), s.body(name, 12, rows...))
}
