package ocr

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"image"
	"io"
	"os/exec"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// hangLimit is how long a program may take over one reading. That needs about a
// second, but a busy computer must not make the gate go without it.
const hangLimit = 20 * time.Second

// process is one running [Program].
type process struct {
	cmd      *exec.Cmd
	kill     context.CancelFunc
	requests io.Writer
	replies  *json.Decoder
	// stderr is read only after a failure, so that no goroutine waits on an idle process.
	stderr io.Reader
}

// start runs the program until ctx ends or the process is stopped.
func start(ctx context.Context, program, dir string) (_ *process, err error) {
	p := &process{}
	ctx, p.kill = context.WithCancel(ctx)
	defer func() {
		if err != nil {
			p.kill()
		}
	}()
	p.cmd = exec.CommandContext(ctx, program, ServeFlag)
	p.cmd.Env = environment(DirVariable + "=" + dir)
	p.cmd.WaitDelay = time.Second
	if p.requests, err = p.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	if p.stderr, err = p.cmd.StderrPipe(); err != nil {
		return nil, err
	}
	stdout, err := p.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	p.replies = json.NewDecoder(stdout)
	if err := p.cmd.Start(); err != nil {
		return nil, say.Errorf("cannot start %s: %w", Program, err)
	}
	return p, nil
}

// ask has the process read img. After an error the process is gone.
func (p *process) ask(img *image.RGBA) (lines []uitree.Line, err error) {
	watchdog := time.AfterFunc(hangLimit, p.kill)
	err = writeRequest(p.requests, img)
	if err == nil {
		lines, err = readReply(p.replies)
	}
	inTime := watchdog.Stop()
	if err == nil {
		return lines, nil
	}
	if !inTime {
		_ = p.stop() // It can only say that it was killed.
		return nil, say.Errorf("%s gave no answer in %v", Program, hangLimit)
	}
	// The first line says why. After a crash, the rest is a dump of its stacks.
	p.kill()
	line, _ := bufio.NewReader(p.stderr).ReadString('\n')
	status := cmp.Or(p.stop(), err)
	if strings.TrimSpace(line) == "" {
		return nil, say.Errorf("%s failed: %v", Program, status)
	}
	return nil, say.Errorf("%s failed: %v", Program, complaint(line))
}

func (p *process) stop() error {
	p.kill()
	return p.cmd.Wait()
}
