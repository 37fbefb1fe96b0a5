package vault

import (
	"strings"
	"testing"
)

func TestAFingerprintDoesNotDependOnWhereTheTextIsCut(t *testing.T) {
	t.Parallel()
	for _, length := range []int{0, 10, 64, 200} {
		whole := []byte(strings.Repeat("0123456789", 20)[:length])
		for cut := range length + 1 {
			if fingerprintOf(whole[:cut], whole[cut:]) != fingerprintOf(nil, whole) {
				t.Errorf("%d bytes, cut at %d", length, cut)
			}
		}
	}
}
