//go:build !linux

package nofollow

// List is Entries. Linux has a quicker way.
func (d *Dir) List() ([]Entry, error) { return d.Entries() }
