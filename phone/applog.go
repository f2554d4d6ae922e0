package phone

import (
	"context"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
)

// AppLog is an app's crashes and the end of its log, each oldest first.
type AppLog struct {
	Crashes []Crash   `json:"crashes"`
	Lines   []LogLine `json:"lines"`
}

// Log returns an app's crashes and log, with secrets and codes masked. A log can
// hold whatever its app knows, so the policy has to trust the app.
func (s *Session) Log(ctx context.Context, req LogRequest) (AppLog, error) {
	s.turn.Lock()
	defer s.turn.Unlock()
	if s.result != nil {
		return AppLog{}, s.ended
	}
	reader, ok := s.cfg.Device.(LogReader)
	if !ok {
		return AppLog{}, say.Errorf("this phone's log cannot be read")
	}
	if err := s.checkTrusted(ctx, req.Package); err != nil {
		return AppLog{}, say.Errorf("the log is withheld: %w", err)
	}
	crashes, err := reader.Crashes(ctx, req)
	if err != nil {
		return AppLog{}, err
	}
	lines, err := reader.Log(ctx, req)
	if err != nil {
		return AppLog{}, err
	}
	mask := func(text string) string { return s.vault.Mask(text, secret.ForRecord) }
	log := AppLog{Crashes: []Crash{}, Lines: []LogLine{}}
	for _, c := range crashes {
		c.Cause, c.Stack = mask(c.Cause), mask(c.Stack)
		log.Crashes = append(log.Crashes, c)
	}
	for _, line := range lines {
		line.Tag, line.Text = mask(line.Tag), mask(line.Text)
		log.Lines = append(log.Lines, line)
	}
	return log, nil
}

// checkTrusted holds an app to what clearing its data would need: that it is in bounds, and trusted.
func (s *Session) checkTrusted(ctx context.Context, pkg string) error {
	return s.checkSetup(ctx, Setup{Kind: InputClearApp, Package: pkg})
}
