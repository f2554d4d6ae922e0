package apktest

import (
	"slices"
	"strings"
	"unicode/utf16"
)

// Layout is one of the ways in which build tools write a resource table.
type Layout int

// The layouts.
const (
	Dense   Layout = iota
	Sparse         // Only the entries that exist are listed.
	Compact        // 16-bit offsets and 8-byte entries, from Android 14.
)

const (
	none          = 0xffffffff
	typeReference = 0x01
	typeString    = 0x03
	labelID       = 0x7f010001 // Entry 1 of type 1. There is no entry 0.
)

// Manifest returns the app's binary AndroidManifest.xml.
func Manifest(app App) []byte {
	const label, name, application, activity, class, classLabel = 0, 1, 2, 3, 4, 5
	const manifest, packageKey, packageName, splitKey, splitName = 6, 7, 8, 9, 10
	plain := func(key, text uint32) []byte { return u32(none, key, text, typeString<<24|8, text) }
	attribute := func(key, kind, data uint32) []byte { return u32(none, key, none, kind<<24|8, data) }
	element := func(tag uint32, attributes ...[]byte) []byte {
		return chunk(0x0102, u32(1, none), u32(none, tag), u16(20, 20, uint16(len(attributes)), 0, 0, 0),
			slices.Concat(attributes...))
	}
	parts := [][]byte{
		pool(false, "label", "name", "application", "activity", app.Activity, app.ActivityLabel,
			"manifest", "package", app.Package, "split", app.Split),
		chunk(0x0180, nil, u32(0x01010001, 0x01010003)),
		element(manifest, plain(packageKey, packageName), plain(splitKey, splitName)),
		element(application, attribute(label, typeReference, labelID)),
	}
	if app.Activity != "" {
		parts = append(parts,
			element(activity, attribute(label, typeString, classLabel), attribute(name, typeString, class)))
	}
	return chunk(0x0003, nil, parts...)
}

// Table returns the app's resources.arsc. Without app.Label it is a split's.
func Table(app App) []byte {
	var texts []string
	var types [][]byte
	add := func(locale, text string) {
		types = append(types, typeChunk(app.Layout, locale, uint32(len(texts))))
		texts = append(texts, text)
	}
	if app.Label != "" {
		add("", app.Label)
	}
	for _, locale := range app.locales() {
		add(locale, app.Labels[locale])
	}
	const nameAndOffsets = 256 + 20
	pkg := chunk(0x0200, append(u32(labelID>>24), make([]byte, nameAndOffsets)...), types...)
	return chunk(0x0002, u32(1), pool(true, texts...), pkg)
}

func typeChunk(layout Layout, locale string, text uint32) []byte {
	const configSize = 64
	config := append(u32(configSize), make([]byte, configSize-4)...)
	language, region, _ := strings.Cut(locale, "-")
	copy(config[8:10], language)
	copy(config[10:12], region)

	flags, count, offsets, entry := uint32(0), uint32(2), u32(none, 0), u32(8, 0, typeString<<24|8, text)
	switch layout {
	case Sparse:
		flags, count, offsets = 1, 1, u16(1, 0)
	case Compact:
		flags, offsets, entry = 2, u16(0xffff, 0), append(u16(0, typeString<<8|8), u32(text)...)
	case Dense:
	}
	entries := uint32(20 + configSize + len(offsets))
	return chunk(0x0201, append(u32(flags<<8|1, count, entries), config...), offsets, entry)
}

func pool(utf8 bool, texts ...string) []byte {
	var offsets, data []byte
	var flags uint32
	for _, s := range texts {
		offsets = append(offsets, u32(uint32(len(data)))...)
		if units := utf16.Encode([]rune(s)); utf8 {
			flags = 0x100
			data = slices.Concat(data, shortLength(len(units)), shortLength(len(s)), []byte(s), []byte{0})
		} else {
			data = slices.Concat(data, u16(uint16(len(units))), u16(units...), u16(0))
		}
	}
	data = append(data, make([]byte, -len(data)&3)...)
	return chunk(0x0001, u32(uint32(len(texts)), 0, flags, uint32(28+len(offsets)), 0), offsets, data)
}

func shortLength(n int) []byte {
	if n < 0x80 {
		return []byte{byte(n)}
	}
	return []byte{byte(n>>8 | 0x80), byte(n)}
}

func chunk(kind uint16, header []byte, body ...[]byte) []byte {
	data := slices.Concat(body...)
	return slices.Concat(u16(kind, uint16(8+len(header))), u32(uint32(8+len(header)+len(data))), header, data)
}
