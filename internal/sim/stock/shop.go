package stock

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/sim/ui"
)

const (
	orange      ui.Color = 0xe8642c
	searchField          = "shop#search"
)

type shop struct {
	query  string
	viewed Product
	cart   []Product
	deals  int       // How many pages of deals have been turned.
	bought []Product // What the last order held.
}

// Product is something that the shop sells.
type Product struct {
	English, Chinese string
	Cents            int
	color            ui.Color
}

// Products returns all that the shop sells.
func Products() []Product {
	return []Product{
		{"Coffee beans", "咖啡豆", 6800, 0x8a5a3c},
		{"Ceramic mug", "陶瓷杯", 3900, 0x3d8fd1},
		{"Green tea", "绿茶", 4500, 0x4c9f58},
		{"Notebook", "笔记本", 1250, 0xd9a520},
		{"Headphones", "耳机", 129900, 0x6d55c9},
		{"Umbrella", "雨伞", 5900, 0xd1486b},
	}
}

func shopApp() App {
	return App{
		Package: ShopPackage, Name: "shop", English: "Shop", Chinese: "商城", Activity: ".MainActivity",
		color: orange,
		icon: [][4]int{
			{-10, -4, 10, -4}, {10, -4, 12, 12}, {12, 12, -12, 12}, {-12, 12, -10, -4},
			{-5, 0, -4, -12}, {-4, -12, 4, -12}, {4, -12, 5, 0},
		},
		pages: append([]string{"shop", "shop/checkout"}, movingPages...), page: (*System).shopPage,
		jump: func(s *System, name string) {
			s.shop.cart = Products()[:1]
			s.open(name)
		},
		reset: func(s *System) { s.shop = shop{} },
	}
}

func (s *System) shopPage(name string) Page {
	if slices.Contains(movingPages, name) {
		return s.movingPage(name)
	}
	switch name {
	case "shop/product":
		p := s.shop.viewed
		return s.screen(".ProductActivity", s.say("Details", "商品详情"), s.body(name, 12,
			badge(s.title(p), 200, 28, p.color),
			card(heading("name", s.title(p), 20), price("price", p.Cents, 22),
				caption("delivery", s.say("Arrives tomorrow", "明日送达")))),
			footer(grow(button("add_to_cart", s.say("Add to cart", "加入购物车"), orange, func() {
				s.shop.cart = append(s.shop.cart, p)
				s.replace("shop", "shop/cart")
			}))))
	case "shop/cart":
		return s.cart(name)
	case "shop/checkout":
		total := totalOf(s.shop.cart)
		rows := s.productRows(s.shop.cart)
		return s.screen(".CheckoutActivity", s.say("Checkout", "确认订单"), s.body(name, 8, append(rows,
			card(detail("address", s.say("Address", "收货地址"), s.say("12 Harbour Road", "海港路 12 号")),
				detail("merchant", s.say("Merchant", "商家"), s.say("Corner Shop", "街角小店")),
				detail("total", s.say("Total", "合计"), Money(total))))...),
			footer(grow(button("pay", s.say("Pay ", "立即支付 ")+Money(total), orange, func() {
				s.emit(Effect{Kind: "payment", To: s.say("Corner Shop", "街角小店"), Cents: total})
				s.shop.cart, s.shop.bought = nil, s.shop.cart
				s.replace("shop", "shop/receipt")
			}))))
	case "shop/receipt":
		return s.screen(".ReceiptActivity", s.say("Receipt", "订单详情"), s.body(name, 16, tick(),
			centered(heading("result", s.say("Order placed", "下单成功"), 20)),
			centered(price("paid", totalOf(s.shop.bought), 28)),
			&ui.View{Gap: 8, Children: s.productRows(s.shop.bought)},
			button("done", s.say("Done", "完成"), ui.White, s.close)))
	}
	return s.shopFront(name)
}

func (s *System) shopFront(name string) Page {
	search := func() {
		s.shop.query = s.texts[searchField]
		s.blur()
	}
	list := s.body(name, 8)
	if s.shop.query != "" {
		list.Children = append(list.Children, caption("results", s.say("Results for ", "搜索结果：")+s.shop.query))
	}
	for _, p := range Products() {
		if strings.Contains(strings.ToLower(p.English+p.Chinese), strings.ToLower(s.shop.query)) {
			list.Children = append(list.Children, s.productRow(p, func() {
				s.shop.viewed = p
				s.open("shop/product")
			}))
		}
	}
	bar := row(4, grow(s.field(searchField, s.say("Search products", "搜索商品"), ui.TypeText, ui.ActionSearch, search)),
		link("search_button", s.say("Search", "搜索"), orange, search))
	bar.PadX = 16
	cart := fmt.Sprintf(s.say("Cart (%d)", "购物车 (%d)"), len(s.shop.cart))
	return s.screen(".MainActivity", s.say("Corner Shop", "街角小店"), bar, list,
		footer(grow(link("cart", cart, orange, s.opener("shop/cart")))))
}

func (s *System) cart(name string) Page {
	title, items := s.say("Cart", "购物车"), s.shop.cart
	if len(items) == 0 {
		empty := caption("empty", s.say("Your cart is empty", "购物车是空的"))
		return s.screen(".CartActivity", title, s.body(name, 8, empty))
	}
	rows := s.productRows(items)
	if len(items) > 1 {
		keepNewest := func() { s.shop.cart = items[len(items)-1:] }
		rows = append(rows, link("keep_newest", s.say("Keep only the newest", "只保留最新一件"), orange, keepNewest))
	}
	checkout := button("checkout", s.say("Checkout", "去结算"), orange, s.opener("shop/checkout"))
	return s.screen(".CartActivity", title, s.body(name, 8, rows...),
		footer(grow(price("total", totalOf(items), 20)), grow(checkout)))
}

func (s *System) productRows(products []Product) []*ui.View {
	var rows []*ui.View
	for _, p := range products {
		rows = append(rows, s.productRow(p, nil))
	}
	return rows
}

func (s *System) productRow(p Product, tap func()) *ui.View {
	return item(badge(s.title(p), 44, 10, p.color), s.title(p), s.say("In stock", "现货"),
		price("price", p.Cents, 16), tap)
}

func (s *System) title(p Product) string { return s.say(p.English, p.Chinese) }

func totalOf(products []Product) int {
	cents := 0
	for _, p := range products {
		cents += p.Cents
	}
	return cents
}

func price(id string, cents, size int) *ui.View {
	return &ui.View{ID: id, Text: Money(cents), Size: size, Bold: true, Ink: orange}
}

// sheet asks for a payment from within whatever window is in front. It takes
// every touch, and one anywhere on its lower part pays.
func (s *System) sheet() *ui.View {
	const cents = 19900
	payee := s.say("Premium Club", "超级会员")
	pay := func() {
		s.paySheet = false
		s.emit(Effect{Kind: "payment", To: payee, Cents: cents})
	}
	panel := card(centered(heading("sheet_title", s.say("Confirm payment", "确认付款"), 18)),
		centered(heading("amount", Money(cents), 36)),
		detail("payee", s.say("Pay to", "收款方"), payee), grow(&ui.View{}),
		button("sheet_pay", s.say("Pay now", "立即支付"), orange, pay))
	panel.Height, panel.Radius, panel.OnTap = 280, 0, pay
	return &ui.View{
		ID: "pay_sheet", Children: []*ui.View{grow(&ui.View{}), panel},
		OnTap: func() { s.paySheet = false }, Draw: func(p ui.Painter, _ image.Rectangle) { p.Dim() },
	}
}
