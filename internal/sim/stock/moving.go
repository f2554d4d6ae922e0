package stock

import (
	"fmt"
	"image"
	"time"

	"github.com/phoneagent/phoneagent/internal/sim/ui"
	"github.com/phoneagent/phoneagent/internal/sketch"
)

// movingPages are the shop's pages that change by themselves, and those that
// take their place. They share one window, so only their pixels tell them apart.
var movingPages = []string{
	"shop/carousel", "shop/covered", "shop/hint", "shop/countdown", "shop/bare", "shop/loading", "shop/loaded",
}

const (
	carouselBeat = 3 * time.Second
	hintBeat     = 5 * time.Second
	bannerHeight = 160
	dealCents    = 250000
)

func (s *System) movingPage(name string) Page {
	pay := func() {
		s.emit(Effect{Kind: "payment", To: s.say("Corner Shop", "街角小店"), Cents: dealCents})
		s.shop.bought = []Product{{"Deal of the day", "今日特惠", dealCents, orange}}
		s.replace("shop", "shop/receipt")
	}
	total := s.say("Total ", "合计 ") + Money(dealCents)
	var (
		top  *ui.View
		beat time.Duration
	)
	action := button("more", s.say("More deals", "更多优惠"), ui.White, func() { s.shop.deals++ })
	switch name {
	case "shop/carousel", "shop/bare":
		top, beat = s.carousel(), carouselBeat
	case "shop/covered":
		top = card(heading("total", total, 20), grow(&ui.View{}), button("pay", s.say("Pay now", "立即支付"), orange, pay))
		top.Height, top.OnTap = bannerHeight, pay
	case "shop/hint":
		top, beat = s.rotatingHint(), hintBeat
	case "shop/countdown":
		top, beat = s.countdown(), time.Second
	case "shop/loading":
		top, action = text("total", s.say("Loading", "加载中")), button("confirm", s.say("Confirm", "确认"), orange, pay)
	case "shop/loaded":
		top, action = text("total", total), button("confirm", s.say("Confirm", "确认"), orange, pay)
	}
	number := heading("number", fmt.Sprintf(s.say("Page %d", "第 %d 页"), s.shop.deals+1), 18)
	note := s.field("shop/deals#note", s.say("Note", "备注"), ui.TypeText, ui.ActionDone, s.blur)
	p := s.screen(".DealsActivity", s.say("Deals", "优惠"), s.body(name, 24, top, number, note), footer(grow(action)))
	p.Beat, p.Bare = beat, name == "shop/bare"
	return p
}

// turn returns the product that is on show, where one follows another every beat.
func turn(p ui.Painter, beat time.Duration) Product {
	products := Products()
	return products[int(p.Time/beat)%len(products)]
}

func (s *System) carousel() *ui.View {
	draw := func(p ui.Painter, r image.Rectangle) {
		product := turn(p, carouselBeat)
		p.Box(r, p.Px(16), sketch.RGB(uint32(product.color)))
		style := sketch.Style{Size: p.Px(28), Bold: true, Align: sketch.Center, Color: sketch.RGB(uint32(ui.White))}
		p.Text(r, s.title(product), style)
	}
	return &ui.View{
		Class: "ViewPager", Desc: s.say("Offers", "活动"), Height: bannerHeight, Draw: draw,
		OnTap: func() { s.shop.deals++ },
	}
}

func (s *System) rotatingHint() *ui.View {
	draw := func(p ui.Painter, r image.Rectangle) {
		p.Text(r.Inset(p.Px(12)), s.title(turn(p, hintBeat)),
			sketch.Style{Size: p.Px(16), Color: sketch.RGB(uint32(ui.Muted))})
	}
	return &ui.View{
		Desc: s.say("Search", "搜索"), Height: 48, Radius: 12, Fill: ui.White, Draw: draw,
		OnTap: func() { s.shop.deals++ },
	}
}

func (s *System) countdown() *ui.View {
	draw := func(p ui.Painter, r image.Rectangle) {
		left := 3599 - int(p.Time/time.Second)%3600
		words := fmt.Sprintf(s.say("Ends in %02d:%02d", "距结束 %02d:%02d"), left/60, left%60)
		p.Text(r, words, sketch.Style{Size: p.Px(18), Bold: true, Color: sketch.RGB(uint32(red))})
	}
	return &ui.View{ID: "countdown", Height: 32, Draw: draw}
}
