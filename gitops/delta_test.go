package gitops

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"testing"
)

// FuzzDeltaSize checks that the sizes of a delta are read whatever follows them, and that
// no bytes at all are a problem.
func FuzzDeltaSize(f *testing.F) {
	f.Add(uint64(1<<30), uint64(5), []byte{0x7f})
	f.Add(uint64(0), uint64(1<<40), []byte{0xff, 0xff, 0xff})
	f.Fuzz(func(t *testing.T, base, result uint64, rest []byte) {
		deltaSize(bytes.NewReader(rest))
		byOffset := []byte{0xe5, 0x01, 0x81, 0x00}
		byName := append([]byte{0x75}, make([]byte, 20)...)
		for _, header := range [][]byte{byOffset, byName} {
			object := bytes.NewBuffer(header)
			w := zlib.NewWriter(object)
			_, _ = w.Write(append(binary.AppendUvarint(binary.AppendUvarint(nil, base), result), rest...))
			_ = w.Close()
			if size, isDelta := deltaSize(object); !isDelta || size != max(base, result) {
				t.Errorf("got %d, %v", size, isDelta)
			}
		}
	})
}
