package trash

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gofrs/flock"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/sweep"
)

const sessionFile = "host/sessions/one.jsonl"

func writeHostFiles(r *testrepo.Repo) {
	r.Write(sessionFile, wordy("session"))
	r.Must(os.Chmod(r.Path(sessionFile), 0o640))
	for _, name := range []string{"clone/.git/HEAD", "clone/plugin.json", "debug.txt", "locks/gate"} {
		r.Write("host/"+name, name+"\n")
	}
}

// hostOperations plans, in this order, to compress a session and to take a clone and a log.
func (s *Store) hostOperations() []sweep.Item {
	file := func(rel string) sweep.HostFile {
		was := disk.MeasureAt(s.place.Dir, rel, disk.WalkOptions{AnyRepository: true}).Stamp
		lock := sweep.HostLock{Gate: "locks/gate", Held: []paths.Raw{"locks/" + paths.Raw(path.Base(rel))}}
		return sweep.HostFile{Root: filepath.Join(s.place.Root, "host"), Path: filepath.Join(s.place.Root, rel), Was: was, Lock: lock}
	}
	session, clone, log := file(sessionFile), file("host/clone"), file("host/debug.txt")
	return []sweep.Item{
		itemOf(session.Path, sweep.CompressFile{HostFile: session, Elsewhere: []paths.Raw{"archive"}}),
		itemOf(clone.Path, sweep.TrashWhole{HostFile: clone}),
		itemOf(log.Path, sweep.TrashWhole{HostFile: log}),
	}
}

// hostSite returns a host's files and their state. The trash is below the folder trashIn, or beside them.
func hostSite(t *testing.T, trashIn string) (*site, map[string]string) {
	t.Parallel()
	r := testrepo.Folder(t)
	writeHostFiles(r)
	return siteIn(r, folderIn(t, trashIn).Path("sweep")), r.State()
}

func TestACompressedSessionOpensWithZstdAndComesBackExactly(t *testing.T) {
	s, before := hostSite(t, "")
	zstd := testrepo.Need(t, "zstd")
	plain, _ := os.Stat(s.Path(sessionFile))
	id := s.apply(s.store.hostOperations()).ID
	s.expectLog(id, Applied, Changed, InTrash, InTrash)
	unpacked, err := exec.Command(zstd, "-dc", s.Path(sessionFile+".zst")).Output()
	s.Must(err)
	packed, _ := os.Stat(s.Path(sessionFile + ".zst"))
	if s.Exists(sessionFile) || string(unpacked) != wordy("session") || packed.Mode() != plain.Mode() || !packed.ModTime().Equal(plain.ModTime()) {
		t.Errorf("it became %d bytes, %v, of %v", len(unpacked), packed.Mode(), packed.ModTime())
	}
	copies := testrepo.Folder(t)
	s.undo(id, copies.Root)
	for _, rel := range []string{sessionFile, "host/clone/plugin.json", "host/debug.txt"} {
		if copies.State()[rel] != before[rel] {
			t.Errorf("the copy of %s differs", rel)
		}
	}
	s.undo(id, "")
	s.Expect(before)
}

func TestALiveOrChangedSessionIsLeftAsItIs(t *testing.T) {
	s, _ := hostSite(t, "")
	items := s.store.hostOperations()
	var locks []*flock.Flock
	for _, rel := range []string{"host/locks/one.jsonl", "host/locks/clone"} {
		s.Write(rel, "")
		locks = append(locks, flock.New(s.Path(rel)))
	}
	s.Write("host/debug.txt", "more\n")
	before := s.State() // Windows lets nobody read a file while it is locked
	for _, lock := range locks {
		s.Must(lock.Lock())
	}
	s.apply(items, sweep.Skipped, sweep.Skipped, sweep.Skipped)
	for _, lock := range locks {
		s.Must(lock.Unlock())
	}
	s.Expect(before)
	s.undo(s.apply(s.store.hostOperations()).ID, "")
	s.Expect(before)
}

func TestUndoAcceptsWhatTheHostHasDoneToASession(t *testing.T) {
	const more = "one more message\n"
	for name, c := range map[string]struct {
		host     func(*site)
		at, want string
	}{
		"archived": {at: "host/archive/one.jsonl", want: wordy("session"), host: func(s *site) {
			s.Must(os.Mkdir(s.Path("host/archive"), 0o700))
			s.Must(os.Rename(s.Path(sessionFile+".zst"), s.Path("host/archive/one.jsonl.zst")))
		}},
		"resumed": {at: sessionFile, want: wordy("session") + more, host: func(s *site) {
			s.Write(sessionFile, wordy("session")+more)
			s.Must(os.Remove(s.Path(sessionFile + ".zst")))
		}},
		"resumed, and cut off": {at: sessionFile, want: wordy("session") + more, host: func(s *site) { s.Write(sessionFile, wordy("session")+more) }},
	} {
		t.Run(name, func(t *testing.T) {
			s, _ := hostSite(t, "")
			id := s.apply(s.store.hostOperations()).ID
			c.host(s)
			s.undo(id, "")
			s.expectText(c.at, c.want)
			s.expectLog(id, Undone, Restored, Restored, Restored)
			if s.Exists(c.at + ".zst") {
				t.Error("the compressed form is still there")
			}
		})
	}
}

func TestAnotherCompressedFormIsNeverReplacedNorTrusted(t *testing.T) {
	s, _ := hostSite(t, "")
	s.Write(sessionFile+".zst", "something else")
	before := s.State()
	s.apply(s.store.hostOperations()[:1], sweep.Failed)
	s.Expect(before)
}

func TestAHostsFilesStayOnTheirDevice(t *testing.T) {
	s, before := hostSite(t, otherFileSystem(t))
	id := s.apply(s.store.hostOperations()).ID
	if !s.Exists("host/" + disk.SideTrash + "/" + id + "-1/files/.git/HEAD") {
		t.Fatalf("the clone is not in a trash beside it: %v", slices.Sorted(maps.Keys(s.State())))
	}
	s.undo(id, "")
	s.Expect(before)

	s.apply(s.store.hostOperations())
	s.empty(EmptyRequest{Rebuildable: true})
	if !s.Exists("host/" + disk.SideTrash) {
		t.Error("only copies were destroyed")
	}
	s.empty(EmptyRequest{All: true})
	if s.Exists("host/" + disk.SideTrash) {
		t.Error("the trash beside them is still there")
	}
}

func TestARepositorysTrashCannotNameAHostsFile(t *testing.T) {
	t.Parallel()
	s := newSite(t, "log.txt")
	writeHostFiles(s.Repo)
	id := s.apply(s.store.hostOperations()).ID
	after := s.State()
	s.undo(id, "", sweep.Failed, sweep.Failed, sweep.Failed)
	s.Expect(after)
}

func TestASessionStaysIfItsOtherFormWentAfterTheyWereCompared(t *testing.T) {
	s, before := hostSite(t, "")
	s.Write(sessionFile+".zst", "compared")
	parent, name, err := s.store.place.Dir.Parent(sessionFile)
	s.Must(err)
	defer parent.Close()
	file, err := reachIn(parent, name)
	s.Must(err)
	twin, err := reachIn(parent, name+".zst")
	s.Must(err)
	s.Must(parent.Remove(twin.name))
	if err := file.giveWay(t.Context(), twin, twin.name); !errors.Is(err, ErrChanged) {
		t.Errorf("got %v", err)
	}
	s.Expect(before)
}

func TestACodecServesTheNextSessionAlsoAfterAFailure(t *testing.T) {
	t.Parallel()
	section := func(b []byte, size int) *io.SectionReader {
		return io.NewSectionReader(bytes.NewReader(b), 0, int64(size))
	}
	var all codecs
	for _, name := range []string{"one", "two", "three"} {
		text := []byte(strings.Repeat(name+" more line\n", 30_000))
		c, err := all.take(t.Context(), int64(len(text)))
		if err != nil {
			t.Fatal(err)
		}
		if c.compress(io.Discard, section(text, len(text)+1)) == nil || c.unpack(io.Discard, section(text, len(text))) == nil {
			t.Error("a short or foreign file passed")
		}
		var packed, plain bytes.Buffer
		err = cmp.Or(c.compress(&packed, section(text, len(text))), c.unpack(&plain, section(packed.Bytes(), packed.Len())))
		if err != nil || !bytes.Equal(plain.Bytes(), text) {
			t.Errorf("%s came back as %d bytes: %v", name, plain.Len(), err)
		}
		all.giveBack(c)
	}
}
