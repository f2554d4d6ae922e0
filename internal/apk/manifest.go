package apk

import (
	"io"
	"strings"
)

// Attributes are known by resource id, since obfuscators blank their names.
const (
	attributeLabel = 0x01010001
	attributeName  = 0x01010003

	attributeSize = 20
)

// label is a text in the manifest, or the id of a resource that holds one.
type label struct {
	text string
	id   int64
}

// manifestLabels returns the label of an activity and that of its application.
// Either may be zero.
func manifestLabels(manifest *io.SectionReader, pkg, activity string) (own, app label, err error) {
	r := &reader{src: manifest}
	var pool, ids chunk
	for c := range r.children(r.root()) {
		switch c.kind {
		case chunkStrings:
			pool = c
		case chunkResourceMap:
			ids = c
		case chunkElement:
			switch r.text(pool, r.u32(c.body+4)) {
			case "application":
				_, app = r.nameAndLabel(c, pool, ids)
			case "activity", "activity-alias":
				if name, l := r.nameAndLabel(c, pool, ids); fullClass(pkg, name) == fullClass(pkg, activity) {
					own = l
				}
			}
		}
	}
	return own, app, r.err
}

func (r *reader) nameAndLabel(element, pool, ids chunk) (name string, l label) {
	for _, at := range r.attributes(element) {
		slot := ids.body + 4*r.u32(at+4)
		if slot+4 > ids.end {
			continue
		}
		switch id, v := r.u32(slot), r.value(at+12); {
		case id == attributeName && v.kind == valueString:
			name = r.text(pool, v.data)
		case id == attributeLabel && v.kind == valueString:
			l.text = r.text(pool, v.data)
		case id == attributeLabel && v.reference():
			l.id = v.data
		}
	}
	return name, l
}

// attributes returns where each attribute of an element begins.
func (r *reader) attributes(element chunk) []int64 {
	first, size, count := element.body+r.u16(element.body+8), r.u16(element.body+10), r.u16(element.body+12)
	if count > 0 && (size < attributeSize || first+size*count > element.end) {
		r.fail(errMalformed)
		return nil
	}
	offsets := make([]int64, count)
	for i := range count {
		offsets[i] = first + i*size
	}
	return offsets
}

func fullClass(pkg, class string) string {
	class = strings.TrimSpace(class)
	if strings.HasPrefix(class, ".") || !strings.Contains(class, ".") {
		return pkg + "." + strings.TrimPrefix(class, ".")
	}
	return class
}
