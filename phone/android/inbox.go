package android

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

// maxMessages is how many of the newest messages are read. Each takes two commands.
const maxMessages = 5

var messageRow = regexp.MustCompile(`(?m)^Row: \d+ _id=(\d+)$`)

// Messages implements [phone.Inbox]. The phone's clock need not agree with the
// computer's, but it tells only seconds, so since may be taken a second early.
func (d *Device) Messages(ctx context.Context, since time.Time) ([]phone.Message, error) {
	out, err := d.shell(ctx, "date +%s")
	if err != nil {
		return nil, err
	}
	now, err := strconv.ParseInt(strings.TrimSpace(out.Stdout), 10, 64)
	if err != nil {
		return nil, say.Errorf("the phone did not tell the time: %s", said(out))
	}
	from := time.Unix(now, 0).Add(-time.Since(since))
	rows, err := d.queryInbox(ctx, "_id", fmt.Sprintf("date>=%d", from.UnixMilli()))
	if err != nil {
		return nil, err
	}
	var messages []phone.Message
	for _, row := range messageRow.FindAllStringSubmatch(rows, maxMessages) {
		m := phone.Message{ID: row[1]}
		if m.Sender, err = d.messageField(ctx, m.ID, "address"); err != nil {
			return nil, err
		}
		if m.Text, err = d.messageField(ctx, m.ID, "body"); err != nil {
			return nil, err
		}
		messages = append(messages, m)
	}
	return messages, nil
}

// messageField reads one column of one row. The phone escapes nothing, so with
// any more a message could pose as another, or name its own sender.
func (d *Device) messageField(ctx context.Context, id, column string) (string, error) {
	row, err := d.queryInbox(ctx, column, "_id="+id)
	return strings.TrimSpace(strings.TrimPrefix(row, "Row: 0 "+column+"=")), err
}

// queryInbox returns the rows that meet a condition, newest first.
func (d *Device) queryInbox(ctx context.Context, column, where string) (string, error) {
	const query = "content query --uri content://sms/inbox --projection %s --where '%s' --sort 'date DESC'"
	out, err := d.shell(ctx, fmt.Sprintf(query, column, where))
	switch {
	case err != nil, strings.HasPrefix(out.Stdout, "No result found"):
		return "", err
	case !strings.HasPrefix(out.Stdout, "Row: "): // A refusal may exit with 0.
		return "", say.Errorf("the phone does not let adb read its messages: %s", said(out))
	}
	return out.Stdout, nil
}
