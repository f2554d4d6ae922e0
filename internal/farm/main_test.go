//go:build unix

package farm_test

import (
	"flag"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/phoneagent/phoneagent/internal/dev/testenv"
)

var (
	full   = flag.Bool("full", false, "run the crash test with 100 tasks on 16 phones")
	record = flag.String("record", "", "keep the histories that the tests make in testdata/`RELEASE`")
)

// shared is the server of all tests but the one that restarts its own.
var shared struct {
	once   sync.Once
	server *server
	err    error
}

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == workerRole {
		os.Exit(runWorker(os.Args[2:]))
	}
	// These tests mostly wait for time-outs, so more than one for each core may
	// run. Many more would starve the development server.
	_ = flag.Set("test.parallel", "6")
	_ = os.Setenv("LC_ALL", "C") // The tests read English.
	code := m.Run()
	if shared.server != nil {
		shared.server.close()
	}
	os.Exit(code)
}

// server is Temporal's development server, on loopback and on a database file.
type server struct {
	dir, addr string
	cmd       *exec.Cmd
	ready     int // The namespaces that it starts with.
	used      atomic.Int32
}

func sharedServer(t testing.TB) *server {
	testenv.Program(t, "temporal")
	shared.once.Do(func() { shared.server, shared.err = newServer(14) })
	check(t, shared.err)
	return shared.server
}

func newServer(namespaces int) (*server, error) {
	dir, err := os.MkdirTemp("", "farm-server-")
	if err != nil {
		return nil, err
	}
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s := &server{dir: dir, addr: l.Addr().String(), ready: namespaces}
	l.Close()
	return s, s.start()
}

func (s *server) start() error {
	_, port, _ := net.SplitHostPort(s.addr)
	s.cmd = exec.Command("temporal", "server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", port,
		"--db-filename", filepath.Join(s.dir, "farm.db"), "--log-level", "never",
		// The database survives a kill, if not a power cut.
		"--sqlite-pragma", "journal_mode=WAL", "--sqlite-pragma", "synchronous=OFF")
	for n := range s.ready {
		s.cmd.Args = append(s.cmd.Args, "--namespace", fmt.Sprint("n", n+1))
	}
	s.cmd.Env = []string{"HOME=" + s.dir}
	if err := s.cmd.Start(); err != nil {
		return err
	}
	c, err := s.dial("default")
	if err == nil {
		c.Close()
	}
	return err
}

func (s *server) dial(namespace string) (c client.Client, err error) {
	err = retry(func() error {
		c, err = client.Dial(s.options(namespace))
		return err
	})
	return c, err
}

func (s *server) kill() {
	if s.cmd.Process != nil {
		_, _ = s.cmd.Process.Kill(), s.cmd.Wait()
	}
}

func (s *server) close() {
	s.kill()
	os.RemoveAll(s.dir)
}

func (s *server) options(namespace string) client.Options {
	return client.Options{
		HostPort: s.addr, Namespace: namespace, Logger: log.NewStructuredLogger(slog.New(slog.DiscardHandler)),
	}
}

// namespace keeps one test's queues apart from another's.
func (s *server) namespace(t testing.TB) (string, client.Client) {
	n := int(s.used.Add(1))
	name := fmt.Sprint("n", n)
	c, err := s.dial(name)
	check(t, err)
	t.Cleanup(c.Close)
	if n > s.ready { // As with -count.
		_, err = c.WorkflowService().RegisterNamespace(t.Context(), &workflowservice.RegisterNamespaceRequest{
			Namespace: name, WorkflowExecutionRetentionPeriod: durationpb.New(24 * time.Hour),
		})
		check(t, err)
		time.Sleep(10 * time.Second) // The server's caches learn of it one by one.
	}
	return name, c
}

// patience is long, since the machine may be busy; only a failing test spends it.
const patience = 3 * time.Minute

func retry(try func() error) error {
	for giveUp := time.Now().Add(patience); ; time.Sleep(200 * time.Millisecond) {
		err := try()
		if err == nil {
			return nil
		}
		if time.Now().After(giveUp) {
			return fmt.Errorf("still, after %v: %w", patience, err)
		}
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
