package gitops

import (
	"bufio"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/git-sweep/git-sweep/gitops/internal/run"
)

// LogEntry is a commit that touched some paths.
type LogEntry struct {
	Time  time.Time // zero if its date is broken
	First bool      // it has no parent, so that all files came with it
	Paths []string  // those of the paths that it touched
}

// Log yields, newest first, the commits of HEAD after since that touched the paths. A zero since
// is no limit. A path with a line break in it has no history here, as git reads them by lines.
func (r *Repo) Log(ctx context.Context, paths []string, since time.Time, yield func(LogEntry)) error {
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return strings.ContainsAny(path, "\r\n") })
	if len(paths) == 0 {
		return nil
	}
	args := logArgs("--format=/%ct %P", "--name-only", "-c") // no path begins with a slash
	if !since.IsZero() {
		args = append(args, fmt.Sprintf("--max-age=%d", max(since.Unix(), 0)))
	}
	input := run.Terminated(append([]string{"HEAD", "--"}, paths...), '\n')
	return r.git.Stream(ctx, input, func(out *bufio.Reader) error { return parseLogEntries(out, yield) }, append(args, "--stdin")...)
}

func parseLogEntries(out *bufio.Reader, yield func(LogEntry)) error {
	var entry LogEntry
	finish := func() {
		if len(entry.Paths) > 0 {
			yield(entry)
		}
	}
	err := run.EachField(out, func(field string) error {
		field = strings.TrimLeft(field, "\n")
		header, begins := strings.CutPrefix(field, "/")
		switch {
		case begins:
			finish()
			entry = parseLogHeader(header)
		case field != "":
			entry.Paths = append(entry.Paths, field)
		}
		return nil
	})
	finish()
	return err
}

func parseLogHeader(header string) LogEntry {
	stamp, parents, _ := strings.Cut(strings.TrimSpace(header), " ")
	seconds, _ := strconv.ParseInt(stamp, 10, 64) // commitTime knows a broken one
	return LogEntry{Time: commitTime(seconds), First: parents == ""}
}

// CommittedAfter returns the paths that HEAD's commits after a time have changed.
func (r *Repo) CommittedAfter(ctx context.Context, at time.Time) (map[string]bool, error) {
	// Git counts whole seconds, and a commit of that same second may have come before it.
	since := fmt.Sprintf("--since=@%d +0000", at.Unix()+1)
	out, err := r.git.Output(ctx, nil, logArgs(since, "--format=", "--name-only", "HEAD", "--")...)
	changed := map[string]bool{}
	for path := range strings.SplitSeq(out, "\x00") {
		changed[path] = true
	}
	return changed, err
}

// CommitLines returns a line with the id, the date and the subject for each of the newest commits
// that tip reaches and the bases do not.
func (r *Repo) CommitLines(ctx context.Context, tip string, bases []string, most int) ([]string, error) {
	args := []string{"rev-list", "--no-commit-header", "--format=%h %as %s", "--max-count=" + strconv.Itoa(most), tip, "--not"}
	out, err := r.git.Output(ctx, nil, slices.Concat(args, bases, []string{"--"})...)
	if err != nil || out == "" {
		return nil, err
	}
	return strings.Split(strings.TrimSuffix(out, "\n"), "\n"), nil
}

// logArgs returns the arguments of a `git log` whose output no setting of the user's can change.
func logArgs(options ...string) []string {
	return append([]string{
		// Git would keep every pack mapped, and 96 MB of trees. Among 500,000 commits, these halve its memory.
		"-c", "core.packedGitWindowSize=4m", "-c", "core.packedGitLimit=16m", "-c", "core.deltaBaseCacheLimit=8m",
		"-c", "log.follow=false", "log", "-z", "--root", "--ignore-missing", "--encoding=UTF-8", "--no-renames", "--no-relative",
		"--no-show-signature", "--no-color", "--no-notes", "--no-ext-diff", "--no-mailmap", "--no-decorate",
	}, options...)
}
