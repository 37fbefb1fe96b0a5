package sweep

// isFile reports whether the item is a file or folder of this work tree. A branch is not, and
// neither is another worktree: their targets apply the keep patterns, and no index here has them.
func (it *Item) isFile() bool { return it.Branching == nil }
