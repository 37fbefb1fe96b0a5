package rebuildable

import (
	"path"
	"slices"
	"time"

	"github.com/git-sweep/git-sweep/internal/disk"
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

// followsInstall reports whether a file came after the stamp.
func (in *installation) followsInstall(rel string, info disk.Info) bool {
	return exists(in.stamp) && in.cameAfter(in.stamp, stampSlack, ".", rel, info)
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
	for rel != top {
		rel = path.Dir(rel)
		folder := in.describe(rel)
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
	disk.Measure(in.dir, ".", disk.WalkOptions{AnyFile: true, Visit: func(_ *disk.Dir, _ string, info disk.Info) {
		if !info.Mode.IsRegular() {
			return
		}
		w := write{ended: info.ModTime}
		if exists(in.stamp) {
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
