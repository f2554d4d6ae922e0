// Phoneagent carries out a task on an Android phone, one checked step at a time.
package main

import (
	"os"
	"runtime/debug"

	"github.com/phoneagent/phoneagent/internal/front/cli"
)

// gcPercent trades little time for much memory: the heap is mostly pixels,
// which the collector does not have to scan.
const gcPercent = 40

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	os.Exit(cli.Main())
}
