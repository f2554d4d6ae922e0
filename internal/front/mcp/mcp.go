// Package mcp offers phones to a model over the Model Context Protocol, behind
// the same gate as any run. Start with [Serve].
//
// The caller is a model. So no argument loosens anything, and what it is told is
// put together here from masked steps and screens: nothing that is meant for a
// person, such as a warning or a link, is passed on.
package mcp

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/sync/semaphore"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/run/host"
)

// newestProtocol is the last revision in which a server can ask during a call.
// In later ones it ends the call to ask, and can then neither withdraw a question
// that was answered elsewhere nor hear that the task was cancelled.
const newestProtocol = "2025-11-25"

const defaultIdle = 10 * time.Minute

// Options is what [Serve] needs besides a host.
type Options struct {
	Version string // The program's, for the client to show.
	// Idle is how long a phone is held after the last call. Zero means ten minutes.
	Idle time.Duration
	// Warn is given the failures that belong to no call. It must not be nil.
	Warn func(error)
}

// server is one connection.
type server struct {
	host *host.Host
	opts Options
	life context.Context // When it ends, so does every call.

	call atomic.Pointer[call] // The one that has the turn.

	// turn guards this group. There is one for all phones, since two calls side
	// by side could each spend the last of the quota.
	turn         *semaphore.Weighted
	memory       gate.Memory     // As the last session or task left it.
	secretFields []gate.Decision // Where earlier sessions and tasks typed secrets.
	session      *session        // Nil while no phone is held.
	idle         *time.Timer
	observations int    // How many the caller has been given.
	observed     string // The phone that the last one was of.

	mu       sync.Mutex
	supplied []string // The secrets that a person gave in takeovers.
}

// Serve answers one client until it leaves or ctx ends. By the time it returns,
// the phone is released and its record is closed.
func Serve(ctx context.Context, h *host.Host, in io.Reader, out io.Writer, opts Options) error {
	s := &server{host: h, opts: opts, life: ctx, turn: semaphore.NewWeighted(1)}
	protocol := sdk.NewServer(&sdk.Implementation{Name: "phoneagent", Version: opts.Version}, &sdk.ServerOptions{
		Instructions: instructions,
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
		SupportedProtocolVersions: slices.DeleteFunc(sdk.SupportedProtocolVersions(), func(v string) bool {
			return v > newestProtocol
		}),
	})
	if err := s.addTools(protocol); err != nil {
		return err
	}
	protocol.AddReceivingMiddleware(keepImages)
	err := protocol.Run(ctx, handshakeTransport{&sdk.IOTransport{Reader: io.NopCloser(in), Writer: keepOpen{out}}})

	_ = s.turn.Acquire(context.WithoutCancel(ctx), 1) // It fails only if its context ends.
	s.closeSession()
	if s.idle != nil {
		s.idle.Stop()
	}
	if ctx.Err() != nil || errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

type keepOpen struct{ io.Writer }

func (keepOpen) Close() error { return nil }
