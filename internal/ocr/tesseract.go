package ocr

import (
	"context"
	"errors"
	"image"
	"os/exec"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
)

const tesseract = "tesseract"

// HasTesseract reports whether tesseract is on PATH.
func HasTesseract() bool {
	_, err := exec.LookPath(tesseract)
	return err == nil
}

// TesseractLanguages returns those of chi_sim, chi_tra and eng that tesseract has.
func TesseractLanguages(ctx context.Context) ([]string, error) {
	out, err := tesseractCommand(ctx, "--list-langs").Output()
	if err != nil {
		return nil, say.Errorf("run tesseract: %w", errors.Join(err, ctx.Err()))
	}
	installed := strings.Fields(string(out))
	absent := func(language string) bool { return !slices.Contains(installed, language) }
	return slices.DeleteFunc([]string{"chi_sim", "chi_tra", "eng"}, absent), nil
}

// TextAt has tesseract read the one line under a finger at p, and within target
// unless that is empty. Both are in the pixels of a screen of the given size.
// Chinese may come back in either script, whichever it was written in.
func TextAt(ctx context.Context, img image.Image, size, p image.Point, target image.Rectangle) (string, error) {
	return new(Standby).TextAt(ctx, img, size, p, target)
}

// TextAt is the package's [TextAt], by the tesseract that stands by, if one does.
func (s *Standby) TextAt(
	ctx context.Context, img image.Image, size, p image.Point, target image.Rectangle,
) (string, error) {
	frame := img.Bounds().Size()
	reach := min(frame.X, frame.Y) / 24
	finger := scale(image.Rectangle{Min: p, Max: p}, size, frame).Min
	area := image.Rect(0, finger.Y-2*reach, frame.X, finger.Y+2*reach).Intersect(img.Bounds())
	if !target.Empty() {
		area = area.Intersect(scale(target, size, frame))
	}
	if !finger.In(area) {
		return "", nil
	}
	strip := crop(img, area)
	line := lineUnder(strip, finger, reach)
	if line.Empty() {
		return "", nil
	}
	ctx, cancel := context.WithTimeout(ctx, hangLimit)
	defer cancel()
	return s.read(ctx, blackOnWhite(strip, line))
}

func tesseractCommand(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, tesseract, args...)
	cmd.Env = environment("OMP_THREAD_LIMIT=1") // On an image this small, threads cost more than they save.
	return cmd
}
