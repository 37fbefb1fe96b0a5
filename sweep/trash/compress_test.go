package trash

import (
	"crypto/rand"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/sweep"
)

func wordy(word string) string { return strings.Repeat(word+" was said again\n", 10_000) }

func (s *site) compress(daysLater, wantItems int) {
	s.T.Helper()
	done, err := s.store.Compress(s.T.Context(), CompressRequest{Now: testrepo.DaysAgo(-daysLater)})
	if err != nil || done.Items != wantItems || len(done.Warnings) > 0 {
		s.T.Fatalf("compressing gave %+v, %v", done, err)
	}
}

// withOldChats returns a project with a sweep of a file and a folder that are compressed, and of two files that are not.
func withOldChats(t *testing.T) (s *site, id string, original map[string]string) {
	s = newSite(t, "kept.md")
	noise, _ := io.ReadAll(io.LimitReader(rand.Reader, 100_000))
	s.Write("chat.md", wordy("this"))
	s.Write("logs/é "+strings.Repeat("long", 40)+"/a.log", wordy("that"))
	s.Write("logs/empty", "")
	s.Write("noise.bin", string(noise))
	s.Write("small.md", "small\n")
	s.Must(os.Mkdir(s.Path("logs/none"), 0o750))
	s.Must(os.Chmod(s.Path("chat.md"), 0o400))
	original = s.State()
	id = s.apply(s.removals("chat.md", "logs", "noise.bin", "small.md")).ID
	s.compress(6, 0)
	s.compress(8, 2)
	return s, id, original
}

func TestWhatIsCompressedComesBackExactly(t *testing.T) {
	t.Parallel()
	s, id, original := withOldChats(t)
	s.compress(9, 0)
	s.expectLog(id, Applied, InTrash, InTrash, InTrash, InTrash)
	o, err := s.store.Overview(t.Context(), "", true)
	s.Must(err)
	if size := o.Sweeps[0].Summary().Trash.Bytes; size > 110_000 || len(o.Stranded) > 0 {
		t.Errorf("the trash counts %d bytes, and strands %v", size, o.Stranded)
	}
	if version := s.find(id).Version; version != 3 {
		t.Errorf("a release that reads format 2 would open format %d", version)
	}
	s.empty(EmptyRequest{Rebuildable: true, Disposable: true}, "", "", "", "")
	copies := testrepo.Folder(t)
	s.undo(id, copies.Root)
	swept := maps.Clone(original)
	delete(swept, "kept.md")
	copies.Expect(swept)
	s.compress(9, 2)
	s.restore("chat.md", "", done)
	s.undo(id, "", done, done, done)
	s.Expect(original)
	if s.find(id).hasTrash() {
		t.Error("something is left in the trash")
	}
}

func TestTarAndZstdOpenWhatIsCompressed(t *testing.T) {
	t.Parallel()
	zstd := testrepo.Need(t, "zstd")
	s, id, _ := withOldChats(t)
	out := testrepo.Folder(t)
	s.Must(exec.Command(zstd, "-dq", filepath.Join(s.find(id).path, "items/0.tar.zst"), "-o", out.Path("0.tar")).Run())
	tar := exec.Command("tar", "-xf", "0.tar") // GNU tar would take the C: of a whole path for a host
	tar.Dir = out.Root
	s.Must(tar.Run())
	if out.Read("chat.md") != wordy("this") {
		t.Error("it differs")
	}
}

func TestEmptyingLooksIntoWhatIsCompressed(t *testing.T) {
	t.Parallel()
	s, id, _ := withOldChats(t)
	s.Write("chat.md", wordy("this"))
	s.Commit(2)
	s.Git("rm", "--quiet", "chat.md")
	s.Commit(1)
	s.empty(EmptyRequest{}, done, "", "", "")
	if shown := s.approved(EmptyRequest{All: true}).Approved.Items[0]; !strings.HasSuffix(shown.Detail, "/a.log") {
		t.Errorf("it names %q", shown.Detail)
	}
	s.empty(EmptyRequest{All: true}, done, done, done)
	s.expectLog(id, Applied, InHistory, Destroyed, Destroyed, Destroyed)
	s.undo("", "", done, failed, failed, failed)
	if s.Read("chat.md") != wordy("this") || s.find(id).hasTrash() {
		t.Error("it differs, or something is left in the trash")
	}
}

func TestADamagedArchiveNeverComesBackAsWrongBytes(t *testing.T) {
	t.Parallel()
	s, id, original := withOldChats(t)
	archive := ".git/sweep/" + id + "/items/0.tar.zst"
	sound := s.Read(archive)
	for _, damaged := range []string{"", sound[:len(sound)/2], sound[:len(sound)-1] + string([]byte{^sound[len(sound)-1]})} {
		s.Write(archive, damaged)
		s.restore("chat.md", "", failed)
		if s.Exists("chat.md") || !s.Exists(archive) {
			t.Fatal("it came back, or its archive went")
		}
	}
	s.Write(archive, sound)
	s.undo(id, "")
	s.Expect(original)
}

func TestAThinnedWorktreeIsCompressedAndComesBack(t *testing.T) {
	t.Parallel()
	s, wt := awkward{}.build(t)
	wt.Write("notes/chat.md", wordy("this"))
	wt.Must(os.Symlink("notes", wt.Path("link")))
	want := wt.State()
	item := gitItem(s.removalOf(wt.Root, true))
	item.Bytes = 1 << 20
	id := s.apply([]sweep.Item{item}).ID
	s.compress(8, 0)
	s.empty(EmptyRequest{})
	s.compress(8, 1)
	if r := s.empty(EmptyRequest{Rebuildable: true}, ""); len(r.Warnings) > 0 {
		t.Error(r.Warnings)
	}
	if shown := s.approved(EmptyRequest{All: true}).Approved.Items[0]; !strings.HasSuffix(shown.Detail, "notes/chat.md") {
		t.Errorf("it names %q", shown.Detail)
	}
	s.collect()
	s.undo(id, "", done)
	wt.Expect(want)
}
