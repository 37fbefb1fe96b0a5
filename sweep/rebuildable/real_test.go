//go:build unix

package rebuildable

import (
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/git-sweep/git-sweep/internal/testrepo"
)

func run(r *testrepo.Repo, program string, args ...string) {
	r.T.Helper()
	cmd := exec.CommandContext(r.T.Context(), testrepo.Need(r.T, program), args...)
	cmd.Dir = r.Root
	cmd.Env = append(os.Environ(), "HOME="+r.Path("home"))
	if out, err := cmd.CombinedOutput(); err != nil {
		r.T.Fatalf("%s: %v\n%s", program, err, out)
	}
}

func TestWhatIsMovedInAfterARealInstallIsKept(t *testing.T) {
	testrepo.Slow(t)
	t.Parallel()
	r := testrepo.Folder(t)
	r.Write("package.json", `{"dependencies": {"a": "file:a"}}`)
	r.Write("a/package.json", `{"name": "a", "version": "1.0.0"}`)
	r.Write("mine/package.json", "{}")
	r.Age("mine", 400)
	run(r, "npm", "install", "--offline", "--install-links", "--no-audit", "--no-update-notifier")
	if made, own := splitIn(r, "node_modules"); made != "all" {
		t.Fatalf("npm did not make %s", own)
	}
	time.Sleep(5 * stampSlack) // a change time cannot be set
	r.Must(os.Rename(r.Path("mine"), r.Path("node_modules/mine")))
	r.Must(os.Mkdir(r.Path("trash"), 0o755))
	for _, name := range []string{"package.json", "a", "node_modules"} { // as a sweep moves them
		r.Must(os.Rename(r.Path(name), r.Path("trash/"+name)))
	}
	r.Root = r.Path("trash")
	if made, own := splitIn(r, "node_modules"); made != "a" || own != "mine/package.json" {
		t.Errorf("npm made %q and not %q", made, own)
	}
}
