package ocrtest

import (
	"os"

	"github.com/phoneagent/phoneagent/internal/ocr"
)

// Hide keeps a package's tests from the readers that the computer may have, so that
// they are quick and give the same results everywhere. PP-OCR finds no files,
// and tesseract finds no language and ends at once.
func Hide() {
	_ = os.Setenv(ocr.DirVariable, os.DevNull) // Only a malformed name is refused.
	_ = os.Setenv("TESSDATA_PREFIX", os.DevNull)
}
