package adbd

import (
	"context"
	"net"
	"sync"
)

// Listener accepts connections in memory and, once its address has been asked
// for, on a loopback port.
type Listener struct {
	serve func(ctx context.Context, conn net.Conn)
	ctx   context.Context
	stop  context.CancelFunc
	wg    sync.WaitGroup

	mu     sync.Mutex
	socket net.Listener
}

func listen(serve func(ctx context.Context, conn net.Conn)) *Listener {
	ctx, stop := context.WithCancel(context.Background())
	return &Listener{serve: serve, ctx: ctx, stop: stop}
}

// Addr returns the address, as "127.0.0.1:PORT". It panics if it cannot get a
// port, as httptest does.
func (l *Listener) Addr() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.socket == nil {
		socket, err := new(net.ListenConfig).Listen(l.ctx, "tcp", "127.0.0.1:0")
		if err != nil {
			panic("simulated phone: cannot listen on loopback: " + err.Error())
		}
		l.socket = socket
		if l.ctx.Err() != nil {
			_ = socket.Close()
		}
		l.wg.Go(func() { l.accept(socket) })
	}
	return l.socket.Addr().String()
}

func (l *Listener) accept(socket net.Listener) {
	for {
		conn, err := socket.Accept()
		if err != nil {
			return
		}
		l.handle(conn)
	}
}

// Dial returns a connection in memory, which a synctest bubble can wait on.
func (l *Listener) Dial(context.Context) (net.Conn, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.ctx.Err() != nil {
		return nil, net.ErrClosed
	}
	near, far := net.Pipe()
	l.handle(far)
	return near, nil
}

func (l *Listener) handle(conn net.Conn) {
	l.wg.Go(func() {
		ctx, cancel := context.WithCancel(l.ctx)
		defer cancel()
		context.AfterFunc(ctx, func() { _ = conn.Close() })
		l.serve(ctx, conn)
	})
}

// Close ends every connection, and waits for their commands to end.
func (l *Listener) Close() {
	l.mu.Lock()
	l.stop()
	if l.socket != nil {
		_ = l.socket.Close()
	}
	l.mu.Unlock()
	l.wg.Wait()
}
