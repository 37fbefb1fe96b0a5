//go:build unix

package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/gofrs/flock"

	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/sweep"
)

// The threads of plantHome.
const (
	idleThread   = "00000000-0000-7000-8000-000000000001" // large
	parentThread = "00000000-0000-7000-8000-000000000002"
	forkThread   = "00000000-0000-7000-8000-000000000003"
	todaysThread = "00000000-0000-7000-8000-000000000004"
	sessionsText = "the launch is on a Tuesday"
)

func rolloutOf(thread string) string {
	return ".codex/sessions/2026/04/01/rollout-2026-04-01T10-00-00-" + thread + ".jsonl"
}

func sessionText(thread, extra string, messages int) string {
	header := fmt.Sprintf(`{"type":"session_meta","payload":{"id":%q,"cwd":"/src/shop","history_mode":"paginated"%s}}`, thread, extra)
	return header + "\n" + strings.Repeat(`{"type":"response_item","payload":{"text":"`+sessionsText+`"}}`+"\n", messages)
}

// planted is a repository, and a home folder with something of each row in docs/reference/home.md.
type planted struct {
	*world
	home, state *testrepo.Repo
	verdicts    map[string]string // by path from home
}

func plantHome(t *testing.T) planted {
	t.Parallel()
	p := planted{world: &world{Repo: testrepo.New(t)}, home: testrepo.Folder(t), state: testrepo.Folder(t), verdicts: map[string]string{}}
	p.env = append(testrepo.Env(p.home.Root), "XDG_STATE_HOME="+p.state.Root)
	cache := ".cache/"
	settings := ".config/"
	if runtime.GOOS == "darwin" {
		settings = "Library/Application Support/"
		cache = "Library/Caches/"
	}
	temp := "claude-" + strconv.Itoa(os.Getuid())
	const opencode = ".local/share/opencode/"
	gitFolder := []string{"HEAD", "objects/info/packs", "refs/heads/main"}
	plant := func(verdict, item string, inside ...string) {
		p.verdicts[item] = verdict
		if len(inside) == 0 {
			p.home.Write(item, sessionsText+"\n")
		}
		for _, rel := range inside {
			p.home.Write(item+"/"+rel, "ref: refs/heads/main\n")
		}
	}
	const goes, chosen = "delete expired", "keep only-copy"
	plant(goes, ".codex/.tmp/marketplaces/.staging/marketplace-upgrade-a1", "plugin.json", ".git/HEAD")
	plant(goes, ".codex/.tmp/marketplaces/.staging/marketplace-add-b2", "plugin.json")
	plant(goes, ".codex/.tmp/bundled-marketplaces/openai-bundled.staging-c3", "plugin.json")
	plant(goes, opencode+"snapshot/shop/ab12/objects/pack/tmp_pack_d4")
	plant(goes, ".codex/packages/standalone/releases/0.9.0-x86_64", "codex")
	plant("keep current", ".codex/packages/standalone/releases/0.10.0-x86_64", "codex")
	plant("keep current", ".codex/packages/standalone/releases/0.11.0-x86_64", "codex")
	plant("keep current", ".local/share/claude/versions/2.1.9")
	plant(goes, ".local/share/claude/versions/2.1.10")
	plant("keep current", ".local/share/claude/versions/2.1.11")
	plant(goes, cache+"copilot/pkg/linux-x64/1.0.9", ".extraction-complete")
	plant("keep current", cache+"copilot/pkg/linux-x64/1.0.10", ".extraction-complete")
	plant("keep unsafe", cache+"copilot/pkg/linux-x64/1.0.11", "half")
	plant(goes, ".claude/debug/ended.txt")
	plant("keep in-use", ".claude/debug/running.txt")
	plant(goes, cache+"claude-cli-nodejs/-src-shop/mcp-logs-docs/2026-04-01.jsonl")
	plant(goes, temp+"/-src-shop/ended/tasks/b1.output")
	plant(goes, opencode+"tool-output/tool_e5")
	plant(chosen, opencode+"snapshot/shop/ab12", gitFolder...)
	plant(chosen, settings+"Code/User/globalStorage/saoudrizwan.claude-dev/checkpoints/123", ".git/HEAD", ".git/objects/info/packs", ".git/refs/heads/main")
	plant(chosen, ".copilot/session-state/s1", "events.jsonl", "files/plan.md")
	plant(chosen, ".codex/worktrees/f6/shop", "main.go")
	p.home.Write(".codex/worktrees/f6/shop/.git", "gitdir: "+p.home.Path("gone/.git/worktrees/shop")+"\n")
	p.home.Write(".claude/sessions/"+strconv.Itoa(os.Getpid())+".json", `{"sessionId":"running"}`)
	for thread, verdict := range map[string]string{idleThread: "compress idle", parentThread: chosen, forkThread: chosen, todaysThread: "keep recent"} {
		p.verdicts[rolloutOf(thread)] = verdict
		p.home.Write(rolloutOf(thread), sessionText(thread, "", 1))
	}
	p.home.Write(rolloutOf(idleThread), sessionText(idleThread, "", 20_000))
	p.home.Write(rolloutOf(forkThread), sessionText(forkThread, `,"history_base":{"thread_id":"`+parentThread+`"}`, 1))
	for _, never := range []string{
		".codex/state_5.sqlite", ".codex/auth.json", ".codex/history.jsonl", ".codex/memories/a.md", ".codex/.tmp/plugins/a.json", ".codex/tmp/a",
		".codex/.tmp/marketplaces/team/plugin.json", ".codex/.tmp/marketplaces/.staging/notes.txt", ".codex/thread-writer-locks/.coordination.lock",
		".claude/projects/-src-shop/memory/MEMORY.md", ".claude/projects/-src-shop/ended.jsonl", ".claude/plans/a.md", ".claude/history.jsonl",
		".claude/.credentials.json", ".claude/plugins/cache/a.json", ".claude/debug/notes.md", temp + "/-src-shop/ended/scratchpad/a.py",
		".gemini/tmp/shop/chats/a.json", ".cursor/chats/a/store.db", ".copilot/session-store.db", opencode + "opencode.db", opencode + "auth.json",
		cache + "ms-playwright/mcp-chrome/Cookies", cache + "codex-runtimes/node",
	} {
		p.home.Write(never, "irreplaceable\n")
	}
	p.home.Write(".codex/logs_2.sqlite", strings.Repeat("x", 10_000_000))
	p.verdicts[".codex/logs_2.sqlite"] = "keep not-ours"
	p.Must(os.Symlink("releases/0.10.0-x86_64", p.home.Path(".codex/packages/standalone/current")))
	p.Must(os.MkdirAll(p.home.Path(".local/bin"), 0o700))
	p.Must(os.Symlink("../share/claude/versions/2.1.9", p.home.Path(".local/bin/claude")))
	p.Must(filepath.WalkDir(p.home.Root, func(path string, _ fs.DirEntry, err error) error {
		return cmp.Or(err, os.Chtimes(path, testrepo.DaysAgo(60), testrepo.DaysAgo(60)))
	}))
	p.home.Age(rolloutOf(todaysThread), 0)
	return p
}

// planned returns the verdicts of a plan, by path from home.
func (p planted) planned(args ...string) map[string]string {
	all := map[string]string{}
	for path, verdict := range p.report(0, append([]string{"plan", "home"}, args...)...).verdicts() {
		all[strings.TrimPrefix(path, p.home.Root+"/")] = verdict
	}
	return all
}

func (p planted) expectPlanned() {
	p.T.Helper()
	got := p.planned()
	for item, verdict := range p.verdicts {
		if got[item] != verdict {
			p.T.Errorf("%s is %q, want %q", item, got[item], verdict)
		}
		delete(got, item)
	}
	if len(got) > 0 {
		p.T.Errorf("the plan also has %v", got)
	}
}

// elsewhere returns the same user in a folder outside git.
func (p planted) elsewhere() *world { return &world{Repo: testrepo.Folder(p.T), env: p.env} }

func expectIn(t testing.TB, output string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(output, part) {
			t.Errorf("%q is missing from:\n%s", part, output)
		}
	}
	if strings.Contains(output, sessionsText) {
		t.Errorf("a session's text is in:\n%s", output)
	}
}

func TestHomeIsSweptAndUndoneFromAnyFolder(t *testing.T) {
	p := plantHome(t)
	before := p.home.State()
	p.expectPlanned()
	expectIn(t, p.sweep(0, "plan", "home", "-v").stdout, "/src/shop; last used 2026-05-01", "a database", "git sweep pick home")
	expectIn(t, p.sweep(0, "explain", p.home.Path(".copilot/session-state/s1/events.jsonl")).stdout, "only-copy")
	p.home.Expect(before)

	other := p.elsewhere()
	id := other.report(0, "apply", "--token", p.report(0, "plan", "home").Token).ID
	for _, w := range []*world{p.world, other} {
		expectIn(t, w.sweep(0, "log").stdout, id)
		expectIn(t, w.sweep(0, "log", "-r").stdout, id)
		expectIn(t, w.sweep(0, "trash").stdout, id)
		expectIn(t, w.sweep(0, "find", "tuesday").stdout, "~/.claude/debug/ended.txt")
	}
	p.sweep(0, "undo")
	p.home.Expect(before)
}

func TestTidyTakesFromHomeOnlyWhatThePlanNames(t *testing.T) {
	p := plantHome(t)
	p.Write(".playwright-mcp/page.png", "pixels")
	p.Age(".playwright-mcp", 60)
	before, repository := p.home.State(), p.State()
	p.sweep(0, "tidy", "--yes", "--no-home")
	p.home.Expect(before)
	p.sweep(0, "undo")

	expectIn(t, p.sweep(0, "tidy", "--dry-run").stdout, "1 repository and your home folder", "Old Codex sessions, compressed")
	expectIn(t, p.sweep(0, "status", "-r").stdout, "home folder", "plan home")
	expectIn(t, p.sweep(0, "tidy", "--yes").stdout, "Freed ")
	want := maps.Clone(before)
	for item, verdict := range p.verdicts {
		if !strings.HasPrefix(verdict, "keep") {
			maps.DeleteFunc(want, func(rel, _ string) bool { return paths.Within(rel, item) })
		}
	}
	want[rolloutOf(idleThread)+".zst"] = p.home.State()[rolloutOf(idleThread)+".zst"]
	p.home.Expect(want)
	expectIn(t, p.elsewhere().sweep(0, "undo").stdout, "Nothing to undo", "your home folder")

	undone := p.sweep(0, "undo")
	expectIn(t, undone.stdout+undone.stderr, "in your home folder", "home folder: old versions and clones (7) were not kept")
	if strings.Count(undone.stderr, "warning") != 1 {
		t.Errorf("undo says:\n%s", undone.stderr)
	}
	p.Expect(repository)
	now := p.home.State()
	for _, rel := range []string{rolloutOf(idleThread), ".claude/debug/ended.txt"} {
		if now[rel] != before[rel] {
			t.Errorf("%s is not as it was", rel)
		}
	}
	p.elsewhere().sweep(0, "tidy", "--yes")
	p.home.Expect(now)
}

func TestHomeHeedsKeep(t *testing.T) {
	p := plantHome(t)
	p.home.Write(".config/git-sweep/config.toml", `keep = ["~/.claude/debug/ended.txt", "**/marketplace-add-*/plugin.json"]`)
	p.sweep(0, "keep", p.home.Path(rolloutOf(idleThread)))
	const lost = ".codex/worktrees/f6/shop"
	p.sweep(0, "keep", p.home.Path(lost))
	pack := ".local/share/opencode/tool-output/tool_e5"
	p.sweep(0, "apply", "home", "--yes", "--path", p.home.Path(pack))
	p.sweep(0, "restore", "tool_e5")
	for _, item := range []string{".claude/debug/ended.txt", ".codex/.tmp/marketplaces/.staging/marketplace-add-b2", rolloutOf(idleThread), lost, pack} {
		p.verdicts[item] = "keep pinned"
	}
	p.expectPlanned()
}

func TestAThreadGoesOnlyByNameAndAfterItsForks(t *testing.T) {
	p := plantHome(t)
	before := p.home.State()
	parent, fork := p.home.Path(rolloutOf(parentThread)), p.home.Path(rolloutOf(forkThread))
	for named, want := range map[string]string{parent: "keep depends", fork: "delete chosen", p.home.Path(rolloutOf(todaysThread)): "keep recent"} {
		if got := p.report(0, "plan", "home", "--path", named).verdicts()[named]; got != want {
			t.Errorf("%s is %q, want %q", named, got, want)
		}
	}
	applied := p.report(0, "apply", "home", "--yes", "--path", parent, "--path", fork)
	if done := sweep.Sum(applied.Items, isDone); done.Items != 2 {
		t.Errorf("it took %+v", applied.Items)
	}
	expectIn(t, p.sweep(0, "trash", "empty", "--all", "--yes").stdout, "trash empty --all "+applied.ID)
	p.sweep(0, "undo")
	p.home.Expect(before)
}

func TestHomeKeepsWhatItCannotVouchFor(t *testing.T) {
	p := plantHome(t)
	p.Must(os.Remove(p.home.Path(".local/bin/claude")))
	p.verdicts[".local/share/claude/versions/2.1.9"] = "keep unsafe"
	p.verdicts[".local/share/claude/versions/2.1.10"] = "keep unsafe"
	p.home.Write(rolloutOf(todaysThread), strings.Replace(sessionText(todaysThread, "", 1), "paginated", "legacy", 1))
	p.home.Age(rolloutOf(todaysThread), 0)
	p.verdicts[rolloutOf(idleThread)] = "keep old-codex"
	outside := testrepo.Folder(t)
	outside.Write("tool_f7", "")
	outside.Age("tool_f7", 60)
	const logs = ".local/share/opencode/tool-output"
	p.Must(os.RemoveAll(p.home.Path(logs)))
	p.Must(os.Symlink(outside.Root, p.home.Path(logs)))
	delete(p.verdicts, logs+"/tool_e5")
	p.verdicts[logs] = "keep unsafe"
	const clone = ".codex/.tmp/marketplaces/.staging/marketplace-add-b2"
	open, err := os.Open(p.home.Path(clone + "/plugin.json"))
	p.Must(err)
	defer open.Close()
	reader := exec.Command("sleep", "600")
	reader.Stdin = open
	p.Must(reader.Start())
	defer func() { _ = reader.Process.Kill(); _ = reader.Wait() }()
	p.verdicts[clone] = "keep in-use"
	const readOnly = ".codex/.tmp/bundled-marketplaces/openai-bundled.staging-c3"
	p.Must(os.Chmod(p.home.Path(readOnly), 0o555))
	defer func() { p.Must(os.Chmod(p.home.Path(readOnly), 0o755)) }()
	p.verdicts[readOnly] = "keep unsafe"
	p.expectPlanned()
}

func TestHomeKeepsTheVersionsThatCanBeStarted(t *testing.T) {
	p := plantHome(t)
	bin := testrepo.Folder(t)
	const onPath, failedDownload = ".codex/packages/standalone/releases/0.9.0-x86_64", ".local/share/claude/versions/2.1.12"
	p.Must(os.Symlink(p.home.Path(onPath+"/codex"), bin.Path("codex")))
	p.env = append(p.env, "PATH="+os.Getenv("PATH")+":"+bin.Root)
	p.verdicts[onPath] = "keep current"
	p.home.Write(failedDownload, "")
	p.verdicts[failedDownload] = "keep unsafe"
	const versions = ".local/share/claude/versions/"
	for name, verdict := range map[string]string{
		"2.0.1": "keep current", "2.0.2": "keep current", "2.0.3-backup": "keep unsafe", "2.0.4-beta.1": "delete expired",
	} {
		p.home.Write(versions+name, "a program")
		p.home.Age(versions+name, 60)
		p.verdicts[versions+name] = verdict
	}
	p.Must(os.Symlink(p.home.Path(versions+"2.0.1"), p.home.Path(".local/bin/claude-stable")))
	bin.Write("claude", "#!/bin/sh\nexec ~/"+versions+"2.0.2 \"$@\"\n")
	p.expectPlanned()
}

func TestHomeHeedsARepositoryBelowAHostsFolder(t *testing.T) {
	p := plantHome(t)
	sessions := p.home.Path(".codex/sessions")
	p.Git("init", "-q", sessions)
	p.Git("-C", sessions, "add", p.home.Path(rolloutOf(idleThread)))
	p.verdicts[rolloutOf(idleThread)] = "keep tracked"
	p.sweep(0, "keep", p.home.Path(rolloutOf(forkThread)))
	p.verdicts[rolloutOf(forkThread)] = "keep pinned"
	p.expectPlanned()
}

func TestTidyInARepositoryOfDotfilesLeavesTheHostsFoldersToHome(t *testing.T) {
	p := plantHome(t)
	p.Git("init", "-q", p.home.Root)
	const litter = ".playwright-mcp/page.png"
	const inPlugin, tracked = ".claude/plugins/cache/shots/" + litter, ".claude/debug/ended.txt"
	for _, rel := range []string{litter, inPlugin} {
		p.home.Write(rel, "pixels")
		p.home.Age(rel, 60)
	}
	p.Git("-C", p.home.Root, "add", tracked)
	p.sweep(0, "-C", p.home.Root, "tidy", "--yes")
	if p.home.Exists(litter) || !p.home.Exists(inPlugin) || !p.home.Exists(tracked) {
		t.Error("it did not take just the litter outside the hosts' folders")
	}
	p.sweep(0, "-C", p.home.Root, "undo")
	if !p.home.Exists(litter) {
		t.Error("the litter did not come back")
	}
}

func TestAHostsCheckpointsAreNoBrokenRepositories(t *testing.T) {
	p := plantHome(t)
	p.env = append(p.env, "XDG_CONFIG_HOME="+p.home.Path("Library/Application Support"))
	checkpoints := p.home.Path("Library/Application Support/Code/User/globalStorage/saoudrizwan.claude-dev/checkpoints/456")
	p.Git("init", "-q", checkpoints)
	p.Git("-C", checkpoints, "config", "core.worktree", p.Root)
	p.Git("init", "-q", p.home.Path("code/shop"))
	expectIn(t, p.sweep(0, "tidy", "--dry-run", p.home.Root).stdout, "1 repository and your home folder")
}

func TestAHostsRootMayBeMovedOrALink(t *testing.T) {
	p := plantHome(t)
	moved := testrepo.Folder(t)
	p.Must(os.Rename(p.home.Path(".codex"), moved.Path("codex")))
	p.Must(os.Symlink(moved.Path("codex"), p.home.Path("linked")))
	p.env = append(p.env, "CODEX_HOME="+p.home.Path("linked"))
	before := moved.State()
	session := strings.TrimPrefix(rolloutOf(idleThread), ".codex/")
	p.sweep(0, "apply", "home", "--yes")
	if !moved.Exists("codex/" + session + ".zst") {
		t.Error("the session was not compressed")
	}
	p.sweep(0, "restore", p.home.Path("linked/"+session))
	p.sweep(0, "undo")
	moved.Expect(before)
}

func TestHomeRefusesBadInput(t *testing.T) {
	p := plantHome(t)
	before := p.home.State()
	expectIn(t, p.sweep(2, "apply", "home", "--yes", "-r").stderr, "leave out -r")
	for _, path := range []string{"", p.home.Path(".codex"), p.home.Path(".codex/auth.json")} {
		expectIn(t, p.sweep(2, "apply", "home", "--yes", "--path", path).stderr, "is not an item")
	}
	p.sweep(0, "apply", "home", "--yes", "--path", p.home.Path(".codex/logs_2.sqlite"))
	p.env = append(p.env, "HOME=")
	expectIn(t, p.sweep(2, "plan", "home").stderr, "HOME does not name a folder")
	p.home.Expect(before)
}

func TestABusyHomeTrashHoldsUpNoRepository(t *testing.T) {
	testrepo.Slow(t)
	p := plantHome(t)
	p.Write("notes.txt", "mine")
	p.sweep(0, "rm", "notes.txt")
	before := p.home.State()
	id := p.report(0, "apply", "home", "--yes").ID
	lock := flock.New(p.state.Path("git-sweep/home/lock"))
	p.Must(lock.Lock())
	expectIn(t, p.sweep(2, "undo", id).stderr, "changing your home folder")
	p.sweep(0, "restore", "notes.txt")
	p.Must(lock.Unlock())
	p.sweep(0, "undo", id)
	p.home.Expect(before)
}

func TestALogFromHomeThatIsKeptDoesNotExpire(t *testing.T) {
	p := plantHome(t)
	const log = ".claude/debug/kept.txt"
	p.home.Write(log, "a log")
	p.home.Age(log, 40)
	p.sweep(0, "tidy", "--yes")
	if p.home.Exists(log) {
		t.Fatal("tidy left the log")
	}
	expectIn(t, p.sweep(0, "keep", p.home.Path(log)).stderr, "has been swept")
	p.daysLater(40)
	p.sweep(0, "tidy", "--yes")
	p.sweep(0, "restore", p.home.Path(log))
	if !p.home.Exists(log) {
		t.Error("the log did not come back")
	}
}

func TestTidyLetsLogsFromHomeExpireAndNoSession(t *testing.T) {
	p := plantHome(t)
	const session, notes = ".copilot/session-state/s1", ".claude/debug/my-notes.txt"
	p.home.Write(notes, "What went wrong.")
	p.home.Age(notes, 60)
	picked := p.report(0, "apply", "home", "--yes", "--path", p.home.Path(session)).ID
	p.sweep(0, "tidy", "--yes")
	expectIn(t, p.sweep(0, "find", "ended.txt").stdout, "debug/ended.txt")
	p.env = append(p.env, "TEST_DAYS_LATER=32")
	p.sweep(0, "tidy", "--yes")
	expectIn(t, p.sweep(0, "find", "ended.txt").stdout, "Nothing that was swept")
	p.sweep(0, "undo", picked)
	p.sweep(0, "restore", p.home.Path(notes))
	if !p.home.Exists(session+"/files/plan.md") || !p.home.Exists(notes) {
		t.Error("the session or the notes did not come back")
	}
}

func TestPickHomeTakesASessionThatIsTicked(t *testing.T) {
	p := plantHome(t)
	before := p.home.State()
	term := p.inTerminal(t, "pick home")
	term.expect("items ticked")
	term.press("/", "session-state/s1", "Enter", "Space", "Enter")
	term.expect("to the trash, and compress 1 item")
	term.press("y")
	term.expect("and compressed 1 item", ended+"0")
	if p.home.Exists(".copilot/session-state/s1") || !p.home.Exists(rolloutOf(forkThread)) {
		t.Error("it did not take just the session that was ticked")
	}
	p.sweep(0, "undo")
	p.home.Expect(before)
}

// archive moves a session as Codex does, and returns its new path.
func (p planted) archive(session string) string {
	archived := ".codex/archived_sessions/" + path.Base(session)
	p.Must(os.MkdirAll(p.home.Path(path.Dir(archived)), 0o700))
	p.Must(os.Rename(p.home.Path(session), p.home.Path(archived)))
	return archived
}

func TestASessionThatWasUndoneIsLeftAloneInTheArchiveToo(t *testing.T) {
	p := plantHome(t)
	p.sweep(0, "tidy", "--yes")
	p.sweep(0, "undo")
	archived := p.archive(rolloutOf(idleThread))
	p.sweep(0, "tidy", "--yes")
	if !p.home.Exists(archived) {
		t.Fatal("it was compressed again")
	}
	p.daysLater(31)
	p.sweep(0, "tidy", "--yes")
	if !p.home.Exists(archived + ".zst") {
		t.Error("the pause did not end")
	}
}

func TestAKeptSessionStaysKeptWhereCodexMovesIt(t *testing.T) {
	p := plantHome(t)
	active := rolloutOf(idleThread)
	archived := p.archive(active)
	expectWhenKept := func(kept, session, want string) {
		t.Helper()
		p.sweep(0, "keep", p.home.Path(kept))
		if got := p.planned()[session]; got != want {
			t.Errorf("with %s kept, %s is %q", kept, session, got)
		}
		p.sweep(0, "keep", "--remove", p.home.Path(kept))
	}
	expectWhenKept(active, archived, "keep pinned")
	expectWhenKept(".codex/sessions/2026/**", archived, "keep pinned")
	expectWhenKept(".codex/sessions/2025/**", archived, "compress idle")
	p.Must(os.Rename(p.home.Path(archived), p.home.Path(active)))
	expectWhenKept(archived, active, "keep pinned")
	expectWhenKept(archived+".zst", active, "keep pinned")
	expectWhenKept(path.Dir(archived), active, "compress idle")
}

func TestTheHomeFolderIsUndoneOnlyWithTheWholeRun(t *testing.T) {
	p := plantHome(t)
	const log = ".claude/debug/ended.txt"
	p.Write(shot, "pixels")
	p.Age(shot, 60)
	p.Write("src/main.go", "")
	other := p.elsewhere()
	other.sweep(0, "tidy", "--yes", p.Root)
	p.sweep(0, "undo")
	if !p.Exists(shot) || p.home.Exists(log) {
		t.Error("an undo in one repository did not keep to that")
	}
	other.sweep(0, "undo")

	p.daysLater(31)
	p.sweep(0, "tidy", "--yes")
	if p.home.Exists(log) {
		t.Fatal("tidy left the log")
	}
	p.sweep(0, "-C", "src", "undo")
	if !p.Exists(shot) || !p.home.Exists(log) {
		t.Error("an undo in another folder of the repository did not reverse the whole run")
	}
}

func TestTidyLeavesTheHomeFolderIfUndoCouldNotFindTheRun(t *testing.T) {
	p := plantHome(t)
	p.state.Write("git-sweep/rounds", "a file where the folder should be")
	p.Write("nohup.out", "a log")
	p.Age("nohup.out", 40)
	home, project := p.home.State(), p.State()
	expectIn(t, p.sweep(1, "tidy", "--yes").stderr, "undo would not find this run")
	p.home.Expect(home)
	if p.Exists("nohup.out") {
		t.Error("the repository was not tidied")
	}
	p.sweep(0, "undo")
	p.Expect(project)
}

func TestSweepingItsPacksDoesNotMakeASnapshotRecent(t *testing.T) {
	p := plantHome(t)
	const snapshot = ".local/share/opencode/snapshot/shop/ab12"
	p.sweep(0, "apply", "home", "--yes")
	if got := p.planned()[snapshot]; got != "keep only-copy" {
		t.Errorf("the snapshot is %q", got)
	}
	p.sweep(0, "undo")
	if !p.home.Exists(snapshot + "/objects/pack/tmp_pack_d4") {
		t.Error("the pack did not come back")
	}
}
