//go:build !unix

package processes

// Gone reports whether it is certain that no process has the id. Here it never is.
func Gone(int) bool { return false }
