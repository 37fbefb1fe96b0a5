package workflow

import (
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/glob"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep"
)

// cloneAnswer is an answer with the clone that it is about, which is nil outside git.
type cloneAnswer struct {
	sweep.Answer
	repo *gitops.Repo
}

// Remember stores answers whose paths, patterns and groups start at the root. Each replaces any
// earlier answer to its question.
func (p *Place) Remember(ctx context.Context, answers ...sweep.Answer) error {
	repo := p.Clone()
	all := make([]cloneAnswer, len(answers))
	for i, a := range answers {
		switch root := filepath.ToSlash(p.Root); {
		case repo != nil || a.Absolute():
		case a.Kind == sweep.KeepPattern:
			a.Name = paths.Raw(path.Join(glob.Escape(root), string(a.Name)))
		case a.Kind == sweep.KeepPath || a.Kind == sweep.Always:
			a.Name = paths.Raw(path.Join(root, string(a.Name)))
		}
		all[i] = cloneAnswer{Answer: a, repo: repo}
	}
	return p.saveAnswers(ctx, all)
}

// KeepItems keeps items of the place's plans for good.
func (p *Place) KeepItems(ctx context.Context, items ...sweep.Item) error {
	answers := make([]cloneAnswer, len(items))
	for i := range items {
		answers[i] = p.keepingItem(p.Root, items[i].Path)
	}
	return p.saveAnswers(ctx, answers)
}

// keepingItem returns the answer that keeps an item of a plan or a sweep, whose paths start at base.
func (p *Place) keepingItem(base, item string) cloneAnswer {
	if branch, isBranch := strings.CutPrefix(item, gitops.HeadsPrefix); isBranch && p.Repo != nil {
		return cloneAnswer{Answer: sweep.Answer{Kind: sweep.KeepBranch, Name: paths.Raw(branch)}, repo: p.Repo}
	}
	abs := paths.From(base, item)
	plainlyHere := p.Repo != nil && base == p.Root && filepath.IsLocal(item) && !disk.Exists(filepath.Join(abs, ".git"))
	if plainlyHere { // as nearly all are, and there may be very many
		return cloneAnswer{Answer: sweep.Answer{Kind: sweep.KeepPath, Name: paths.Raw(item)}, repo: p.Repo}
	}
	return p.keepingPath(abs)
}

// keepingRestored is keepingItem for what has come back. It says nothing about the same path in other worktrees.
func (p *Place) keepingRestored(base, item string) cloneAnswer {
	a := p.keepingItem(base, item)
	a.Restored = true
	if a.Kind == sweep.KeepPath && a.repo != nil {
		a.Name = nameFrom(a.repo.Home(), paths.From(base, item))
	}
	return a
}

// nameFrom returns an answer's name for an absolute path: from start if it lies there.
func nameFrom(start, abs string) paths.Raw {
	if rel, inside := paths.Relative(start, abs); inside {
		return paths.Raw(rel)
	}
	return paths.Raw(filepath.ToSlash(abs))
}

// keepingPath returns the answer that keeps an absolute path, for the clone that it lies in.
func (p *Place) keepingPath(abs string) cloneAnswer {
	repo := p.cloneAround(abs)
	answer := sweep.Answer{Kind: sweep.KeepPath, Name: paths.Raw(filepath.ToSlash(abs))}
	if repo == nil {
		return cloneAnswer{Answer: answer}
	}
	start := repo.Root
	if abs == repo.Root {
		answer.Kind = sweep.KeepWorktree
		start = repo.Home()
	}
	answer.Name = nameFrom(start, abs)
	return cloneAnswer{Answer: answer, repo: repo}
}

// cloneAround returns the innermost work tree that is or holds an absolute path, or nil.
func (p *Place) cloneAround(abs string) *gitops.Repo {
	if info, err := os.Lstat(abs); err != nil || !info.IsDir() { // a symlink is where it lies, not where it leads
		abs = filepath.Dir(abs)
	}
	root, found := gitops.Locate(abs)
	if p.Repo != nil {
		_, inPlace := paths.Relative(p.Root, abs)
		rel, below := paths.Relative(p.Root, root)
		nested := found && below && rel != "."
		if inPlace && !nested {
			return p.Repo // which only the environment may name
		}
	}
	if repo := gitops.At(abs); repo != nil && disk.Exists(repo.CommonDir) { // a worktree may outlive its repository
		return repo
	}
	return nil
}

// saveAnswers dates the answers, and writes each to its file.
func (p *Place) saveAnswers(ctx context.Context, answers []cloneAnswer) error {
	now := p.Now()
	byFile := map[sweep.AnswerFile][]sweep.Answer{}
	for i := range answers {
		a := &answers[i]
		a.Time = now.Truncate(time.Second)
		file := sweep.AnswersOf(a.repo)
		byFile[file] = append(byFile[file], a.Answer)
	}
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		err := file.Change(ctx, func(earlier []sweep.Answer) []sweep.Answer {
			return inForce(slices.Concat(earlier, byFile[file]), now)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// inForce returns the last answer to each question, unless that has lapsed.
func inForce(answers []sweep.Answer, now time.Time) []sweep.Answer {
	last := map[sweep.Question]int{}
	for i, a := range answers {
		last[a.Question()] = i
	}
	var kept []sweep.Answer
	for i, a := range answers {
		if last[a.Question()] == i && !a.Lapsed(now) {
			kept = append(kept, a)
		}
	}
	return kept
}
