package agent

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/internal/disk"
)

func TestASessionsRecordHasALimit(t *testing.T) {
	home := t.TempDir()
	for _, variable := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(variable, home)
	}
	e, err := ReadEvent(t.Context(), strings.NewReader(`{"session_id": "s"}`), home, func(string) string { return "" })
	if err != nil {
		t.Fatal(err)
	}
	dir, _ := cacheFolder("sessions")
	record := filepath.Join(dir, checksumOf("s"))
	if _, err := e.Remember(t.Context(), nil); err != nil || os.Truncate(record, maxRecord+1) != nil {
		t.Fatalf("there is no record: %v", err)
	}
	if _, _, err := e.Unknown(t.Context(), []string{"a"}); !disk.TooLarge(err) {
		t.Errorf("got %v", err)
	}
}
