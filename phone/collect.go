package phone

import (
	"cmp"
	"context"
	"io"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone/internal/files"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
)

const (
	// filesQuiet is how long the new files must stay as they are to count as complete.
	filesQuiet = time.Second
	// A download is given up when it has stood still for downloadStall, or after downloadLimit.
	downloadStall = 30 * time.Second
	downloadLimit = 10 * time.Minute
)

var errIncomplete = say.Errorf("the phone had not finished writing it")

const (
	sayAwaitingFiles say.Phrase = "Waiting for the phone to finish its files"
	sayNoFiles       say.Phrase = "No file was collected: the run made none in Download, Documents, Pictures or DCIM."
	sayNotCollected  say.Phrase = "The run was cut short, so its files were not collected. They are still on the phone."
)

// collector brings back the files that a run makes.
type collector struct {
	session *Session
	store   FileStore
	before  map[string]File // What the phone had at the start, by name.
}

// prepareFiles attaches the user's files, and then notes what the phone has.
func (s *Session) prepareFiles(ctx context.Context) error {
	if err := s.attachFiles(ctx); err != nil {
		return err
	}
	if s.cfg.Collect == "" || s.cfg.Mode == DryRun {
		return nil
	}
	if err := os.MkdirAll(s.cfg.Collect, 0o700); err != nil {
		return say.Errorf("cannot collect into %s: %w", s.cfg.Collect, err)
	}
	c := &collector{session: s, store: s.cfg.Device.(FileStore), before: map[string]File{}}
	listed, err := c.store.Files(ctx)
	if err != nil {
		return err
	}
	for _, f := range listed {
		c.before[f.Name] = f
	}
	s.collector = c
	return nil
}

// collectFiles copies the run's files once it has ended. A run that had finished
// fails if one of them is missing, so that no script takes the folder for whole.
func (s *Session) collectFiles(ctx context.Context) {
	if s.collector == nil {
		return
	}
	if ctx.Err() != nil {
		s.warn(sayNotCollected)
		return
	}
	var err error
	s.collected, err = s.collector.collect(ctx)
	switch {
	case err != nil && s.ended.outcome == Finished:
		s.ended.outcome, s.ended.err = Failed, s.vault.MaskError(err)
		s.ended.message = strings.TrimSpace(s.say("%s (%s)", s.ended.message, err))
	case err != nil:
		s.warn("%v", err)
	case len(s.collected) == 0:
		s.warn(sayNoFiles)
	}
}

// collect returns each new file with its copy or its fault, and the first fault.
func (c *collector) collect(ctx context.Context) (made []File, first error) {
	made, earlier, err := c.await(ctx)
	if err != nil {
		return nil, say.Errorf("the run's files were not collected, and are still on the phone: %w", err)
	}
	for i, f := range made {
		switch {
		case isPartial(f) || !slices.ContainsFunc(earlier, f.same):
			err = errIncomplete
		case f.Size > MaxFileSize:
			err = errTooLarge
		default:
			made[i].Path, err = c.copy(ctx, f)
		}
		if err != nil {
			made[i].Error = err.Error()
			first = cmp.Or(first, say.Errorf("%s was not collected: %w", text.Line(f.Name), err))
		}
	}
	return made, first
}

// await lists the new files until they are complete, or it is no use waiting.
// It returns the last two listings.
func (c *collector) await(ctx context.Context) (made, earlier []File, err error) {
	s := c.session
	s.events.send(Event{Kind: EventProgress, Text: s.say(sayAwaitingFiles)})
	began, changed := time.Now(), time.Now()
	made, err = c.newFiles(ctx)
	for err == nil && time.Since(began) < downloadLimit {
		earlier = made
		if err := async.Sleep(ctx, filesQuiet); err != nil {
			return nil, nil, err
		}
		made, err = c.newFiles(ctx)
		if !slices.EqualFunc(made, earlier, File.same) {
			changed = time.Now()
		} else if !slices.ContainsFunc(made, isPartial) || time.Since(changed) >= downloadStall {
			break
		}
	}
	return made, earlier, err
}

// newFiles lists, by name, what has been made or changed since the start.
func (c *collector) newFiles(ctx context.Context) ([]File, error) {
	listed, err := c.store.Files(ctx)
	listed = slices.DeleteFunc(listed, func(f File) bool {
		hidden := strings.Contains(f.Name, "/.") && !strings.HasPrefix(path.Base(f.Name), pendingPrefix)
		return hidden || f.same(c.before[f.Name])
	})
	slices.SortFunc(listed, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	return listed, err
}

func (c *collector) copy(ctx context.Context, f File) (string, error) {
	s := c.session
	return files.Save(s.cfg.Collect, path.Base(f.Name), func(w io.Writer) error {
		count := &meter{session: s, file: f}
		err := c.store.ReadFile(ctx, f.Name, io.MultiWriter(count, w))
		if err == nil && count.copied != f.Size {
			return errChanged
		}
		return err
	})
}

func (f File) same(other File) bool {
	return f.Name == other.Name && f.Size == other.Size && f.Modified.Equal(other.Modified)
}

// pendingPrefix begins the name under which Android keeps a file that an app is still writing.
const pendingPrefix = ".pending-"

// isPartial reports whether f has a name that it will lose when it is complete.
func isPartial(f File) bool {
	downloading := slices.Contains([]string{".crdownload", ".part"}, path.Ext(f.Name))
	return downloading || strings.HasPrefix(path.Base(f.Name), pendingPrefix)
}

// maskedFiles returns the collected files as an audience may see them.
func (s *Session) maskedFiles(audience secret.Audience) []File {
	masked := slices.Clone(s.collected)
	if audience != secret.ForRecord {
		return masked // The caller needs the paths as they are.
	}
	for i := range masked {
		f := &masked[i]
		for _, field := range []*string{&f.Name, &f.Path, &f.Error} {
			*field = s.vault.Mask(*field, audience)
		}
	}
	return masked
}
