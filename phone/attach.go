package phone

import (
	"bytes"
	"context"
	"crypto/sha256"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone/internal/files"
)

// galleryTypes are the extensions of what a photo picker shows.
var galleryTypes = strings.Fields(".jpg .jpeg .png .gif .webp .heic .heif .avif .bmp .mp4 .mov .3gp .webm .mkv")

const sayAttached say.Phrase = "The user's file “%s” is on the phone, in the folder %s."

// attachFiles puts each of Config.Attach on the phone, as a step that the model is told of.
func (s *Session) attachFiles(ctx context.Context) error {
	for _, local := range s.cfg.Attach {
		if err := s.attach(ctx, local); err != nil {
			return say.Errorf("cannot attach %s: %w", local, err)
		}
	}
	return nil
}

func (s *Session) attach(ctx context.Context, local string) error {
	f, err := os.Open(local)
	if err != nil {
		return err
	}
	defer f.Close()
	target, isThere, err := s.placeFor(ctx, f)
	if err != nil {
		return err
	}

	st := s.newStep(nil, BySetup)
	st.Setup, st.Status = &Setup{Kind: InputFile, File: target.Name}, StatusDropped
	switch {
	case isThere:
		st.Status = StatusDone
	case s.cfg.Mode == DryRun:
		st.Status = StatusPreviewed
	default:
		content := io.TeeReader(io.NewSectionReader(f, 0, target.Size), &meter{session: s, file: target})
		err = s.deliver(ctx, ctx, &st, Input{Kind: InputFile, File: target, Content: content}, nil, s.ledger.memory())
	}
	if err == nil {
		s.tell(&st, st.Status, sayAttached, path.Base(target.Name), path.Dir(target.Name))
	}
	s.commit(ctx, st, nil, s.ledger.memory())
	if err != nil {
		return err
	}
	return s.over()
}

// placeFor returns the first name for f that no other file on the phone has. If
// an earlier run left the same content under that name, it is there already.
func (s *Session) placeFor(ctx context.Context, f *os.File) (target File, isThere bool, err error) {
	info, err := f.Stat()
	if err != nil {
		return File{}, false, err
	}
	store := s.cfg.Device.(FileStore) // The Config has been checked.
	listed, err := store.Files(ctx)
	if err != nil {
		return File{}, false, err
	}
	folder := "Download/"
	if slices.Contains(galleryTypes, strings.ToLower(filepath.Ext(info.Name()))) {
		folder = "Pictures/"
	}
	for name := range files.Names(info.Name()) {
		target = File{Name: folder + name, Size: info.Size()}
		i := slices.IndexFunc(listed, func(other File) bool { return strings.EqualFold(other.Name, target.Name) })
		if i < 0 {
			break
		}
		if listed[i].Size == target.Size && s.sameContent(ctx, store, listed[i], f) {
			return listed[i], true, nil
		}
	}
	return target, false, nil
}

// sameContent reports whether a file on the phone is known to hold what f does.
func (s *Session) sameContent(ctx context.Context, store FileStore, remote File, f *os.File) bool {
	ours, theirs := sha256.New(), sha256.New()
	if _, err := io.Copy(ours, io.NewSectionReader(f, 0, remote.Size)); err != nil {
		return false
	}
	err := store.ReadFile(ctx, remote.Name, io.MultiWriter(&meter{session: s, file: remote}, theirs))
	return err == nil && bytes.Equal(ours.Sum(nil), theirs.Sum(nil))
}
