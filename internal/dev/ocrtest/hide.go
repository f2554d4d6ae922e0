package ocrtest

import (
	"os"

	"github.com/phoneagent/phoneagent/internal/ocr"
)

// Hide keeps a package's tests from the readers that the computer may have, since
// a fake clock stands still for as long as a real process lives. PP-OCR finds no
// files, and tesseract finds no language and ends at once.
func Hide() {
	_ = os.Setenv(ocr.DirVariable, os.DevNull) // Only a malformed name is refused.
	_ = os.Setenv("TESSDATA_PREFIX", os.DevNull)
}
