package doctor

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/ocr"
	"github.com/phoneagent/phoneagent/internal/run/words"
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
		c := passed(d.say("PP-OCR reads whole screens (a sample in %s)", "PP-OCR 可识别整屏文字（样例用时 %s）",
			words.Duration(took)))
		c.Elapsed = took
		return c.at(ocr.Dir())
	}

	c := d.tesseract(ctx)
	c.Cure = strings.TrimSpace(d.ppocrCure(err) + "\n" + c.Cure)
	if _, statErr := os.Stat(ocr.Dir()); statErr == nil || d.Getenv(ocr.DirVariable) != "" {
		c.Detail = strings.TrimSpace(err.Error() + "\n" + c.Detail) // Someone has begun to install it.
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
		return fmt.Errorf("PP-OCR misreads %q: its models and keys may not belong together", label)
	}
	return err
}

func (d Doctor) ppocrCure(cause error) string {
	switch {
	case !errors.Is(cause, ocr.ErrNotInstalled):
		return d.say("PP-OCR does not work. Replace its files in %s.", "PP-OCR 无法运行，请替换 %s 中的文件。", ocr.Dir())
	case ocr.FindFiles(ocr.Dir()).Check() == nil:
		return d.say("Put %s beside phoneagent, or on PATH.", "请把 %s 放到 phoneagent 旁边，或加入 PATH。", ocr.Program)
	}
	return d.say("`phoneagent setup` installs PP-OCR, which reads whole screens.",
		"用 `phoneagent setup` 安装 PP-OCR，即可识别整屏文字。")
}

// tesseract says what is read without PP-OCR.
func (d Doctor) tesseract(ctx context.Context) Check {
	if !ocr.HasTesseract() {
		return warned(d.say("none, so the gate cannot read a screen that has no tree",
			"未安装，安全检查读不出没有界面结构的页面"), d.tesseractCure())
	}
	languages, err := ocr.TesseractLanguages(ctx)
	switch {
	case err != nil:
		return warned(d.say("tesseract does not run", "tesseract 无法运行"), d.tesseractCure()).because(err)
	case !slices.Contains(languages, "chi_sim"):
		return warned(d.say("tesseract has no Chinese data (chi_sim)", "tesseract 缺少中文语言包（chi_sim）"), d.tesseractCure())
	case !slices.Contains(languages, "eng"):
		return warned(d.say("tesseract has no English data (eng)", "tesseract 缺少英文语言包（eng）"), d.tesseractCure())
	}
	return warned(d.say("tesseract (%s) reads only the line under the finger", "tesseract（%s）只能识别手指下的一行文字",
		strings.Join(languages, ", ")), "")
}

func (d Doctor) tesseractCure() string {
	if command := d.System.installers().tesseract; command != "" {
		return d.say("For the second choice, tesseract, run `%s`.", "也可以改用 tesseract：请运行 `%s`。", command)
	}
	return d.say("For the second choice, install tesseract with eng and chi_sim, and put it on PATH: %s",
		"也可以安装 tesseract 及其 eng、chi_sim 语言包，并加入 PATH：%s",
		"https://tesseract-ocr.github.io/tessdoc/Installation.html")
}
