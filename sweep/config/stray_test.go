package config

import (
	"strings"
	"testing"
)

func TestAStrayCharacterIsNamed(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"recovery =\u00a0\"off\"":     ":1: unexpected character U+00A0 in column 11; it only looks like a space",
		"recovery\u00a0= \"off\"":     "U+00A0 in column 9",
		"[runs]\nkeep_last = 3\u00a0": ":2: unexpected character U+00A0",
		"recovery = “off”":            "U+201C '“' in column 12; type a straight quote",
		"recovery = \"off”\n":         "U+201D",
		"recovery = 'off’":            "U+2019",
		"# a\r\n\ufeff[runs]":         ":2: unexpected character U+FEFF in column 1; it is invisible",
		"[runs］":                      "U+FF3D",
		"[runs]\nolder–than = 3":      "U+2013",
		`keep = ["é"， "b"]`:           "U+FF0C '，' in column 12",
		`keep = ["\é"]`:               "U+00E9",
		"recovery = \x93off\x94":      "the byte 0x93 is not UTF-8",
		"[\x00r\x00u\x00":             "UTF-16",
		"# caf\xe9":                   "the byte 0xE9 is not UTF-8",
		`recovery = "é"`:              "unknown recovery",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}
