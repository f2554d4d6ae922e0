package sim

import (
	"slices"
	"strconv"
	"strings"

	"github.com/phoneagent/phoneagent/internal/sim/shell"
	"github.com/phoneagent/phoneagent/internal/sim/stock"
)

// Receive puts a text message into the inbox.
func (p *Phone) Receive(sender, text string) { p.with(func() { p.apps.Receive(sender, text) }) }

// queryInbox prints one column of the messages that meet "_id=N" or "date>=N", newest first.
func (p *Phone) queryInbox(c shell.Call) int {
	if p.config.Android < 10 {
		return c.Failf(0, "Error while accessing provider:sms\njava.lang.SecurityException: Permission Denial")
	}
	key, value, _ := strings.Cut(c.Option("--where"), "=")
	n, err := strconv.ParseInt(value, 10, 64)
	if err != nil || (key != "_id" && key != "date>") {
		return shell.Unsupported
	}
	column, rows := c.Option("--projection"), 0
	for id, m := range slices.Backward(read(p, func() []stock.SMS { return slices.Clone(p.apps.Inbox) })) {
		if (key == "_id" && int64(id) != n) || (key == "date>" && m.Time.Add(clockAhead).UnixMilli() < n) {
			continue
		}
		fields := map[string]string{"_id": strconv.Itoa(id), "address": m.Sender, "body": m.Text}
		c.Printf("Row: %d %s=%s\n", rows, column, fields[column])
		rows++
	}
	if rows == 0 {
		c.Printf("No result found.\n")
	}
	return 0
}
