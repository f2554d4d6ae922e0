package sim

import (
	"bytes"
	"context"
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/phoneagent/phoneagent/internal/sim/shell"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// uiautomator exits with 0 even when it fails, as the real one does.
func (p *Phone) uiautomator(ctx context.Context, c shell.Call) int {
	if c.Arg(0) != "dump" {
		return shell.Unsupported
	}
	file := c.Arg(-1)
	if !strings.HasPrefix(file, "/") {
		file = "/sdcard/window_dump.xml"
	}
	if !shell.Sleep(ctx, p.delays().Tree) {
		return 1
	}
	s := read(p, p.shown)
	switch {
	case s.page.Beat > 0 && !s.page.Bare:
		return c.Failf(0, "ERROR: could not get idle state.")
	case p.config.has(NoTree) || s.page.Name == asleepPage:
		return c.Failf(0, "ERROR: null root node returned by UiTestAutomationBridge.")
	}
	var b bytes.Buffer
	fmt.Fprintf(&b, `<?xml version='1.0' encoding='UTF-8' standalone='yes' ?><hierarchy rotation="%d">`,
		p.config.rotation())
	roots := s.tree().Roots
	if s.page.Bare {
		roots[0].Children = nil
	}
	p.writeNodes(&b, roots)
	b.WriteString("</hierarchy>")
	if !strings.HasPrefix(file, "/dev/") {
		p.shell.Files.Write(file, b.Bytes())
	}
	return c.Printf("UI hierchary dumped to: %s\n", file)
}

func (p *Phone) writeNodes(b *bytes.Buffer, nodes []*uitree.Node) {
	for i, n := range nodes {
		fmt.Fprintf(b, `<node index="%d" text="%s" resource-id="%s" class="%s" package="%s" content-desc="%s"`,
			i, escape(n.Text), n.ID, n.Class, n.Package, escape(n.Description))
		fmt.Fprintf(b, ` checkable="%t" checked="%t" clickable="%t" enabled="%t" `+
			`focusable="%[3]t" focused="%[5]t" scrollable="%t"`,
			n.Checkable, n.Checked, n.Clickable, n.Enabled, n.Focused, n.Scrollable)
		fmt.Fprintf(b, ` long-clickable="%t" password="%t" selected="%t" bounds="%s"`,
			n.LongClickable, n.Password, n.Selected, bounds(n.Bounds))
		if p.config.Android >= 15 {
			fmt.Fprintf(b, ` drawing-order="%d" hint="%s"`, i+1, escape(n.Hint))
		}
		b.WriteString(">")
		p.writeNodes(b, n.Children)
		b.WriteString("</node>")
	}
}

func escape(text string) string {
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(text)) // A builder takes every write.
	return b.String()
}
