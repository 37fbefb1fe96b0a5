package rebuildable

import (
	"bytes"
	"encoding/csv"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/glob"
	"github.com/git-sweep/git-sweep/internal/text"
)

const virtualenvFile = "pyvenv.cfg"

// activators matches the scripts that enter and leave a virtualenv. They are written together.
const activators = "{bin,Scripts}/{activate{,.bat,.csh,.fish,.nu,.ps1,.xsh},activate_this.py,Activate.ps1,deactivate.bat,pydoc.bat}"

// interpreters matches its copies of Python, or its links to that.
const interpreters = "{bin,Scripts}/{python,pythonw,pypy}{,[0-9],[0-9].[0-9],[0-9].[0-9][0-9]}{,.exe}"

// skeletonSlack is how long it may take to write a few small files.
const skeletonSlack = 100 * time.Millisecond

// virtualenv is one of Python's. Each package lists the files that were installed for it.
type virtualenv struct {
	made      time.Time // when the last of its own files was written
	skeleton  []string  // what an installer needs to take it for a virtualenv
	installed map[string]listing
	packages  []string // as arguments of pip
}

// listing is what a package's list says of a file.
type listing struct {
	of   *record
	size string // in decimal, or ""
}

// record is one package's list.
type record struct {
	at         time.Time
	parts      []string // the package's outermost files and folders
	isLastCopy bool     // it came from a file or folder that is gone
	isRedone   bool     // it came from a URL, so pip may install it again although it is there
}

func readVirtualenv(dir *disk.Dir, at Location) virtualenv {
	programs := programsIn(dir)
	v := virtualenv{made: madeAt(dir, programs), skeleton: append(programs, virtualenvFile, "lib64"), installed: map[string]listing{}}
	records := []glob.Pattern{glob.MustParse("{lib/*,lib64/*,Lib}/site-packages/*.dist-info/RECORD")}
	// What cannot be read vouches for nothing.
	_ = glob.Find(dir, records, func(file string, _ fs.FileMode) error {
		text, info, _ := dir.ReadFile(file, maxRecord)
		rows := csv.NewReader(bytes.NewReader(text))
		rows.FieldsPerRecord = 3 // path, digest and size
		source := readSource(dir, path.Dir(file))
		r := &record{at: info.ModTime, isLastCopy: source.isLost(at)}
		if !r.isLastCopy {
			r.isRedone = source.URL != ""
			v.packages = append(v.packages, source.arguments()...)
		}
		for row, err := rows.Read(); err == nil; row, err = rows.Read() {
			v.installed[path.Join(file, "../..", row[0])] = listing{of: r, size: row[2]}
			r.parts = append(r.parts, path.Join(file, "../..", outermostOf(row[0])))
		}
		r.parts = slices.Compact(slices.Sorted(slices.Values(r.parts)))
		return nil
	})
	return v
}

// outermostOf returns what a listed file lies in among the packages. A program lies elsewhere, and stands for itself.
func outermostOf(listed string) string {
	if first, _, _ := strings.Cut(listed, "/"); first != ".." {
		return first
	}
	return listed
}

// madeAt goes by the oldest of several activators, since people edit one. They may be written well after the
// settings, once pip is installed. Those that need no path filled in are copied, with the time of Python's own.
func madeAt(dir *disk.Dir, programs []string) time.Time {
	settings, _ := dir.Lstat(virtualenvFile) // it has just been seen
	var written []time.Time
	for _, script := range programs {
		isCopied := path.Base(script) == "Activate.ps1" || path.Base(script) == "deactivate.bat"
		if (patterns{activators}).match(script) && !isCopied {
			info, _ := dir.LstatPath(script)
			written = append(written, info.ModTime)
		}
	}
	if len(written) < 2 {
		return settings.ModTime
	}
	return slices.MinFunc(written, time.Time.Compare)
}

// programsIn lists the activators and the interpreters, as far as their folder can be read.
func programsIn(dir *disk.Dir) (files []string) {
	wanted := []glob.Pattern{glob.MustParse(activators), glob.MustParse(interpreters)}
	_ = glob.Find(dir, wanted, func(file string, _ fs.FileMode) error {
		files = append(files, file)
		return nil
	})
	return files
}

// command returns what makes the virtualenv called name again, and fills it.
func (v virtualenv) command(project, dir *disk.Dir, name string) string {
	python, pip := "python3", name+"/bin/pip" // Debian and macOS have no python
	if dir.Has("Scripts") {
		python, pip = "python", name+"/Scripts/pip"
	}
	create := python + " -m venv " + text.ShellQuote(name)
	install := create + " && " + text.ShellQuote(pip) + " install "
	switch {
	case name == ".venv" && project.Has("uv.lock"):
		return "uv sync"
	case name == ".venv" && project.Has("poetry.lock"):
		return create + " && poetry install"
	case project.Has("requirements.txt"):
		return install + "-r requirements.txt"
	case len(v.packages) > 0: // nothing else will say what it had
		return install + strings.Join(v.packages, " ")
	}
	return create
}

func (v virtualenv) wrote(rel string, info disk.Info) bool {
	if strings.HasSuffix(rel, ".pyc") && path.Base(path.Dir(rel)) == "__pycache__" {
		return true
	}
	if listed, found := v.installed[rel]; found {
		sameSize := listed.size == "" || listed.size == strconv.FormatInt(info.Size, 10)
		return sameSize && !listed.of.isLastCopy && !info.ModTime.After(listed.of.at.Add(stampSlack))
	}
	if rel == virtualenvFile { // some tools write it last
		return !info.ModTime.After(v.made.Add(longestPause))
	}
	labels := patterns{".gitignore", ".lock", cacheTag, "**/site-packages/{_virtualenv.{py,pth},*.virtualenv}"}
	return labels.match(rel) || (isMadeWithIt(rel) && !info.ModTime.After(v.made.Add(skeletonSlack)))
}

func isMadeWithIt(rel string) bool {
	return patterns{virtualenvFile, activators, interpreters}.match(rel)
}

// staysWith keeps an edited package whole, so that an installer finds it there and leaves it alone. Making a
// virtualenv again would overwrite an edited activator or setting, or a package from a URL, so that keeps everything.
func (v virtualenv) staysWith(rel string) []string {
	switch listed, found := v.installed[rel]; {
	case isMadeWithIt(rel), found && listed.of.isRedone:
		return wholeFolder()
	case found:
		return slices.Concat(listed.of.parts, v.skeleton)
	}
	return slices.Clone(v.skeleton)
}
