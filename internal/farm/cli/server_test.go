package cli

import (
	"context"
	"io"
	"log/slog"
	"strings"
	"testing"

	"go.temporal.io/sdk/log"
)

func TestACancelledActivityIsNoErrorInTheLog(t *testing.T) {
	var out strings.Builder
	logger := log.With(sdkLogger{log.NewStructuredLogger(slog.New(slog.NewTextHandler(&out, nil)))}, "Namespace", "lab")
	logger.Error("Activity error.", "Error", context.Canceled)
	logger.Error("Activity error.", "Error", io.ErrUnexpectedEOF)
	if got := out.String(); strings.Count(got, "\n") != 1 || !strings.Contains(got, "unexpected EOF") {
		t.Errorf("the log has:\n%s", got)
	}
}
