package trash

import (
	"maps"
	"slices"

	"github.com/git-sweep/git-sweep/internal/text"
)

// Rebuild is something that does not come back, since a tool can make it again.
type Rebuild struct {
	Folder   string // the worktree or other folder that lacks it: from the root if it lies there, or else absolute
	What     string // its paths from there, as a list in words
	Commands []string
}

// destroyedAsRebuildable reports whether emptying destroyed all of a step's copy, since a tool can make it again.
func (s *Sweep) destroyedAsRebuildable(st *step) bool {
	return s.journal.emptied[st.N].RebuiltBy != "" && !s.trashed[st.name()] && !s.journal.restored[st.N]
}

// destroyedUnrecorded reports whether what a tool wrote is nowhere, although the journal does not say so.
// On a disk that stays full, emptying destroys it without that note.
func (u *undoing) destroyedUnrecorded(rec *record) bool {
	if rec.RebuiltBy == "" {
		return false
	}
	st := &rec.Steps[0]
	_, recorded := u.sweep.journal.emptied[st.N]
	inGit := lastCommit(u.sweep.entries(st)) != ""
	return !recorded && !inGit && !u.sweep.trashed[st.name()] && u.due(st) && !u.exists(string(st.Path))
}

// nameRebuildable says which of the records' files do not come back, and what makes them again.
func (u *undoing) nameRebuildable(records []*record) {
	byCommand := map[string][]string{}
	for _, rec := range records {
		st := &rec.Steps[0]
		if u.destroyedUnrecorded(rec) {
			u.sweep.journal.note(event{Kind: emptiedEvent, Step: st.N, Unheld: true, RebuiltBy: rec.RebuiltBy})
		}
		command := u.sweep.journal.rebuiltBy[st.N]
		switch {
		case u.sweep.destroyedAsRebuildable(st):
			byCommand[command] = append(byCommand[command], string(st.Path))
		case command != "" && u.due(st) && u.sweep.journal.emptied[st.N].Kind == "":
			byCommand[command] = append(byCommand[command], "a part of "+string(st.Path))
		}
	}
	commands := slices.Sorted(maps.Keys(byCommand))
	if u.sweep.Home && len(commands) > 0 { // nobody has to run anything
		destroyed := len(slices.Concat(slices.Collect(maps.Values(byCommand))...))
		u.warn("old versions and clones (%d) were not kept; the agents remake what they need", destroyed)
		return
	}
	for _, command := range commands {
		u.lacks(u.basePath, text.Some(byCommand[command], 5), command)
	}
}

// lacks notes that an absolute folder is without something that the commands make.
func (u *undoing) lacks(folder, what string, commands ...string) {
	u.toRebuild = append(u.toRebuild, Rebuild{Folder: u.store.pathFromRoot(folder), What: what, Commands: commands})
}
