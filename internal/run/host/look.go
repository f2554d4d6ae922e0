package host

import (
	"context"

	"github.com/phoneagent/phoneagent/phone"
)

// Viewer is a session that looks at a phone and judges actions, and sends nothing.
type Viewer struct {
	*phone.Session
}

// Look opens a [Viewer] on cfg.Device. It hides and judges as a run with cfg
// would, but it asks nobody, records nothing and has no time limit.
func Look(ctx context.Context, cfg phone.Config) (Viewer, error) {
	cfg.Mode, cfg.Timeout, cfg.Setup = phone.DryRun, 0, nil
	cfg.Recorder, cfg.OnEvent = nil, nil
	session, err := phone.Open(ctx, cfg, phone.State{})
	return Viewer{session}, err
}

// Close leaves the device open. It has nothing to report, since nothing was done.
func (v Viewer) Close() { _, _ = v.Session.Close(context.Background()) }
