package rebuildable

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
)

// packageLayout describes a package manager's folder.
type packageLayout struct {
	stamps    []string // files that it writes once an install has ended; none if each manifest is one
	lockfiles []string // above the folder; without a stamp, they vouch for the packages that they name
	manifest  string   // a file that it unpacks with each package, or ""
	// recorded, if set, serves packages without a manifest. It lists those that the stamp names.
	recorded func(stamp []byte) []string
	// workspaceOf, if set, serves a folder without a stamp. It returns nil unless that is a member's.
	workspaceOf func(dir *disk.Dir) *workspace
	// spares, if set, replaces staysWith for an installer that cannot fill the gaps around a file.
	spares func(in *installation, rel string) []string
	// wanted, if set, lists the packages in the project's own manifest, which vouches as a lockfile does.
	wanted func(manifest []byte) []string
	// copiedFrom, if set, returns the local file or folder from which each such package was copied, by its name.
	copiedFrom func(dir *disk.Dir) map[string]string
	// packageOf returns the folder of the package that a file is in, or "".
	packageOf func(rel string) string
	// placedWith, if set, serves a package whose files keep their times from a store or an
	// archive. It returns what was written as that package was put in place, or "".
	placedWith func(pkg string) string
}

// installation is one folder of packages.
type installation struct {
	*packageLayout
	beside     output // what is written there outside the packages, at any time
	dir        *disk.Dir
	stamp      disk.Info // the newest, or that of its workspace; zero with none
	inStamp    []string  // see recorded
	lastCopies []string  // the names of the packages whose local source is gone

	// These three are read only if the folder has no stamp of its own.
	lockfile     []byte
	dependencies []string
	workspace    *workspace

	described map[string]disk.Info
	byFolder  map[string]*installedPackage // see installedAround
	named     map[string]bool              // by package, since a lockfile may have megabytes
	runs      []time.Time                  // when each run of writing began; nil until needed
}

func readInstallation(dir *disk.Dir, t tool, at Location) *installation {
	in := &installation{packageLayout: t.packages, beside: t.output, dir: dir, described: map[string]disk.Info{}, byFolder: map[string]*installedPackage{}, named: map[string]bool{}}
	in.stamp = newestOf(dir, in.stamps)
	if in.recorded != nil {
		in.inStamp = in.recorded(readAbove(dir, 0, in.stamps[0]))
	}
	if in.copiedFrom != nil {
		for name, source := range in.copiedFrom(dir) {
			if !at.has(source) {
				in.lastCopies = append(in.lastCopies, name)
			}
		}
	}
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
	if in.workspaceOf != nil && !in.byBun() { // Bun writes no stamp at the root either
		in.workspace = in.workspaceOf(dir)
	}
	if in.workspace != nil {
		in.stamp = in.workspace.stamp
		in.packageLayout = cmp.Or(in.workspace.installer.packages, in.packageLayout)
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

// installedPackage is a package that its installer can put there again.
type installedPackage struct {
	path     string
	unpacked time.Time // the mtime of its manifest
	placed   string    // see placedWith
}

// installedAround returns the package that a file is in, or nil if there is none or it may be a person's.
func (in *installation) installedAround(rel string) *installedPackage {
	folder, _ := path.Split(rel)
	pkg, known := in.byFolder[folder]
	if !known {
		pkg = in.readInstalled(in.owner(rel))
		in.byFolder[folder] = pkg
	}
	return pkg
}

func (in *installation) readInstalled(folder string) *installedPackage {
	if folder == "" || !in.isRecorded(folder) || in.isLastCopy(folder) {
		return nil
	}
	pkg := &installedPackage{path: folder, unpacked: in.manifestOf(folder).ModTime}
	if in.placedWith != nil {
		pkg.placed = in.placedWith(folder)
	}
	filled := in.describe(folder).ModTime // a copy over its files does not renew that
	if overwritten := pkg.placed == "" && pkg.unpacked.After(filled) && !in.inOneRun(filled, pkg.unpacked); overwritten {
		return nil
	}
	return pkg
}

func (in *installation) wrote(rel string, info disk.Info) bool {
	if in.packageOf(rel) == "" && (slices.Contains(in.stamps, rel) || in.beside.has(in.dir, rel)) {
		return true
	}
	pkg := in.installedAround(rel)
	switch {
	case pkg == nil || in.isAddedNote(pkg.path, rel, info) || in.followsInstall(rel, info):
		return false
	case pkg.placed == "":
		return in.inOneRun(pkg.unpacked, info.ModTime)
	}
	// A store shares files among packages, so one may be older than its manifest. Only a patched one is much younger.
	fitsStore := !info.ModTime.After(pkg.unpacked) || isPatchedByPnpm(pkg.path) || in.inOneRun(pkg.unpacked, info.ModTime)
	return fitsStore && !in.cameAfter(in.describe(pkg.placed), longestPause, pkg.path, rel, info)
}

func (in *installation) isLastCopy(pkg string) bool {
	return slices.Contains(in.lastCopies, nodeName(pkg))
}

// isRecorded reports whether anything says that an installer, and not a person, made the package.
func (in *installation) isRecorded(pkg string) bool {
	switch {
	case in.recorded != nil:
		return exists(in.stamp) && slices.Contains(in.inStamp, pkg)
	case in.workspace != nil:
		// The root's stamp says when an install ended, but not that it came to this folder.
		return exists(in.stamp) && in.isNamed(pkg)
	}
	return in.stamps == nil || exists(in.stamp) || in.isNamed(pkg)
}

// isNamed reports whether the project's manifest or a lockfile above the folder names the package.
func (in *installation) isNamed(pkg string) bool {
	if named, known := in.named[pkg]; known {
		return named
	}
	name := nodeName(pkg)
	inLockfile := func(entry string) bool { return bytes.Contains(in.lockfile, []byte(entry)) }
	entries := []string{
		`["` + name + `@`,                      // Bun
		nestedModules + name + `"`,             // npm
		"\n" + name + "@", "\n\"" + name + "@", // Yarn
	}
	in.named[pkg] = slices.Contains(in.dependencies, pkg) || slices.ContainsFunc(entries, inLockfile)
	return in.named[pkg]
}

// isAddedNote reports whether the file is named like someone's own, and is the last that the package got.
func (in *installation) isAddedNote(pkg, rel string, info disk.Info) bool {
	return isPersonal(rel) && path.Dir(rel) == pkg && !disk.MeasureAt(in.dir, pkg, disk.WalkOptions{AnyFile: true}).NewestFile.After(info.ModTime)
}

// staysWith keeps a package whole, with any that it lies in, since an installer would take a part of it for
// all. The stamps stay so that the edit is known for one the next time too.
func (in *installation) staysWith(rel string) []string {
	if in.spares != nil {
		return in.spares(in, rel)
	}
	return append(in.packageAround(rel), in.stamps...)
}

// packageAround returns the outermost package that a file is in, if there is one.
func (in *installation) packageAround(rel string) []string {
	outermost, _, _ := strings.Cut(in.owner(rel), nestedModules)
	if outermost == "" {
		return nil
	}
	return []string{outermost}
}

// command returns what fills the folder again, where that is not the one which the folder itself shows.
func (in *installation) command() string {
	switch {
	case in.byBun():
		return "bun install"
	case in.workspace != nil:
		return in.workspace.installer.command
	}
	return ""
}
