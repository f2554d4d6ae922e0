package host

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/sim"
	"github.com/phoneagent/phoneagent/internal/sim/adbd"
	"github.com/phoneagent/phoneagent/internal/sim/stage"
	"github.com/phoneagent/phoneagent/phone/android"
	"github.com/phoneagent/phoneagent/prompts"
)

// demoPrefix begins the id of each simulated phone.
const demoPrefix = "demo-"

// simulation is simulated phones behind an adb server of their own, in memory.
type simulation struct {
	server *adbd.Server
	link   android.Options
}

// simulate puts n simulated phones, with their model, apps and secrets, in the
// place of the real ones.
func (h *Host) simulate(n int) error {
	dir, err := os.MkdirTemp("", "phoneagent-demo-")
	if err != nil {
		return err
	}
	phones := make([]sim.Config, n)
	for i := range phones {
		phones[i] = stage.Config(h.Settings.Display())
		phones[i].Serial, phones[i].Bank = fmt.Sprint(demoPrefix, i+1), h.opts.DemoBank
		phones[i].Size = cmp.Or(h.opts.DemoSize, phones[i].Size)
		phones[i].Locked = h.Settings.Unlock != ""
	}
	server := stage.Serve(phones...)
	h.demo = &simulation{server: server, link: android.Options{Dialer: server, Dir: dir}}
	h.Model, h.Secrets = stage.Model{Look: stage.Look}, stage.Secrets()
	known := stage.Apps()
	if h.Settings.Display() == prompts.Chinese {
		for i, app := range known {
			known[i].Name, known[i].Aliases = app.Aliases[0], []string{app.Name}
		}
	}
	h.Settings.Apps = slices.Concat(h.Settings.Apps, known)
	if !strings.HasPrefix(h.Settings.DeviceID, demoPrefix) {
		h.Settings.DeviceID = "" // It names the user's real phone.
	}
	return nil
}

func (s *simulation) close() {
	s.server.Close()
	_ = os.RemoveAll(s.link.Dir) // It holds only locks, and is among the temporary files.
}
