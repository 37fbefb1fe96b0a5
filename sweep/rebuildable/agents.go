package rebuildable

import (
	"path"
	"strings"
	"sync"

	"github.com/git-sweep/git-sweep/internal/disk"
)

// agentFolder is a folder of the catalogue's that may hold anything, with what its tool writes there. Each
// disposable rule that takes a whole folder, or all that is in one, needs such a row.
type agentFolder struct {
	path    string // one or two names, which may start in any folder and end in a star
	files   patterns
	command string // makes the files again; "" for logs and screenshots, which nothing does
}

var agentFolders = sync.OnceValue(func() []agentFolder {
	const database = "{,-shm,-wal,-journal}"
	playwright := patterns{"**/*.{png,jpeg,webm,log,trace,network,stacks}", "**/page-*.{yml,yaml,pdf}", "session-[0-9]*/{session.md,[0-9]*.snapshot.yml}", "traces/resources/*"}
	report := patterns{"index.html", "report.{css,js}", "data/" + digest + "*", "trace/**/*.{css,html,js,svg,ttf,webmanifest}"}
	return []agentFolder{
		{".aider.tags.cache.v*", patterns{"cache.db" + database, "??/??/*.val"}, "aider"},
		{".serena/cache", patterns{"**/*.pkl"}, "serena"},
		{"graphify-out/cache", patterns{"**/" + digest + "*.json"}, "graphify"},
		{".codegraph", patterns{"codegraph.db" + database}, "codegraph index"},
		{".code-review-graph", patterns{"graph.db" + database}, "code-review-graph build"},
		{".codegraph", patterns{"daemon.{lock,log,pid,sock}"}, ""},
		{".playwright-mcp", playwright, ""},
		{".playwright-cli", playwright, ""},
		{".playwright-artifacts-*", append(patterns{digest + "*"}, playwright...), ""},
		{"playwright-report", report, ""},
		// Not *-expected.png, which may be a person's own baseline.
		{"test-results", patterns{".last-run.json", "*/{trace.zip,video*.webm,error-context.md,test-*.png,*-actual.png,*-diff.png}"}, ""},
		{".specstory/debug", patterns{"**/*.{json,jsonl,log}"}, ""},
		{".claude-flow", patterns{"metrics/**/*.json", "logs/**/*.{log,jsonl}", "daemon*.{json,lock,log,pid}"}, ""},
		{".crush/logs", patterns{"*.log{,.gz}"}, ""},
		{"jules-scratch", patterns{"**/*.{png,log}", "verification/verif*.py"}, ""},
		{"_codeql_build_dir", patterns{"**/{CMakeFiles/**,CMakeCache.txt,Makefile,*.{a,cmake,o,so}}"}, ""},
	}
})

// inside returns the path of a file from the folder, if it is the folder or lies in it.
func (a agentFolder) inside(file string) (rel string, found bool) {
	if !strings.Contains(file, strings.TrimSuffix(a.path, "*")) {
		return "", false
	}
	names := strings.Split(file, "/")
	depth := strings.Count(a.path, "/") + 1
	for end := depth; end <= len(names); end++ {
		if (patterns{a.path}).match(path.Join(names[end-depth : end]...)) {
			return path.Join(names[end:]...), true
		}
	}
	return "", false
}

// MayBeCache reports whether a path from a place's root is an agent's cache, or lies in one.
func MayBeCache(item string) bool {
	for _, a := range agentFolders() {
		if _, found := a.inside(item); found && a.command != "" {
			return true
		}
	}
	return false
}

// CacheCommand returns the command that writes the file again if, by its path from a place's
// root, it belongs to an agent's cache. Otherwise it returns "".
func CacheCommand(file string) string {
	for _, a := range agentFolders() {
		if rel, found := a.inside(file); found && a.files.match(rel) {
			return a.command
		}
	}
	return ""
}

// Disposable reports whether a file that a disposable rule of the catalogue took, as item or in
// it, is of the tool's own making by its name and type.
func Disposable(item, file string) bool {
	namedByRule := item == file
	for _, a := range agentFolders() {
		rel, found := a.inside(file)
		if found && a.files.match(rel) {
			return true
		}
		namedByRule = namedByRule && !found
	}
	return namedByRule
}

// agentCaches returns the agent's cache that the folder called name is, if any.
func agentCaches(parent *disk.Dir, name string) []tool {
	for _, a := range agentFolders() {
		above, own := path.Split(a.path)
		if a.command != "" && (patterns{own}).match(name) && (above == "" || isCalled(parent, path.Clean(above))) {
			return []tool{{command: a.command, output: output{always: a.files}}}
		}
	}
	return nil
}

func isCalled(dir *disk.Dir, name string) bool {
	above, err := dir.Sub("..")
	if err != nil {
		return false
	}
	defer above.Close()
	self, selfErr := dir.Lstat(".")
	named, err := above.Lstat(name)
	return err == nil && selfErr == nil && named.Inode == self.Inode
}
