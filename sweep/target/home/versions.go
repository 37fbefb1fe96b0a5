package home

import (
	"bytes"
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/sweep"
)

// versionName is a version, with whether it is a preview, and then perhaps the system that it is for. With any
// other word, such as "backup", it is a person's copy.
var versionName = sync.OnceValue(func() *regexp.Regexp {
	const system = `x86_64|x64|aarch64|arm64|unknown|linux|musl|gnu|apple|darwin|pc|windows|msvc`
	return regexp.MustCompile(`^(\d{1,9})\.(\d{1,9})\.(\d{1,9})([+-](?:alpha|beta|rc|\d)[.\d]*)?(?:-(?:` + system + `))*$`)
})

// version is one installed version of a host.
type version struct {
	*entry
	number  []int
	preview bool
}

// addVersions adds the versions that a pattern matches, and keeps the newest in each folder. Where that
// is a preview, the newest release stays too. So does one that a command on the PATH starts.
func (f *folder) addVersions(kind fs.FileMode, pattern string, usable func(*entry) bool) []*entry {
	all := f.addAll(versions, kind, pattern)
	byFolder := map[string][]version{}
	for _, e := range all {
		parts := versionName().FindStringSubmatch(path.Base(e.files[0]))
		if parts == nil || !usable(e) {
			e.keepUnknown()
		}
		if e.hold != nil {
			continue
		}
		v := version{entry: e, preview: parts[4] != ""}
		for _, digits := range parts[1:4] {
			n, _ := strconv.Atoi(digits) // the pattern has checked it
			v.number = append(v.number, n)
		}
		byFolder[path.Dir(e.files[0])] = append(byFolder[path.Dir(e.files[0])], v)
	}
	for _, siblings := range byFolder {
		keepHighest(siblings, "the newest version")
		keepHighest(slices.DeleteFunc(siblings, func(v version) bool { return v.preview }), "the newest release")
	}
	if len(all) > 0 {
		// A scheduled run has a shorter PATH than the user's shell.
		for _, bin := range append(filepath.SplitList(os.Getenv("PATH")), filepath.Join(f.place.Root, ".local/bin"), filepath.Join(f.place.Root, "bin")) {
			keepStarted(all, bin, f.program)
		}
	}
	return all
}

func keepHighest(all []version, detail string) {
	for _, v := range all {
		if !slices.ContainsFunc(all, func(other version) bool { return slices.Compare(other.number, v.number) > 0 }) {
			v.keep(Current, detail)
		}
	}
}

// keepStarted keeps each version that a command in a folder leads to, or names in its script. Such a
// command is named after the program, as claude-stable is.
func keepStarted(all []*entry, bin, program string) {
	const longestScript = 64 << 10
	commands, _ := os.ReadDir(bin) // a folder on the PATH need not exist
	for _, command := range commands {
		file := filepath.Join(bin, command.Name())
		if !strings.HasPrefix(command.Name(), program) || keepLinked(all, file) {
			continue
		}
		script, _ := disk.ReadSmall(file, longestScript) // a larger one is a program of its own
		for _, e := range all {
			if bytes.Contains(script, []byte(path.Base(e.files[0]))) {
				e.keep(Current, file+" names it")
			}
		}
	}
}

// keepLinked keeps the version that a symlink leads to, and reports whether there is one.
func keepLinked(all []*entry, link string) bool {
	launched, err := filepath.EvalSymlinks(link)
	at := slices.IndexFunc(all, func(e *entry) bool {
		_, inside := paths.Relative(e.path(), launched)
		return err == nil && inside
	})
	if at >= 0 {
		all[at].keep(Current, link+" leads to it")
	}
	return at >= 0
}

// keepLaunched keeps the version that the host's own symlink leads to or, if it leads to none, all of them.
func keepLaunched(all []*entry, link string) {
	if keepLinked(all, link) {
		return
	}
	for _, e := range all {
		e.keep(sweep.Unsafe, link+" leads to none of the versions, so any of them may be in use")
	}
}

// hasContent is false for what a failed download leaves, which must not count as the newest version.
func (e *entry) hasContent() bool {
	info, err := e.in.dir.LstatPath(e.files[0])
	if err == nil && info.Mode.IsDir() {
		return len(e.in.names(e.files[0])) > 0
	}
	return info.Size > 0
}

// noteAdded makes an only copy of a version that holds a person's file. contents has all but its top.
func (e *entry) noteAdded(contents map[string]disk.Info) {
	contents["."] = disk.Info{Mode: fs.ModeDir, ModTime: e.trees[0].ModTime}
	if added := addedLater(contents); added != "" {
		e.class = onlyCopy
		e.about = added + " was put there after the install"
	}
}

// addedLater names a file that was written or moved in after the install, or returns "". An archive brings its own
// mtimes, so the install is dated by the first change time. A chmod renews that too, but no mtime.
func addedLater(contents map[string]disk.Info) string {
	const longestInstall = 5 * time.Minute
	var files []string
	for rel, info := range contents {
		if info.Mode.IsRegular() && info.Size > 0 && !disk.IsClutter(path.Base(rel)) {
			files = append(files, rel)
		}
	}
	slices.SortFunc(files, func(a, b string) int {
		return cmp.Or(cmp.Compare(contents[a].ChangeTime, contents[b].ChangeTime), strings.Compare(a, b))
	})
	if len(files) == 0 {
		return ""
	}
	ended := time.Unix(0, contents[files[0]].ChangeTime).Add(longestInstall)
	for _, file := range files {
		written := contents[file].ModTime.After(ended) || contents[path.Dir(file)].ModTime.After(ended) || contents["."].ModTime.After(ended)
		if written && contents[file].ChangeTime > ended.UnixNano() {
			return file
		}
	}
	return ""
}
