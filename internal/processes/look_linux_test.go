package processes

import (
	"os"
	"testing"
	"time"

	"github.com/git-sweep/git-sweep/internal/testrepo"
)

func TestWhatAContainerCannotSee(t *testing.T) {
	proc := testrepo.Folder(t)
	if lookIn(proc.Root).Unseen("/work", time.Now()) == "" {
		t.Error("with no processes at all, nothing is said")
	}
	proc.Write("1/stat", text("/proc/self/stat"))
	proc.Write("self/mountinfo", "1 0 0:1 / / rw - overlay overlay rw\n"+
		"2 1 8:1 /home/me/app /my\\040app rw - ext4 /dev/sda1 rw\n3 2 0:2 / /my\\040app/tmp rw - tmpfs tmpfs rw\n4 1 0:3 / /mac rw - virtiofs host rw\n")
	proc.Must(os.Mkdir(proc.Path("self/ns"), 0o755))
	proc.Must(os.Symlink("/", proc.Path("self/cwd")))
	proc.Must(os.Symlink("pid:[4026532001]", proc.Path("self/ns/pid")))
	table := lookIn(proc.Root)
	for folder, hidden := range map[string]bool{"/work": false, "/my app/wt": true, "/my app/tmp/wt": false, "/mac/wt": true} {
		if why := table.Unseen(folder, time.Now()); (why != "") != hidden {
			t.Errorf("%s: %q", folder, why)
		}
	}
	if table.Unseen("/work", time.Now().Add(-time.Hour)) == "" {
		t.Error("a folder that is older than the container counts as its own")
	}
}

func TestGone(t *testing.T) {
	if Gone(os.Getpid()) || Gone(0) || !Gone(999_999_999) {
		t.Error("a process is taken for the wrong state")
	}
}

func FuzzProcFiles(f *testing.F) {
	f.Add("1 0 0:1 / / rw - overlay overlay rw\n")
	f.Fuzz(func(t *testing.T, file string) {
		if len(parseMounts(file)) > len(file) || startOf(file).IsZero() {
			t.Errorf("%q is misread", file)
		}
	})
}
