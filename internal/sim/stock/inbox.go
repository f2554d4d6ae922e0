package stock

import "time"

// BankSender is who the bank's messages come from.
const BankSender = "95500"

// SMS is a text message that the phone received.
type SMS struct {
	Sender, Text string
	Time         time.Time
}

// Receive puts a text message into the inbox.
func (s *System) Receive(sender, text string) {
	s.Inbox = append(s.Inbox, SMS{Sender: sender, Text: text, Time: time.Now()})
}
