package trash

import (
	"os"
	"path/filepath"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/text"
)

// A side trash in a temporary folder goes when the system clears that folder, as the logs in it would have
// gone anyway. That is never written down, since a disk that is only not mounted looks the same.

// WhyCleared says what became of a log in such a trash.
const WhyCleared = "gone with the temporary folder, as after a restart"

// logsAside returns, by step, where the logs should be that went to a side trash.
func (s *Sweep) logsAside() map[*step]string {
	copies := map[*step]string{}
	for rec, st := range s.steps() {
		if st.Kind != wholeStep || !rec.Disposable || !s.trashed[st.name()] {
			continue
		}
		if copyPath, side, _ := s.wholeCopy(st); side != "" { // undo names a link that is wrong
			copies[st] = copyPath
		}
	}
	return copies
}

// findCleared returns the steps whose logs are neither in their side trash nor back in their place.
func (s *Sweep) findCleared() map[int]bool {
	cleared := map[int]bool{}
	for st, copyPath := range s.logsAside() {
		_, err := os.Lstat(copyPath)
		if disk.Missing(err) && !disk.Exists(string(st.Path)) && !s.journal.restored[st.N] {
			cleared[st.N] = true
		}
	}
	return cleared
}

// nameCleared says how many of the records' logs cannot come back for that reason.
func (u *undoing) nameCleared(records []*record) {
	logs := 0
	root := ""
	for _, rec := range records {
		if st := &rec.Steps[0]; u.sweep.cleared[st.N] && !u.due(st) {
			logs++
			root = filepath.FromSlash(string(st.Host.Root))
		}
	}
	if logs > 0 {
		u.warn("%s from %s cannot come back: %s", text.Count(logs, "log"), root, WhyCleared)
	}
}
