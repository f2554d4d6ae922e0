package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/run/host"
)

// A channel is a way to reach a person besides the terminal. If its flags or
// the settings ask for it, it joins the host's jobs through [host.Host.Attach].
// The stop function may be nil.
type channel func(ctx context.Context, h *host.Host) (stop func(), err error)

// channelFlags adds the flags of every channel to cmd, and returns them as one,
// whose stop function is never nil.
func (a *app) channelFlags(cmd *cobra.Command) channel {
	return joinChannels(a.consoleFlags(cmd), a.notifyFlags(cmd))
}

func joinChannels(channels ...channel) channel {
	return func(ctx context.Context, h *host.Host) (func(), error) {
		var stops []func()
		stopAll := func() {
			for _, stop := range slices.Backward(stops) {
				stop()
			}
		}
		for _, open := range channels {
			if open == nil {
				continue
			}
			stop, err := open(ctx, h)
			if err != nil {
				stopAll()
				return nil, err
			}
			if stop != nil {
				stops = append(stops, stop)
			}
		}
		return stopAll, nil
	}
}
