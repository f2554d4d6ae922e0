package sim

import (
	"bytes"
	"context"
	"crypto/sha256"
	"io"
	"path"
	"slices"
	"strconv"

	"github.com/phoneagent/phoneagent/internal/apk"
	"github.com/phoneagent/phoneagent/internal/sim/shell"
	"github.com/phoneagent/phoneagent/internal/sim/stock"
)

// installer has the one install session that can be open, and what earlier ones left.
type installer struct {
	written [][]byte
	splits  map[string][]string // By package: the paths of its splits.
}

// installInParts updates one of the phone's apps. The app behaves as it did, whatever the APK holds.
func (p *Phone) installInParts(ctx context.Context, c shell.Call) int {
	switch c.Arg(0) {
	case "install-create", "install-abandon":
		p.with(func() { p.installer.written = nil })
		return c.Printf("Success: created install session [7]\n")
	case "install-write":
		size, _ := strconv.ParseInt(c.Option("-S"), 10, 64)
		data, _ := io.ReadAll(io.LimitReader(c.Stdin, size)) // A file that is cut short fails at the commit.
		p.with(func() { p.installer.written = append(p.installer.written, data) })
		return c.Printf("Success: streamed %d bytes\n", len(data))
	}
	return p.commitInstall(ctx, c)
}

func (p *Phone) commitInstall(ctx context.Context, c shell.Call) int {
	var pkg string
	var splits []string
	files := map[string][]byte{}
	for _, data := range read(p, func() [][]byte { return p.installer.written }) {
		id, err := apk.Identify(section(data))
		if _, known := stock.Find(id.Package); err != nil || !known {
			return c.Failf(1, "Failure [INSTALL_FAILED_INVALID_APK: a simulated phone only updates its own apps]")
		}
		pkg = id.Package
		name := p.apk(pkg)
		installed, _ := p.shell.Files.Read(name)
		if !slices.Equal(p.signers(data), p.signers(installed)) {
			return c.Failf(1, "Failure [INSTALL_FAILED_UPDATE_INCOMPATIBLE: Package %s signatures do not match]", pkg)
		}
		if id.Split != "" {
			name = path.Dir(name) + "/split_" + id.Split + ".apk"
			splits = append(splits, name)
		}
		files[name] = data
	}
	for name, data := range files {
		p.shell.Files.Write(name, data)
	}
	p.deliver(ctx, Input{Kind: "install", Package: pkg}, func() {
		p.installer.splits[pkg] = splits
		p.apps.Stop(pkg)
	})
	return c.Printf("Success\n")
}

func (p *Phone) signers(data []byte) []string {
	sums, _ := apk.Signers(section(data), p.config.sdk()) // An APK with none matches no app.
	return sums
}

func section(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

// printPaths lists an app's base APK, and then its splits.
func (p *Phone) printPaths(c shell.Call, pkg string) int {
	c.Printf("package:%s\n", p.apk(pkg))
	for _, split := range read(p, func() []string { return p.installer.splits[pkg] }) {
		c.Printf("package:%s\n", split)
	}
	return 0
}

func (p *Phone) sha256sum(_ context.Context, c shell.Call) int {
	for _, name := range c.Args {
		data, ok := p.shell.Files.Read(name)
		if !ok {
			return c.Failf(1, "sha256sum: %s: No such file or directory", name)
		}
		c.Printf("%x  %s\n", sha256.Sum256(data), name)
	}
	return 0
}
