package outside

import (
	"context"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/apply"
	"github.com/git-sweep/git-sweep/sweep/config"
	"github.com/git-sweep/git-sweep/sweep/memory"
)

// leaked uses the fields and methods of internal types that exported signatures hand
// out, which apidiff does not follow. It only has to compile.
func leaked(ctx context.Context, p *sweep.Project, c sweep.Candidate, cfg *config.Config, h apply.Header, m memory.Options) {
	dir := p.Dir
	var (
		_ func() bool                                 = dir.BindMounted
		_ func(fs.FileMode) error                     = dir.Chmod
		_ func()                                      = dir.Close
		_ func(string, fs.FileMode) (*os.File, error) = dir.Create
		_ func(string, fs.FileMode) error             = dir.Mkdir
		_ func() ([]string, error)                    = dir.Names
		_ func(string) error                          = dir.Remove
		_ func(string) error                          = dir.RemoveDir
		_ func(string, string) error                  = dir.Replace
		_ func(string, time.Time) error               = dir.SetModTime
		_ func() error                                = dir.Sync
		_                                             = dir.WriteFile
	)
	dir, _ = dir.Descend("a")
	dir, _ = dir.Sub("a")
	dir, _ = dir.MakeAll("a", 0o700)
	dir, _ = dir.MakeAllSynced("a", 0o700)
	dir, _, _ = dir.Parent("a")
	_ = dir.Rename("a", dir, "b")
	entries, _ := dir.Entries()
	use[string](entries[0].Name)
	use[fs.FileMode](entries[0].Type)

	info, _ := dir.Lstat("a")
	info, _ = dir.LstatPath("a")
	_, info, _ = dir.ReadFile("a", 1)
	use[fs.FileMode](info.Mode)
	use[int64](info.Size, info.ChangeTime)
	use[time.Time](info.ModTime)
	use[uint64](info.Inode, info.Device, info.Links)

	file, _ := dir.OpenFile("a")
	file, _ = dir.OpenPath("a")
	info = file.Info
	use[io.ReaderAt](file)
	use[*io.SectionReader](file.Reader(), file.ReaderUntil(ctx))
	file.Close()

	tree := c.Tree
	use[fs.FileMode](tree.Mode)
	use[time.Time](tree.ModTime, tree.Newest, tree.NewestFile)
	use[[16]byte](tree.Stamp)
	use[int64](tree.Bytes)
	use[int](tree.Files)
	use[bool](tree.Hazard.Missing())
	use[string](tree.Hazard.String(), tree.Hazard.At, string(tree.Hazard.Kind))
	use[error](tree.Hazard.Err, apply.Destroy(dir, "a", tree.Stamp))

	pattern := cfg.Keep[0]
	use[error](pattern.UnmarshalText(nil))
	use[bool](pattern.Match("a"), pattern.Covers("a"), pattern.Reaches("a"))
	use[string](pattern.Loose().String())
	p.Guard.Pin(pattern)

	text, _ := h.Root.MarshalJSON()
	use[error](h.Root.UnmarshalJSON(text))
	use[string](string(h.Root))

	use[[]string](m.Judge.Command)
	use[string](m.Judge.Dir, m.Words.Folder, m.Words.Count(1), m.Words.Some(nil, 1))
	use[func(int, int)](m.Judge.Progress)
}

func use[T any](...T) {}
