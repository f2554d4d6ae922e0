package words

import (
	"github.com/dustin/go-humanize"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// File says where a collected file is, or why it is only on the phone.
func File(l prompts.Lang, f phone.File) string {
	if f.Error != "" {
		return text.Line(Join(f.Name, say.In(l, "not collected"), Again(l, f.Error)))
	}
	return Join(text.Clean(f.Path), humanize.Bytes(uint64(f.Size)))
}
