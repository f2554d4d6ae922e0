package phone

import (
	"context"
	"image"
	"sync"
	"sync/atomic"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/ocr"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
	"github.com/phoneagent/phoneagent/screenshot"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const sayReaderFailed say.Phrase = "The screen's pixels could not be read, " +
	"so protection is weaker where there is no tree: %v"

// pixelReader reads the screens of one session from their pixels.
type pixelReader struct {
	*ocr.Reader
	tesseract ocr.Standby // It is for where the Reader is not installed.
	warning   sync.Once
	// neededIn is the window of the latest action, if its verdict needed the pixels.
	neededIn atomic.Pointer[string]
}

// Close ends the programs that read the pixels.
func (r *pixelReader) Close() {
	r.Reader.Close()
	r.tesseract.Close()
}

// Lines returns the text on the screen as read from its pixels, in reading order
// and with secrets masked. That takes about a second, and needs PP-OCR to be
// installed: see docs/setup.md. A protected screen is never read.
func (o *Observation) Lines(ctx context.Context) ([]uitree.Line, error) {
	if o.session == nil {
		return nil, say.Errorf("this observation did not come from a session, so it cannot be read")
	}
	return o.maskedLines(ctx, secret.ForModel)
}

// maskedLines reads the frame in which secrets are painted over, since one that
// was misread would get past the masking of text.
func (o *Observation) maskedLines(ctx context.Context, to secret.Audience) ([]uitree.Line, error) {
	lines, err := o.rawLines(ctx, o.Frame)
	for i := range lines {
		lines[i].Text = o.session.vault.Mask(lines[i].Text, to)
	}
	return lines, err
}

// rawLines reads one of the observation's frames, and masks nothing. The person
// is told of the first failure of a reader that is installed.
func (o *Observation) rawLines(ctx context.Context, frame *screenshot.Frame) ([]uitree.Line, error) {
	if o.Protected {
		return nil, say.Errorf("the screen is protected, so its pixels are not read")
	}
	s := o.session
	lines, err := s.pixels.Lines(ctx, frame, o.Screen.Size)
	calledOff := ctx.Err() != nil || s.life.Err() != nil
	if err != nil && s.pixels.Installed() && !calledOff {
		s.pixels.warning.Do(func() { s.warn(sayReaderFailed, err) })
	}
	return lines, err
}

// doesWithoutTree reports whether a tree that has just failed to come in this
// window need not be waited for again: the screen is the same, or its pixels can
// be read. A new page that cannot be read may show a secret, so it still waits.
func (o *Observation) doesWithoutTree(readable bool) bool {
	return o.lacksTree() && (o.repeats != nil || readable)
}

// filledTree returns the screen's tree, with lines from its pixels wherever the
// tree says nothing. It is nil if neither can be read.
func (o *Observation) filledTree(ctx context.Context) *uitree.Tree {
	tree, _ := o.Tree(ctx)
	tree, _ = ocr.Fill(ctx, tree, o.Screen, o.Lines)
	return tree
}

// readAhead reads the pixels while the next action is being chosen, if the gate
// is likely to ask for them. The reader keeps the result.
func (ob *observer) readAhead(obs *Observation) {
	s := ob.session
	if obs.Protected {
		return
	}
	window := s.pixels.neededIn.Load()
	neededHere := window != nil && *window == obs.Screen.Focus
	if !s.pixels.Installed() {
		// A simulated phone may be on a fake clock, which a waiting process would stop.
		if neededHere && !s.info.Simulated && ocr.HasTesseract() {
			s.pixels.tesseract.Start(s.life)
		}
		return
	}
	s.background.Go(func() {
		// A screen that keeps moving rarely gives a tree.
		if neededHere || obs.Moving || obs.treeless.Load() || obs.treeFallsShort() {
			_, _ = obs.rawLines(obs.current, obs.Frame)
		}
	})
}

// treeFallsShort waits for the tree, and reports whether it leaves some of the
// screen undescribed.
func (o *Observation) treeFallsShort() bool {
	ctx, cancel := context.WithTimeout(o.current, treeWait)
	defer cancel()
	tree, _ := o.tree.Wait(ctx)
	return o.current.Err() == nil && len(ocr.Undescribed(tree, o.Screen)) > 0
}

// judgeWithPixels judges an attempt, and judges it again with the text in the
// screen's pixels if the gate says that this could raise the risk.
func (at *attempt) judgeWithPixels(ctx context.Context) gate.Decision {
	s := at.session
	d := s.cfg.Policy.Judge(at.action, at.ev, at.memory)
	if !d.Unlabelled || at.obs.Protected {
		s.pixels.neededIn.Store(nil)
		return d
	}
	s.pixels.neededIn.Store(&at.obs.Screen.Focus)
	var err error
	if at.ev.Lines, err = at.obs.maskedLines(ctx, secret.ForGate); err != nil {
		at.ev.OCR = s.vault.Mask(at.textUnderFinger(ctx, d.Target), secret.ForGate)
	}
	if at.ev.Lines == nil && at.ev.OCR == "" {
		return d
	}
	return s.cfg.Policy.Judge(at.action, at.ev, at.memory)
}

// textUnderFinger returns the line that tesseract finds at a touch, or "".
func (at *attempt) textUnderFinger(ctx context.Context, target image.Rectangle) string {
	if len(at.input.Points) == 0 || !ocr.HasTesseract() {
		return ""
	}
	// What it reads can only raise a risk, so the verdict stands without it.
	tesseract := &at.obs.session.pixels.tesseract
	text, _ := tesseract.TextAt(ctx, at.obs.Frame, at.obs.Screen.Size, at.input.Points[0], target)
	return text
}
