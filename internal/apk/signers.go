package apk

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"io"

	"github.com/phoneagent/phoneagent/internal/say"
)

// Ids in the signing block, and the API levels from which Android reads them.
const (
	schemeV2, schemeV3, schemeV31 = 0x7109871a, 0xf05368c0, 0x1b93ad61
	sdkV3, sdkV31                 = 28, 33
	newestSDK                     = 36 // A later one may prefer a scheme that is unknown here.

	// previewOnly marks a v3.1 signer that a released Android passes over.
	previewOnly = 0xc2a6b3ba
)

// Signers returns the SHA-256, in hex, of each certificate that Android at API
// level sdk verified when it installed this APK.
//
// It verifies nothing itself, and so means nothing for a file that is not
// installed. Android checks only the newest scheme that it knows, and any other
// may have been copied from a different app: Signers reads that same one, and
// fails where it cannot be sure which that was.
func Signers(file *io.SectionReader, sdk int) ([]string, error) {
	block, err := signingBlock(file)
	if err != nil {
		return nil, err
	}
	for id := range block {
		if sdk > newestSDK && !knownID(id) {
			return nil, say.Errorf("the APK has a block, %#x, that this Android may take for its signature", id)
		}
	}
	if data, ok := block[schemeV31]; ok && sdk >= sdkV31 {
		if sums, err := readSigners(data, true, sdk); err != nil || len(sums) > 0 {
			return sums, err
		}
	}
	data, v3 := block[schemeV3]
	v3 = v3 && sdk >= sdkV3
	if !v3 {
		var ok bool
		data, ok = block[schemeV2]
		if !ok {
			return nil, errNoBlock
		}
	}
	sums, err := readSigners(data, v3, sdk)
	if err == nil && len(sums) == 0 {
		err = say.Errorf("the APK has no signer for this version of Android")
	}
	return sums, err
}

func knownID(id uint32) bool {
	const (
		padding        = 0x42726577
		stamp1, stamp2 = 0x2b09189e, 0x6dff800d
		dependencies   = 0x504b4453
		playMetadata   = 0x2146444e
	)
	switch id {
	case schemeV2, schemeV3, schemeV31, padding, stamp1, stamp2, dependencies, playMetadata:
		return true
	}
	return false
}

// readSigners reads one scheme's signers. From v3 each has a range of API
// levels, and only one may apply.
func readSigners(data []byte, ranged bool, sdk int) ([]string, error) {
	var bad bool
	var sums []string
	for signers := (&fields{data, &bad}).next(); len(signers.data) > 0; {
		signer := signers.next()
		signed := signer.next()
		signed.next() // The digests.
		certificate := signed.next().next().data
		if ranged {
			lowest, highest := int(int32(signer.number())), int(int32(signer.number()))
			if sdk < lowest || sdk > highest {
				continue
			}
			signed.take(8) // The same range.
			if sdk == lowest && hasAttribute(signed.next(), previewOnly) {
				return nil, say.Errorf("the APK's signer depends on whether this Android is a preview")
			}
		}
		bad = bad || len(certificate) == 0
		sum := sha256.Sum256(certificate)
		sums = append(sums, hex.EncodeToString(sum[:]))
	}
	if bad || (ranged && len(sums) > 1) {
		return nil, errMalformed
	}
	return sums, nil
}

func hasAttribute(attributes *fields, id uint32) bool {
	for len(attributes.data) > 0 {
		if attributes.next().number() == id {
			return true
		}
	}
	return false
}

// fields is a run of values that each follow their length. One that runs short
// sets bad, and empties the run.
type fields struct {
	data []byte
	bad  *bool
}

func (f *fields) take(n uint32) []byte {
	if uint64(n) > uint64(len(f.data)) {
		f.data, *f.bad = nil, true
		return nil
	}
	taken := f.data[:n]
	f.data = f.data[n:]
	return taken
}

func (f *fields) number() uint32 {
	if b := f.take(4); b != nil {
		return binary.LittleEndian.Uint32(b)
	}
	return 0
}

func (f *fields) next() *fields { return &fields{f.take(f.number()), f.bad} }
