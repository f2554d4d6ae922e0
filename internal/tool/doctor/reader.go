package doctor

import (
	"context"
	"errors"
	"image"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/ocr"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/sketch"
	"github.com/phoneagent/phoneagent/screenshot"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// readerLimit allows for loading the models on a busy computer.
const readerLimit = 45 * time.Second

// Reader checks what reads the text of a screen that has no tree.
func (d Doctor) Reader(ctx context.Context) Check {
	return d.single(OCR, readerLimit, d.reader)(ctx)[0]
}

func (d Doctor) reader(ctx context.Context) Check {
	start := time.Now()
	err := tryPPOCR(ctx)
	took := time.Since(start)
	if err == nil {
		c := passed(d.say("PP-OCR reads whole screens (a sample in %s)",
			words.Duration(took)))
		c.Elapsed = took
		return c.at(ocr.Dir())
	}

	c := d.tesseract(ctx)
	c.Cure = strings.TrimSpace(d.ppocrCure(err) + "\n" + c.Cure)
	if _, statErr := os.Stat(ocr.Dir()); statErr == nil || d.Getenv(ocr.DirVariable) != "" {
		c = c.because(errors.Join(err, c.cause)) // Someone has begun to install it.
	}
	return c.at(ocr.Dir())
}

// tryPPOCR has the program read a button, since only that shows that its files work.
func tryPPOCR(ctx context.Context) error {
	const label = "Pay now"
	size := image.Pt(480, 160)
	canvas := sketch.New(size)
	canvas.Box(canvas.Rect, 0, sketch.RGB(0xffffff))
	canvas.Text(canvas.Rect, label, sketch.Style{Size: 48, Color: sketch.RGB(0x1b1f24), Align: sketch.Center})

	reader := ocr.NewReader()
	defer reader.Close()
	lines, err := reader.Lines(ctx, screenshot.New(canvas), size)
	if err == nil && !slices.ContainsFunc(lines, func(line uitree.Line) bool { return line.Text == label }) {
		return say.Errorf("PP-OCR misreads %q: its models and keys may not belong together", label)
	}
	return err
}

func (d Doctor) ppocrCure(cause error) string {
	switch {
	case !errors.Is(cause, ocr.ErrNotInstalled):
		return d.say("PP-OCR does not work. Replace its files in %s.", ocr.Dir())
	case ocr.FindFiles(ocr.Dir()).Check() == nil:
		return d.say("Put %s beside phoneagent, or on PATH.", ocr.Program)
	}
	return d.say("`phoneagent setup` installs PP-OCR, which reads whole screens.")
}

// tesseract says what is read without PP-OCR.
func (d Doctor) tesseract(ctx context.Context) Check {
	if !ocr.HasTesseract() {
		return warned(d.say("none, so the gate cannot read a screen that has no tree"), d.tesseractCure())
	}
	languages, err := ocr.TesseractLanguages(ctx)
	switch {
	case err != nil:
		return warned(d.say("tesseract does not run"), d.tesseractCure()).because(err)
	case !slices.Contains(languages, "chi_sim"):
		return warned(d.say("tesseract has no Chinese data (chi_sim)"), d.tesseractCure())
	case !slices.Contains(languages, "eng"):
		return warned(d.say("tesseract has no English data (eng)"), d.tesseractCure())
	}
	return warned(d.say("tesseract (%s) reads only the line under the finger",
		strings.Join(languages, ", ")), "")
}

func (d Doctor) tesseractCure() string {
	if command := d.System.installers().tesseract; command != "" {
		return d.say("For the second choice, tesseract, run `%s`.", command)
	}
	return d.say("For the second choice, install tesseract with eng and chi_sim, and put it on PATH: %s",
		"https://tesseract-ocr.github.io/tessdoc/Installation.html")
}
