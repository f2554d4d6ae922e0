package ppocr

import (
	"fmt"
	"image"
	"image/draw"
	"io"
	"os"
	"strings"

	"github.com/phoneagent/phoneagent/internal/ocr"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/prompts"
	"github.com/phoneagent/phoneagent/screenshot"
)

const usage say.Phrase = `Usage: phoneagent-ocr SCREENSHOT

Prints each line of text in a PNG or JPEG file, after its left, top, right and
bottom edges. phoneagent starts this program itself, to read screens that have
no tree. "phoneagent setup" installs the runtime and the models that it needs.
`

// Main runs the program for a reader of language l, and returns its exit code.
func Main(l prompts.Lang, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	var err error
	switch arg := strings.Join(args, " "); {
	case arg == ocr.ServeFlag:
		if err := serve(stdin, stdout); err != nil {
			ocr.Complain(stderr, err)
			return 1
		}
	case arg == "-h" || arg == "--help":
		fmt.Fprint(stdout, usage.In(l))
	case len(args) != 1 || strings.HasPrefix(arg, "-"):
		fmt.Fprint(stderr, usage.In(l))
		return 2
	default:
		err = printLines(arg, stdout)
	}
	if err != nil {
		fmt.Fprintln(stderr, say.Error(l, err))
		return 1
	}
	return 0
}

func serve(stdin io.Reader, stdout io.Writer) error {
	e, err := load(ocr.FindFiles(ocr.Dir()))
	if err != nil {
		return err
	}
	return ocr.Serve(stdin, stdout, e.read)
}

func printLines(path string, stdout io.Writer) error {
	img, err := openImage(path)
	if err != nil {
		return err
	}
	e, err := load(ocr.FindFiles(ocr.Dir()))
	if err != nil {
		return err
	}
	lines, err := e.read(img)
	for _, line := range lines {
		box := line.Bounds
		fmt.Fprintf(stdout, "%d\t%d\t%d\t%d\t%s\n", box.Min.X, box.Min.Y, box.Max.X, box.Max.Y, line.Text)
	}
	return err
}

func openImage(path string) (*image.RGBA, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	frame, err := screenshot.Decode(file, nil)
	if err != nil {
		return nil, say.Errorf("%s: %w", path, err)
	}
	img := image.NewRGBA(frame.Bounds())
	draw.Draw(img, img.Rect, frame, image.Point{}, draw.Src)
	return img, nil
}
