package setup

import (
	"context"
	"fmt"
	"runtime"
	"strings"

	"github.com/phoneagent/phoneagent/internal/ocr"
)

// Models are the two files of PP-OCR.
type Models struct{ Detector, Recognizer Download }

// RapidOCR returns PP-OCRv4 as RapidOCR publishes it. The addresses and the sums
// are those in default_models.yaml of its release 3.7.0.
func RapidOCR() *Models {
	const folder = "https://www.modelscope.cn/models/RapidAI/RapidOCR/resolve/v3.7.0/onnx/PP-OCRv4/"
	return &Models{
		Detector: Download{
			URL:    folder + "det/ch_PP-OCRv4_det_infer.onnx",
			SHA256: "d2a7720d45a54257208b1e13e36a8479894cb74155a5efe29462512d42f49da9",
		},
		Recognizer: Download{
			URL:    folder + "rec/ch_PP-OCRv4_rec_infer.onnx",
			SHA256: "48fc40f24f6d2a207a2b1091d3437eb3cc3eb6b676dc3ef9c37384005483683b",
		},
	}
}

// missingFrom returns those of the models that files lacks.
func (m *Models) missingFrom(files ocr.Files) []Download {
	var missing []Download
	if files.Detector == "" {
		missing = append(missing, m.Detector)
	}
	if files.Recognizer == "" {
		missing = append(missing, m.Recognizer)
	}
	return missing
}

// reader offers to install PP-OCR, and shows which reader is then in use.
func (d *dialogue) reader(ctx context.Context) error {
	if files := ocr.FindFiles(ocr.Dir()); d.models != nil && files.Check() != nil {
		d.tell("WeChat, games and video apps hide their text from other programs. " +
			"With PP-OCR, phoneagent reads it from the pixels, on this computer, and still notices a payment.")
		if err := d.installReader(ctx, files); err != nil {
			return err
		}
		d.print("\n")
	}
	stop := d.busy("Trying the reader")
	check := d.Reader(ctx)
	stop()
	if ctx.Err() == nil {
		d.show(check)
	}
	return ctx.Err()
}

func (d *dialogue) installReader(ctx context.Context, files ocr.Files) error {
	if missing := d.models.missingFrom(files); len(missing) > 0 {
		if done, err := d.offerModels(ctx, missing, files.Dir); !done {
			return err
		}
	}
	for ocr.FindFiles(files.Dir).Runtime == "" {
		d.explainRuntime(files.Dir)
		again, err := d.agree(ctx, d.say("Check again, once that is done? Enter leaves it for later."))
		if !again {
			return err
		}
	}
	return nil
}

// offerModels downloads the models if the person agrees, and reports whether
// all of them have arrived.
func (d *dialogue) offerModels(ctx context.Context, missing []Download, dir string) (bool, error) {
	question := d.say("Download RapidOCR's models (16 MB, Apache-2.0) from ModelScope into %s?", dir)
	for {
		if yes, err := d.agree(ctx, question); !yes {
			return false, err
		}
		var err error
		for len(missing) > 0 && err == nil {
			if err = d.download(ctx, missing[0], dir); err == nil {
				missing = missing[1:]
			}
		}
		if err == nil || ctx.Err() != nil {
			return err == nil, ctx.Err()
		}
		d.term.Warn(d.say("The download failed: %v", err))
		d.tell("To go without it, save these in %s yourself:", dir)
		for _, file := range missing {
			d.print(fmt.Sprintf("  %s\n    SHA-256 %s\n", file.URL, file.SHA256))
		}
		question = d.say("Try again?")
	}
}

func (d *dialogue) download(ctx context.Context, file Download, dir string) error {
	defer d.busy("Connecting")()
	err := file.fetch(ctx, dir, func(done, total int64) { d.term.Busy(progressBar(done, total) + " " + file.name()) })
	if err == nil {
		d.tell("Saved %s. Its SHA-256 is the published one.", file.name())
	}
	return err
}

// progressBar draws how far a download has come. Without a total, it only counts.
func progressBar(done, total int64) string {
	const width, megabyte = 20, 1e6
	if total < max(done, 1) {
		return fmt.Sprintf("%.1f MB", float64(done)/megabyte)
	}
	filled := int(width * done / total)
	return fmt.Sprintf("[%s%s] %4.1f/%.1f MB",
		strings.Repeat("#", filled), strings.Repeat("-", width-filled), float64(done)/megabyte, float64(total)/megabyte)
}

// explainRuntime gives the steps for ONNX Runtime. It is not downloaded, since
// there is no list of sums from Microsoft to hold a download against.
func (d *dialogue) explainRuntime(dir string) {
	page, archive := runtimeArchive(runtime.GOOS, runtime.GOARCH)
	d.print("\n")
	d.tell("The models run on Microsoft's ONNX Runtime (MIT), which you download yourself:")
	d.list([]string{
		d.say("Download %s from %s", archive, page),
		d.say("If the page shows a SHA-256 beside it, compare that with the file's."),
		d.say("Unpack it with this command:"),
	})
	d.print(fmt.Sprintf("     tar -xf %s -C \"%s\"\n", archive, dir))
}

// runtimeArchive returns the page of a release of ONNX Runtime, and the name of
// its archive for a system.
func runtimeArchive(goos, goarch string) (page, archive string) {
	version, platform, format := "1.24.4", "linux-x64", "tgz"
	switch goos + "/" + goarch {
	case "linux/arm64":
		platform = "linux-aarch64"
	case "darwin/arm64":
		platform = "osx-arm64"
	case "darwin/amd64":
		version, platform = "1.23.2", "osx-x86_64" // Later releases have no build for it.
	case "windows/amd64":
		platform, format = "win-x64", "zip"
	case "windows/arm64":
		platform, format = "win-arm64", "zip"
	}
	page = "https://github.com/microsoft/onnxruntime/releases/tag/v" + version
	return page, fmt.Sprintf("onnxruntime-%s-%s.%s", platform, version, format)
}
