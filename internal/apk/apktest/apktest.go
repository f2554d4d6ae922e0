// Package apktest builds small APKs for tests and for the simulated phone. They
// have a name and a certificate in the right places, and no code or signature.
package apktest

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"maps"
	"math"
	"slices"
)

// App is what goes into an APK.
type App struct {
	Package string
	Split   string            // Its name, if it is a split.
	Label   string            // The default name.
	Labels  map[string]string // By locale, such as "zh" or "zh-TW".
	// Activity, if it is set, is an activity with a name of its own, ActivityLabel.
	Activity, ActivityLabel string
	// Layout is how the resource table is written.
	Layout Layout
	// Certificate, unless it is nil, is given as the signer in schemes v2 and v3.
	Certificate []byte
}

// Build returns the APK.
func Build(app App) []byte {
	var buf bytes.Buffer
	w := zip.NewWriter(&buf)
	add := func(name string, method uint16, data []byte) {
		f, _ := w.CreateHeader(&zip.FileHeader{Name: name, Method: method}) // A buffer cannot fail.
		_, _ = f.Write(data)
	}
	add("AndroidManifest.xml", zip.Deflate, Manifest(app))
	add("resources.arsc", zip.Store, Table(app))
	_ = w.Close()
	if app.Certificate == nil {
		return buf.Bytes()
	}
	signer := Signer{Certificate: app.Certificate, Highest: math.MaxInt32}
	return Sign(buf.Bytes(), Scheme(V2, signer), Scheme(V3, signer))
}

// The ids of the signature schemes.
const (
	V2  uint32 = 0x7109871a
	V3  uint32 = 0xf05368c0
	V31 uint32 = 0x1b93ad61
)

// Signer is a certificate and, after v2, the API levels that it is for.
type Signer struct {
	Certificate     []byte
	Lowest, Highest uint32
	Attributes      []uint32
}

// Scheme returns one entry of a signing block.
func Scheme(id uint32, signers ...Signer) []byte {
	var all []byte
	for _, s := range signers {
		var levels, attributes []byte
		if id != V2 {
			levels = u32(s.Lowest, s.Highest)
		}
		for _, a := range s.Attributes {
			attributes = append(attributes, sized(u32(a))...)
		}
		signed := sized(sized(), sized(sized(s.Certificate)), levels, sized(attributes))
		all = append(all, sized(signed, levels, sized(), sized())...)
	}
	value := slices.Concat(u32(id), sized(all))
	return slices.Concat(u32(uint32(len(value)), 0), value)
}

// Sign puts a signing block into an APK that has none, and no zip comment.
func Sign(apk []byte, schemes ...[]byte) []byte {
	const magic, offsetFromEnd = "APK Sig Block 42", 6
	entries := slices.Concat(schemes...)
	size := u32(uint32(len(entries)+8+len(magic)), 0)
	block := slices.Concat(size, entries, size, []byte(magic))
	directory := binary.LittleEndian.Uint32(apk[len(apk)-offsetFromEnd:])
	signed := slices.Concat(apk[:directory], block, apk[directory:])
	binary.LittleEndian.PutUint32(signed[len(signed)-offsetFromEnd:], directory+uint32(len(block)))
	return signed
}

func (a App) locales() []string { return slices.Sorted(maps.Keys(a.Labels)) }

func sized(parts ...[]byte) []byte {
	data := slices.Concat(parts...)
	return append(u32(uint32(len(data))), data...)
}

func u32(numbers ...uint32) (b []byte) {
	for _, n := range numbers {
		b = binary.LittleEndian.AppendUint32(b, n)
	}
	return b
}

func u16(numbers ...uint16) (b []byte) {
	for _, n := range numbers {
		b = binary.LittleEndian.AppendUint16(b, n)
	}
	return b
}
