package ocr

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"strings"

	"github.com/phoneagent/phoneagent/internal/pixels"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/prompts"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// The program and its client take turns. A request is the line "WIDTH HEIGHT"
// and then the pixels, four bytes each. The answer is a JSON array of lines.
// Both go through pipes, so a screen is never written to disk. At any failure
// the program says why on stderr, and exits.

// ServeFlag makes the program answer requests until its input ends.
const ServeFlag = "--serve"

// maxPixels is the limit on a frame.
const maxPixels = 64 << 20

type wireLine struct {
	Text   string     `json:"text"`
	Bounds pixels.Box `json:"bounds"`
}

// Serve answers each request from in with what read makes of its image.
func Serve(in io.Reader, out io.Writer, read func(*image.RGBA) ([]uitree.Line, error)) error {
	requests := bufio.NewReader(in)
	for {
		img, err := readRequest(requests)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		lines, err := read(img)
		if err != nil {
			return err
		}
		if err := writeReply(out, lines); err != nil {
			return err
		}
	}
}

// Complain tells the program that sent the requests why they are no longer served.
func Complain(stderr io.Writer, err error) {
	fmt.Fprintf(stderr, "%s\t%s\n", text.Line(err.Error()), text.Line(say.Error(prompts.Chinese, err)))
}

// complaint is a line that [Complain] wrote, or one in a single language from a crash.
type complaint string

func (c complaint) String() string { return c.In(prompts.English) }

func (c complaint) In(l prompts.Lang) string {
	const longest = 600
	said, chinese, translated := strings.Cut(strings.TrimSpace(string(c)), "\t")
	if translated && l == prompts.Chinese {
		said = chinese
	}
	return text.Clip(said, longest)
}

func writeRequest(w io.Writer, img *image.RGBA) error {
	if _, err := fmt.Fprintln(w, img.Rect.Dx(), img.Rect.Dy()); err != nil {
		return err
	}
	_, err := w.Write(img.Pix)
	return err
}

func readRequest(r *bufio.Reader) (*image.RGBA, error) {
	var width, height uint16
	if _, err := fmt.Fscanln(r, &width, &height); err != nil {
		return nil, err
	}
	bounds := image.Rect(0, 0, int(width), int(height))
	if bounds.Empty() || pixels.Area(bounds) > maxPixels {
		return nil, say.Errorf("cannot read an image of %dx%d", width, height)
	}
	img := image.NewRGBA(bounds)
	_, err := io.ReadFull(r, img.Pix)
	return img, err
}

func writeReply(w io.Writer, lines []uitree.Line) error {
	reply := make([]wireLine, len(lines))
	for i, line := range lines {
		reply[i] = wireLine{Text: line.Text, Bounds: pixels.Box(line.Bounds)}
	}
	return json.NewEncoder(w).Encode(reply)
}

func readReply(replies *json.Decoder) ([]uitree.Line, error) {
	var reply []wireLine
	if err := replies.Decode(&reply); err != nil {
		return nil, err
	}
	lines := make([]uitree.Line, len(reply))
	for i, line := range reply {
		lines[i] = uitree.Line{Text: line.Text, Bounds: image.Rectangle(line.Bounds)}
	}
	return lines, nil
}
