package config

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/testrepo"
)

func TestMain(m *testing.M) { os.Exit(testrepo.Isolate(m)) }

func loadWith(t *testing.T, user, project string) (*Config, error) {
	home := testrepo.Folder(t)
	home.Write("git-sweep/config.toml", user)
	t.Setenv("XDG_CONFIG_HOME", home.Root)
	root := testrepo.Folder(t)
	root.Write(FileName, project)
	dir, err := disk.Open(root.Root)
	root.Must(err)
	defer dir.Close()
	return Load(dir)
}

func TestAProjectBeatsTheUserKeyByKey(t *testing.T) {
	c, err := loadWith(t, `
recovery = "pushed"
keep = ["mine"]
[runs]
older_than = 10
keep_last = 3
[limits]
"A.md" = 1
"B.md" = 2
[trash]
expire = "4w"
[[rule]]
name = "logs"
paths = ["logs/*"]
class = "disposable"
older_than = 5
keep_last = 2
[[rule]]
name = "diary"
paths = ["diary"]
class = "protected"
`, `
recovery = "committed"
keep = ["theirs"]
[runs]
older_than = 20
[limits]
"B.md" = 3
[[rule]]
name = "logs"
keep_last = 0
[[rule]]
name = "diary"
class = "disposable"
enabled = false
`)
	if err != nil {
		t.Fatal(err)
	}
	logs := c.Rules().Named("logs")
	diary, _ := NewRulebook(c).Owner("diary/x")
	got := fmt.Sprint(c.Recovery, c.Keep, c.UserKeep, c.Runs, c.Limits, c.User.Limits, c.Trash.Expire, logs.Paths, logs.Retention, diary.Rule.Class)
	const want = "pushed[theirs] [mine] {20d 3} map[A.md:1 B.md:3] map[A.md:1 B.md:2] 28 [logs/*] {5d 0}protected"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAFaultNamesItsOwnFile(t *testing.T) {
	for _, c := range []struct{ user, project, want string }{
		{user: "\n[trash]\nexpires = 3", want: `config.toml:3: unknown key "expires"; did you mean "expire"?`},
		{user: "[worktrees]\nagent_branches = ['a[']", want: "config.toml:2: worktrees.agent_branches"},
		{project: "\n[trash]\nexpire = 3", want: ".git-sweep.toml:2: [trash] is only for your own settings"},
		{project: "Worktrees.agent_places = ['*']", want: ".git-sweep.toml:1: [worktrees] is only for your own settings"},
		{project: "user = {}", want: `unknown key "user"`},
	} {
		if _, err := loadWith(t, c.user, c.project); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestTheUsersFileAsPeopleSaveIt(t *testing.T) {
	const plain = "[trash]\nexpire = \"30d\"\n"
	wide := []byte{0xff, 0xfe}
	for _, c := range []byte(plain) {
		wide = append(wide, c, 0)
	}
	for _, text := range []string{plain, "\ufeff" + plain, strings.ReplaceAll(plain, "\n", "\r\n"), string(wide), "[ Trash ]\n\tEXPIRE='30D'"} {
		if c, err := loadWith(t, text, ""); err != nil || c.Trash.Expire != 30 {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestARuleIsBlamedOnItsOwnFile(t *testing.T) {
	const off = "[[rule]]\nname = 'report'\nenabled = false\n"
	for _, c := range []struct{ user, project, want string }{
		{user: off, want: "config.toml"},
		{project: off, want: FileName},
	} {
		settings, err := loadWith(t, c.user, c.project)
		if err != nil {
			t.Fatal(err)
		}
		if err := NewRulebook(settings).CheckName("report"); err == nil || !strings.Contains(err.Error(), c.want+"; remove") {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}
