package stock

import "strings"

// LinkTarget returns the app that takes a link, and the page that it leads to.
// Only the shop takes any: shop://checkout, and whatever else is under shop:// or
// https://shop.example.com, which leads to its first page.
func LinkTarget(link string) (app App, page string, ok bool) {
	app, _ = Find(ShopPackage)
	address, _, _ := strings.Cut(link, "?")
	if address == "shop://checkout" {
		return app, "shop/checkout", true
	}
	onWeb := strings.HasPrefix(address+"/", "https://shop.example.com/")
	return app, app.Name, onWeb || strings.HasPrefix(link, "shop://")
}
