package ocrtest

import (
	"os"

	"github.com/phoneagent/phoneagent/internal/ocr"
)

// Hide keeps a package's tests from the PP-OCR that the computer may have. A fake
// clock stands still for as long as a real process is being waited for.
func Hide() { _ = os.Setenv(ocr.DirVariable, os.DevNull) }
