// Package console serves a web page, and the JSON API behind it, from which a
// person watches runs, answers their questions and steers them.
//
// Start with [Listen]. A [Console] is a [phone.Human], and [Console.NewTask]
// shows a run that the caller carries out itself:
//
//	task := c.NewTask()
//	config.Human, config.OnEvent = c, task.Event
//	agent, err := phone.New(config)
//	...
//	task.Begin(console.Run{Controls: agent, Stop: agent.Stop})
//	result, err := agent.Run(ctx, text)
//
// With a [Backend], the page can also start runs. No reader, however slow,
// holds up a run, and all that the console remembers is bounded.
package console

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/phoneagent/phoneagent/internal/front/schedule"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// Options sets up a [Console]. The zero value listens on a free loopback port.
type Options struct {
	// Listen is HOST:PORT. Any host but loopback needs TLS or Insecure.
	Listen string
	// PublicURL is where people reach the console, if a proxy stands in front.
	// It may have a path, which the proxy may strip or leave.
	PublicURL string
	// TLSCert and TLSKey name PEM files.
	TLSCert, TLSKey string
	// Insecure allows plain HTTP beyond loopback.
	Insecure bool
	// Token keeps the link the same from one start to the next. If empty, a
	// random one is made.
	Token string

	Lang prompts.Lang // The page's language, until a visitor picks one.
	Runs string       // The folder of journals. If empty, there are no past runs.
	// Backend lets the page list phones, start tasks and drill. It may be nil.
	Backend Backend
}

// Console is a running server. Its methods may be called from any goroutine.
type Console struct {
	opts   Options
	site   site
	keys   keys
	limits limits
	server *http.Server

	ctx    context.Context // Ends when Close is called.
	cancel context.CancelFunc
	work   sync.WaitGroup

	// mu guards the fields below and all tasks and questions. It is never held
	// during I/O.
	mu        sync.Mutex
	tasks     []*Task     // Oldest first.
	questions []*question // Oldest first.
	viewers   map[string]*viewer
	survey    survey
	scheduler Scheduler // Nil if there are no schedules.
	schedules []schedule.Status
	readers   map[*reader]struct{}
	snapshots map[prompts.Lang][]byte // The encoded state, until it changes.
	finished  bool                    // Nothing more will be published.
}

// Listen starts a console. Its errors are mistakes in opts, or a port in use.
func Listen(opts Options) (*Console, error) {
	keys, err := newKeys(opts.Token)
	if err != nil {
		return nil, err
	}
	listener, site, err := listen(opts)
	if err != nil {
		return nil, err
	}
	c := &Console{
		opts: opts, site: site, keys: keys, limits: newLimits(),
		viewers: map[string]*viewer{}, readers: map[*reader]struct{}{}, snapshots: map[prompts.Lang][]byte{},
	}
	c.ctx, c.cancel = context.WithCancel(context.Background())
	c.server = &http.Server{
		Handler:           c.handler(),
		ReadHeaderTimeout: 5 * time.Second,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    32 << 10,
		ErrorLog:          log.New(io.Discard, "", 0),

		DisableGeneralOptionsHandler: true,
	}
	if site.cert != nil {
		config := &tls.Config{Certificates: []tls.Certificate{*site.cert}, NextProtos: []string{"h2", "http/1.1"}}
		listener = tls.NewListener(listener, config)
	}
	go c.server.Serve(listener) //nolint:errcheck // It retries what can be retried, and otherwise ends only by Close.
	return c, nil
}

// URL returns the owner's link. Whoever has it can do all that the console can.
func (c *Console) URL() string { return c.site.base + "?token=" + c.keys.owner }

// Link returns a link that can see and answer q, and nothing else. It depends
// only on q.ID, so it may be made before the console is asked.
func (c *Console) Link(q phone.Question) string {
	return c.site.base + "question?token=" + c.keys.sign(forQuestion, q.ID)
}

// Addr returns the address that the console listens on.
func (c *Console) Addr() net.Addr { return c.site.addr }

// Close interrupts the tasks that the page started and waits for them, gives
// open pages a moment to hear how things ended, and stops the server.
func (c *Console) Close() error {
	c.mu.Lock()
	c.cancel()
	c.mu.Unlock()
	c.work.Wait()
	c.closeViewers()

	c.mu.Lock()
	c.finished = true
	c.changed()
	c.mu.Unlock()

	ctx, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
	defer cancel()
	err := c.server.Shutdown(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		err = c.server.Close()
	}
	if err != nil {
		return say.Errorf("close the console: %w", err)
	}
	return nil
}
