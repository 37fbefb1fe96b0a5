package apply

import "github.com/git-sweep/git-sweep/internal/nofollow"

// observe returns, by step, the places that only the disk can tell, because a sweep
// or an undo was cut off before it wrote them in the journal. They are for reports;
// undo looks for itself.
func (s *Sweep) observe() map[int]Place {
	var doubtful []*step
	for i := range s.records {
		for j := range s.records[i].Steps {
			if st := &s.records[i].Steps[j]; s.inDoubt(st) {
				doubtful = append(doubtful, st)
			}
		}
	}
	if len(doubtful) == 0 {
		return nil
	}
	base, err := nofollow.Open(s.base)
	if err != nil {
		return nil
	}
	defer base.Close()
	seen := map[int]Place{}
	for _, st := range doubtful {
		seen[st.N] = s.observeStep(base, st)
	}
	return seen
}

// inDoubt reports whether the journal may be behind the disk about a step.
func (s *Sweep) inDoubt(st *step) bool {
	_, emptied := s.journal.emptied[st.N]
	switch place := s.placeOf(st); {
	case place == Restored || place == InTrash:
		return false
	case !s.journal.finished || s.journal.undoing:
		return true
	default: // it left the trash with no word of how, as in an undo on a full disk
		return (place == InHistory || place == Destroyed) && !emptied && !s.Purged
	}
}

// observeStep returns "" where the journal's word stands.
func (s *Sweep) observeStep(base *nofollow.Dir, st *step) Place {
	info, err := base.LstatPath(string(st.Path))
	recorded := s.placeOf(st)
	gone := nofollow.Missing(err)
	back := false // it is as it was before the step
	switch st.Kind {
	case trashStep:
		if gone && recorded == Untouched && s.Purged && !s.journal.finished {
			if allHeld(st.Entries) {
				return InHistory
			}
			return Destroyed
		}
		back = err == nil && st.describes(info)
	case moveStep:
		_, toErr := base.LstatPath(string(st.To))
		if gone && toErr == nil && !s.journal.finished {
			return Changed
		}
		back = err == nil && nofollow.Missing(toErr)
	case createStep:
		back = gone
	case rewriteStep:
		if parent, name, err := base.Parent(string(st.Path)); err == nil {
			now, err := fileDigest(parent, name)
			back = err == nil && now == s.journal.wrote[st.N].Before
			parent.Close()
		}
	case runStep:
	}
	switch {
	case !back || recorded == Untouched:
		return ""
	case s.journal.undoing || s.journal.finished:
		return Restored
	}
	return Untouched
}

// describes reports whether info has the mode and mtime that a trashed item had.
// Something that was made anew at its path has another mtime.
func (st *step) describes(info nofollow.Info) bool {
	return info.Mode == st.Mode && instantOf(info.ModTime) == st.ModTime
}
