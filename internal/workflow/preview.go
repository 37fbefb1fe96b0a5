package workflow

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/git-sweep/git-sweep/internal/facts"
	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/internal/targets"
	"github.com/git-sweep/git-sweep/internal/textfile"
	"github.com/git-sweep/git-sweep/sweep"
)

// The most that a preview shows.
const (
	previewBytes = 8 << 10
	previewLines = 100
)

// Preview returns what a person may want to see of an item before choosing it: the start
// of a text file, a folder's names, or what its target has to show. The lines are data.
func (p *Project) Preview(ctx context.Context, o sweep.Options, it *sweep.Item) []string {
	if t, _ := targets.Named(it.Target); t.Preview != nil {
		return t.Preview(ctx, p.scope(o), it)
	}
	if it.Reason == facts.Private || it.Reason == sweep.Protected {
		return nil // it may hold a token
	}
	if dir, err := p.Dir.Descend(it.Path); err == nil {
		defer dir.Close()
		children, _ := dir.Names() // what cannot be listed shows nothing
		return children[:min(len(children), previewLines)]
	}
	f, err := p.Dir.OpenPath(it.Path)
	if err != nil {
		return []string{fmt.Sprintf("(it cannot be read: %v)", nofollow.Cause(err))}
	}
	defer f.Close()
	head, _ := io.ReadAll(io.LimitReader(f.Reader(), previewBytes)) // what was read will do
	text := string(textfile.Text(head))
	if strings.ContainsRune(text, 0) {
		return []string{"(it is not text)"}
	}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\t", "    ").Replace(text), "\n")
	return lines[:min(len(lines), previewLines)]
}
