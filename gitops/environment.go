package gitops

import "github.com/git-sweep/git-sweep/internal/gitrun"

// ErrMissingGit is in the chain of every error that comes from having no git on the PATH.
var ErrMissingGit = gitrun.ErrMissingGit

// ForgetRepository removes GIT_DIR, GIT_WORK_TREE and their kin from this process's
// environment, so that from now on a folder alone says which repository is meant.
//
// Deprecated: It changes the whole process. Use OpenOther.
func ForgetRepository() {
	gitrun.Forget()
}
