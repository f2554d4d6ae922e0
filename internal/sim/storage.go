package sim

import (
	"context"
	"net/url"
	"path"
	"strings"

	"github.com/phoneagent/phoneagent/internal/sim/shell"
)

// Storage is the folder that holds Download, Pictures and the like.
const Storage = "/storage/emulated/0/"

// Files returns the phone's file system.
func (p *Phone) Files() *shell.Files { return &p.shell.Files }

// content answers for the content providers.
func (p *Phone) content(_ context.Context, c shell.Call) int {
	if c.Arg(0) == "query" && c.Option("--uri") == "content://sms/inbox" {
		return p.queryInbox(c)
	}
	if c.Arg(0) != "call" || c.Option("--method") != "scan_file" {
		return shell.Unsupported
	}
	p.scan(c.Option("--arg"))
	return c.Printf("Result: Bundle[{android.intent.extra.STREAM=content://media/external_primary/file/1}]\n")
}

// scanBroadcast is the older way to have a file scanned.
func (p *Phone) scanBroadcast(c shell.Call) int {
	if address, err := url.Parse(c.Option("-d")); err == nil {
		p.scan(address.Path)
	}
	return c.Printf("Broadcast completed: result=0\n")
}

// scan lets the apps pick a picture, which they cannot before.
func (p *Phone) scan(file string) {
	if _, exists := p.Files().Read(file); exists && strings.HasPrefix(file, Storage+"Pictures/") {
		p.with(func() { p.change(func() { p.apps.Gallery = append(p.apps.Gallery, path.Base(file)) }) })
	}
}
