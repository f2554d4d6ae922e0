package android

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

const (
	storage = "/storage/emulated/0/"
	// partialFile takes a file until it is whole. If a lost link leaves it behind,
	// no picker shows it, and the next file replaces it.
	partialFile = storage + "Download/.phoneagent-partial"

	listTimeout = 2 * time.Minute
	// A copy takes as long as it needs, up to copyTimeout, while bytes keep moving.
	copyTimeout = 6 * time.Hour
	copyStall   = time.Minute
)

var (
	fileLine   = regexp.MustCompile(`(?m)^(\d+) (\d+) ` + storage + `((?:Download|Documents|Pictures|DCIM)/.+)$`)
	errStalled = say.Errorf("%w: no data moved for %v", phone.ErrDisconnected, copyStall)
)

// Files implements [phone.FileStore].
func (d *Device) Files(ctx context.Context) ([]phone.File, error) {
	const find = "find " + storage + "Download " + storage + "Documents " + storage + "Pictures " + storage + "DCIM" +
		" -type f -exec stat -c '%Y %s %n' {} +"
	out, err := d.run(ctx, adb.Command{Line: find, Timeout: listTimeout})
	if err != nil {
		return nil, err
	}
	// A folder may be missing. With any other gap, old files could later pass for new.
	for complaint := range lines(out.Stderr) {
		if !strings.Contains(complaint, "No such file") {
			return nil, say.Errorf("the phone's files cannot be listed: %s", said(adb.Output{Stderr: complaint}))
		}
	}
	var listed []phone.File
	for _, m := range fileLine.FindAllStringSubmatch(out.Stdout, -1) {
		modified, _ := strconv.ParseInt(m[1], 10, 64) // The pattern has only digits there.
		size, _ := strconv.ParseInt(m[2], 10, 64)
		listed = append(listed, phone.File{Name: m[3], Size: size, Modified: time.Unix(modified, 0)})
	}
	return listed, nil
}

// ReadFile implements [phone.FileStore].
func (d *Device) ReadFile(ctx context.Context, name string, w io.Writer) error {
	if err := checkFileName(name); err != nil {
		return err
	}
	ctx, watch := watchCopy(ctx)
	defer watch.stop()
	cat, err := d.adb.Start(ctx, d.id, adb.Command{Line: "cat " + adb.Quote(storage+name), Timeout: copyTimeout})
	if err != nil {
		return watch.explain(d.linkError(err))
	}
	defer cat.Close()
	if _, err := io.Copy(w, io.TeeReader(cat, watch)); err != nil {
		return watch.explain(d.linkError(err))
	}
	out, err := cat.Wait()
	if err == nil && out.Exit != 0 {
		return say.Errorf("the phone cannot read it: %s", said(out))
	}
	return d.linkError(err)
}

// putFile gives a file its name only when all of it has arrived, and never a name that is taken.
func (d *Device) putFile(ctx context.Context, in phone.Input) error {
	if err := checkFileName(in.File.Name); err != nil {
		return notSent(err)
	}
	ctx, watch := watchCopy(ctx)
	defer watch.stop()
	target := storage + in.File.Name
	line := fmt.Sprintf(`mkdir -p %[1]s %[2]s && cat > %[3]s && [ "$(stat -c %%s %[3]s)" = %[4]d ] && `+
		`mv -n %[3]s %[5]s && [ ! -e %[3]s ] || { rm -f %[3]s; exit 1; }`,
		path.Dir(partialFile), adb.Quote(path.Dir(target)), partialFile, in.File.Size, adb.Quote(target))
	out, err := d.send(ctx, adb.Command{Line: line, Stdin: io.TeeReader(in.Content, watch), Timeout: copyTimeout})
	if err != nil {
		return watch.explain(err)
	}
	if out.Exit != 0 {
		return notSent(say.Errorf("the phone did not keep it, perhaps for lack of space: %s", said(out)))
	}
	return d.scan(ctx, target)
}

// scan makes a file known to the gallery and the pickers.
func (d *Device) scan(ctx context.Context, file string) error {
	const android11 = 30
	if d.props.sdk >= android11 { // This form waits for the scan.
		out, err := d.shell(ctx, "content call --uri content://media --method scan_file --arg "+adb.Quote(file))
		if err != nil || strings.Contains(out.Stdout, "content://") {
			return err
		}
	}
	address := url.URL{Scheme: "file", Path: file}
	const broadcast = "am broadcast -a android.intent.action.MEDIA_SCANNER_SCAN_FILE -d "
	_, err := d.shell(ctx, broadcast+adb.Quote(address.String()))
	return err
}

func checkFileName(name string) error {
	if !fs.ValidPath(name) {
		return say.Errorf("%.80q is not the name of a file in the phone's shared storage", name)
	}
	return nil
}

// copyWatch ends a copy's context when nothing has been written to it for a while.
type copyWatch struct {
	ctx    context.Context
	cancel context.CancelCauseFunc
	timer  *time.Timer
}

func watchCopy(ctx context.Context) (context.Context, copyWatch) {
	ctx, cancel := context.WithCancelCause(ctx)
	return ctx, copyWatch{ctx, cancel, time.AfterFunc(copyStall, func() { cancel(errStalled) })}
}

func (w copyWatch) Write(p []byte) (int, error) {
	w.timer.Reset(copyStall)
	return len(p), nil
}

func (w copyWatch) stop() {
	w.timer.Stop()
	w.cancel(nil)
}

// explain returns why a copy failed with err.
func (w copyWatch) explain(err error) error {
	if errors.Is(context.Cause(w.ctx), errStalled) {
		return errStalled
	}
	return err
}
