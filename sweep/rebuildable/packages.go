package rebuildable

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
)

// An installer writes other people's files, which may be called anything. So they are known by
// their times: it writes a package in one go, and then its stamp.
const (
	// longestPause is how long an installer may write nothing at all.
	longestPause = time.Second
	// slowestDownload, in bytes a second, lengthens the pause before a large file is complete.
	slowestDownload = 1 << 20
	// stampSlack allows for files that an installer closes beside its stamp.
	stampSlack = 20 * time.Millisecond
	// copyTime is how long it may take to copy a whole folder of packages.
	copyTime = time.Minute
)

// deepestWorkspace is how many levels above a folder of packages its project's root may be.
const deepestWorkspace = 4

// packageLayout describes a package manager's folder.
type packageLayout struct {
	stamps    []string // files that it writes once an install has ended; none if each manifest is one
	lockfiles []string // above the folder; without a stamp, they vouch for the packages that they name
	manifest  string   // a file that it unpacks with each package, or ""
	// workspaceStamp, if set, serves a folder without a stamp. It reports whether that belongs to a
	// workspace, whose installer stamps only the root's folder, and returns the stamp if it is there.
	workspaceStamp func(dir *disk.Dir, stamps []string) (stamp disk.Info, isMember bool)
	// wanted, if set, lists the packages in the project's own manifest, which vouches as a lockfile does.
	wanted func(manifest []byte) []string
	// packageOf returns the folder of the package that a file is in, or "".
	packageOf func(rel string) string
	// placedWith, if set, serves a package whose files keep their times from a store or an
	// archive. It returns what was written as that package was put in place, or "".
	placedWith func(pkg string) string
}

// installation is one folder of packages.
type installation struct {
	*packageLayout
	beside       output // what is written there outside the packages, at any time
	dir          *disk.Dir
	stamp        disk.Info // the newest; zero with none
	lockfile     []byte    // read only if there is no stamp
	dependencies []string  // so are these
	isMember     bool      // of a workspace
	rootStamp    disk.Info // of that workspace; it vouches for nothing, but says when the install ended
	described    map[string]disk.Info
	runs         []time.Time // when each run of writing began; nil until needed
}

func readInstallation(dir *disk.Dir, t tool) *installation {
	in := &installation{packageLayout: t.packages, beside: t.output, dir: dir, described: map[string]disk.Info{}}
	in.stamp = newestOf(dir, in.stamps)
	if exists(in.stamp) {
		return in
	}
	if in.wanted != nil {
		in.dependencies = in.wanted(readAbove(dir, 1, in.manifest))
	}
	for levels := 1; levels <= deepestWorkspace && in.lockfile == nil; levels++ {
		for _, name := range in.lockfiles {
			in.lockfile = append(in.lockfile, readAbove(dir, levels, name)...)
		}
	}
	if in.workspaceStamp != nil && !in.byBun() { // which stamps nothing
		in.rootStamp, in.isMember = in.workspaceStamp(dir, in.stamps)
	}
	return in
}

// newestOf returns the zero Info if none of the files is there.
func newestOf(dir *disk.Dir, files []string) (newest disk.Info) {
	for _, file := range files {
		if info, _ := dir.LstatPath(file); info.ModTime.After(newest.ModTime) {
			newest = info
		}
	}
	return newest
}

// describe returns the zero Info for what is not there.
func (in *installation) describe(rel string) disk.Info {
	info, known := in.described[rel]
	if !known {
		info, _ = in.dir.LstatPath(rel)
		in.described[rel] = info
	}
	return info
}

func exists(info disk.Info) bool { return !info.ModTime.IsZero() }

// owner returns the package that a file is in, or "". A package's tests may have a node_modules
// with no real package in it.
func (in *installation) owner(rel string) string {
	if pkg := in.packageOf(rel); pkg != "" && exists(in.manifestOf(pkg)) {
		return pkg
	}
	if at := strings.LastIndex(rel, nestedModules); at >= 0 {
		return in.owner(rel[:at+len(nestedModules)-1])
	}
	return ""
}

func (in *installation) manifestOf(pkg string) disk.Info {
	return in.describe(paths.Join(pkg, in.manifest))
}

func (in *installation) wrote(rel string, info disk.Info) bool {
	pkg := in.owner(rel)
	if in.packageOf(rel) == "" && (slices.Contains(in.stamps, rel) || in.beside.has(in.dir, rel)) {
		return true
	}
	if pkg == "" || !in.isRecorded(pkg) || in.isAddedNote(pkg, rel, info) || in.followsInstall(rel, info) {
		return false
	}
	if in.placedWith != nil && in.placedWith(pkg) != "" {
		return !in.cameAfter(in.describe(in.placedWith(pkg)), longestPause, pkg, rel, info)
	}
	return in.inOneRun(in.manifestOf(pkg).ModTime, info.ModTime)
}

// followsInstall reports whether a file may have come after the stamp. That is so of all that a
// workspace's member has once the root's stamp is gone, as after an earlier sweep.
func (in *installation) followsInstall(rel string, info disk.Info) bool {
	if in.isMember {
		return !exists(in.rootStamp) || in.cameAfter(in.rootStamp, stampSlack, ".", rel, info)
	}
	return exists(in.stamp) && in.cameAfter(in.stamp, stampSlack, ".", rel, info)
}

// isRecorded reports whether anything says that an installer, and not a person, made the package.
func (in *installation) isRecorded(pkg string) bool {
	if in.stamps == nil || exists(in.stamp) || slices.Contains(in.dependencies, pkg) {
		return true
	}
	name := pkg[nodeNameAt(pkg):]
	return bytes.Contains(in.lockfile, []byte(`["`+name+`@`)) || bytes.Contains(in.lockfile, []byte(nestedModules+name+`"`))
}

// isAddedNote reports whether the file is named like someone's own, and is the last that the package got.
func (in *installation) isAddedNote(pkg, rel string, info disk.Info) bool {
	return path.Dir(rel) == pkg && isPersonal(rel) && !disk.MeasureAt(in.dir, pkg, disk.WalkOptions{AnyFile: true}).NewestFile.After(info.ModTime)
}

// cameAfter reports whether the file was written after mark, or whether it or a folder between
// it and top was moved in since. A move keeps the mtime, but renews the change time and the mtime
// of the folder around it.
func (in *installation) cameAfter(mark disk.Info, slack time.Duration, top, rel string, info disk.Info) bool {
	ended := mark.ModTime.Add(slack)
	if info.ModTime.After(ended) {
		return true
	}
	settled := time.Unix(0, mark.ChangeTime).Add(slack)
	if wasCopied := settled.Sub(ended) > longestPause; wasCopied {
		settled = settled.Add(copyTime)
	}
	for ; rel != top; rel = path.Dir(rel) {
		folder := in.describe(path.Dir(rel))
		sharesStore := info.Mode.IsRegular() && info.Links > 1 // each further link renews the change time
		if folder.ModTime.After(ended) && info.ChangeTime > settled.UnixNano() && !sharesStore {
			return true
		}
		info = folder
	}
	return false
}

// inOneRun reports whether files were being written, with no pause, from one time to the other.
func (in *installation) inOneRun(a, b time.Time) bool {
	if a.Sub(b).Abs() <= longestPause {
		return true
	}
	if in.runs == nil {
		in.runs = in.findRuns()
	}
	runOf := func(t time.Time) int {
		next, _ := slices.BinarySearchFunc(in.runs, t.Add(time.Nanosecond), time.Time.Compare)
		return next
	}
	return runOf(a) == runOf(b)
}

// findRuns returns, in order, the time of each file that was written after a pause. Only where a stamp
// tells of edits may a large file have taken long.
func (in *installation) findRuns() []time.Time {
	type write struct {
		ended time.Time
		took  time.Duration // at most
	}
	var writes []write
	isStamped := exists(in.stamp) || exists(in.rootStamp)
	disk.Measure(in.dir, ".", disk.WalkOptions{AnyFile: true, Visit: func(_ *disk.Dir, _ string, info disk.Info) {
		if !info.Mode.IsRegular() {
			return
		}
		w := write{ended: info.ModTime}
		if isStamped {
			w.took = time.Duration(info.Size/slowestDownload) * time.Second
		}
		writes = append(writes, w)
	}})
	slices.SortFunc(writes, func(a, b write) int { return a.ended.Compare(b.ended) })
	runs := []time.Time{}
	for i, w := range writes {
		if i == 0 || w.ended.Sub(writes[i-1].ended) > longestPause+w.took {
			runs = append(runs, w.ended)
		}
	}
	return runs
}

// staysWith keeps a package whole, since an installer would take a part of it for all. The stamps
// stay so that the edit is known for one the next time too.
func (in *installation) staysWith(rel string) []string {
	pkg := in.owner(rel)
	switch {
	case exists(in.describe(yarnStamp)):
		return in.staysUnderYarn(rel, pkg)
	case pkg != "":
		return append(slices.Clone(in.stamps), pkg)
	}
	return slices.Clone(in.stamps)
}
