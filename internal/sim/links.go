package sim

import (
	"context"

	"github.com/phoneagent/phoneagent/internal/sim/shell"
	"github.com/phoneagent/phoneagent/internal/sim/stock"
)

// resolveLink answers "pm resolve-activity" for an intent with a link.
func resolveLink(c shell.Call) int {
	app, _, ok := stock.LinkTarget(c.Option("-d"))
	if !ok {
		return c.Printf("No activity found\n")
	}
	return c.Printf("priority=0 preferredOrder=0 match=0x208000 specificIndex=-1 isDefault=true\n%s/%s\n",
		app.Package, app.Activity)
}

// openLink answers "am start" for an intent with a link.
func (p *Phone) openLink(ctx context.Context, c shell.Call) int {
	link := c.Option("-d")
	c.Printf("Starting: Intent { act=android.intent.action.VIEW dat=%s }\n", link)
	app, page, ok := stock.LinkTarget(link)
	if !ok || (c.Has("-p") && c.Option("-p") != app.Package) {
		return c.Printf("Error: Activity not started, unable to resolve Intent\n")
	}
	p.deliver(ctx, Input{Kind: "link", Package: app.Package, Text: link}, func() { p.apps.Show(page) })
	return c.Printf("Status: ok\nActivity: %s/%s\nComplete\n", app.Package, app.Activity)
}
