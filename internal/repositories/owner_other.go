//go:build !unix

package repositories

// Mine leaves the question of whose a folder is to git, which refuses another user's repository.
func Mine(string) bool { return true }
