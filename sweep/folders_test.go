package sweep

import (
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/testrepo"
)

func listed(r *testrepo.Repo, repo *gitops.Repo) []string {
	root, err := disk.Open(r.Root)
	r.Must(err)
	defer root.Close()
	var paths []string
	for _, f := range (&Place{Dir: root, Repo: repo}).Folders(r.T.Context()) {
		if f.Has("file") {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

func TestMain(m *testing.M) { os.Exit(testrepo.Isolate(m)) }

func TestTheWalkIgnoresWhatGitDoes(t *testing.T) {
	t.Parallel()
	r := testrepo.New(t)
	r.Write(".gitignore", "\ufeffbuild/\r\n/top\n# web\n*.egg-info  \n{a,b}\nlogs/**\n!logs/file\n**/deep/cache\nout*\n!outline\n\\#hash\n[Bb]in/\n")
	r.Write("web/.gitignore", "!build\n/gen/\n")
	r.Write(".git/info/exclude", "mine\n")
	for dir := range strings.FieldsSeq("build web web/build web/gen web/x/gen top web/top x.egg-info a {a,b} logs logs/old deep/cache q/deep/cache output outline #hash Bin mine") {
		r.Write(dir+"/file", "")
	}
	var want []string
	for file := range strings.SplitSeq(r.Git("ls-files", "-z", "--others", "--exclude-standard"), "\x00") {
		if dir, ok := strings.CutSuffix(file, "/file"); ok {
			want = append(want, dir)
		}
	}
	slices.Sort(want)
	if got := listed(r, gitops.At(r.Root)); !slices.Equal(got, want) || len(want) != 7 {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheWalkEntersAFolderThatGitMayNotIgnore(t *testing.T) {
	t.Parallel()
	for rules, ignoreCase := range map[string]string{
		"/*\n!/Src/\n": "true", "/*\n![[:lower:]]rc\n": "false", "[![:lower:]]rc\n": "false",
		"/*\n![!A-Z]rc\n": "false", "src\r\r\n": "false", "/*\n!src\x00junk\n": "false",
	} {
		r := testrepo.New(t)
		r.Git("config", "core.ignoreCase", ignoreCase)
		r.Write(".gitignore", rules)
		r.Write("src/file", "")
		if got := listed(r, gitops.At(r.Root)); !slices.Contains(got, "src") || r.Git("ls-files", "--others", "--exclude-standard", "src") != "src/file" {
			t.Errorf("with %q the walk lists %q", rules, got)
		}
	}
}

func TestTheGlobalIgnoreFileDecidesWhereTheOthersAreSilent(t *testing.T) {
	t.Parallel()
	r := testrepo.New(t)
	r.Write(".git/global", "mine/\nours/\n")
	r.Write(".git/info/exclude", "!ours/\n")
	r.Write("mine/file", "")
	r.Write("ours/file", "")
	folders, err := FoldersOf(t.Context(), gitops.At(r.Root), r.Path(".git/global"), isUnsearched)
	if err != nil || len(folders) != 2 || folders[1].Path != "ours" {
		t.Errorf("got %v, %v", folders, err)
	}
}

func TestAFileThatGitIgnoresIsNeverCertainlyUnignored(t *testing.T) {
	t.Parallel()
	r := testrepo.New(t)
	r.Git("config", "core.ignoreCase", "true")
	files := []string{"Fix.md", "a b.py", "docs/x].pyc", "docs/old/#1.log", "!caf\u00e9.txt"}
	for _, file := range files {
		r.Write(file, "")
	}
	var ignored, certain int
	for _, line := range []string{
		"fix.MD", "*.py[cod]", "[[:upper:]]ix.md", "*[]].pyc", "[a-c] b.*  ", `a\ b.py`, "/docs/", "**/old/**\r", `\#?.log`, `\!*`,
		"*\u00e9.txt", "*", "[Dd]ocs", "d*s/*/", "node_modules/", "# fix.md", "!fix.md", "", "*.so", "[", `x\].pyc`, "*.md\x00junk",
		"fix", "fix.md/", "Fix.md/", "old", "docs/old", "/docs[!a]x].pyc", "docs/**/old", "**/Fix.md", "/**", "*\n!Fix.md/", "*.md\n!fix.md", `Fix.md\\ `,
	} {
		r.Write(".gitignore", "\ufeff"+line+"\n")
		unignored := strings.Split(r.Git("ls-files", "-z", "--others", "--exclude-standard"), "\x00")
		rules := readIgnoreFiles(r.Path(".gitignore"))
		for _, file := range files {
			switch {
			case slices.Contains(unignored, file) && rules.ignores(file, path.Base(file), false):
				t.Errorf("%q does not ignore %s", line, file)
			case !slices.Contains(unignored, file) && !rules.mayIgnore(file):
				t.Errorf("%q ignores %s", line, file)
			case !slices.Contains(unignored, file):
				ignored++
			case !rules.mayIgnore(file):
				certain++
			}
		}
	}
	if ignored < 20 || certain < 60 {
		t.Errorf("git ignored a file %d times, and %d times it certainly did not", ignored, certain)
	}
	if !readIgnoreFiles(r.Path("docs")).mayIgnore("file") || readIgnoreFiles(r.Path("missing"), "").mayIgnore("file") {
		t.Error("only a file that is there and cannot be read should raise a doubt")
	}
}

func TestWhatIsNotTheProjectsOwnIsPassedOver(t *testing.T) {
	t.Parallel()
	r := testrepo.New(t)
	for dir := range strings.FieldsSeq(". src lib/sub node_modules/x Vendor testdata src/__fixtures__ test_fixtures") {
		r.Write(dir+"/file", "")
	}
	r.Git("init", "--quiet", "lib")
	r.Must(os.Symlink("src", r.Path("link")))
	if got := listed(r, gitops.At(r.Root)); !slices.Equal(got, []string{".", "src"}) {
		t.Errorf("got %q", got)
	}
	if got := listed(r, nil); !slices.Equal(got, []string{"."}) {
		t.Errorf("outside git: got %q", got)
	}
}

func FuzzIgnoreLines(f *testing.F) {
	f.Add("a/**\n!b\\ \n[", "a/b")
	f.Fuzz(func(t *testing.T, text, path string) {
		rules := &ignoreFile{folder: ".", lines: parseIgnoreLines(patternsIn(text + "\n!*\n"))}
		if rules.ignores(path, "name", true) {
			t.Errorf("%q is ignored, although the last line says otherwise", path)
		}
	})
}

func TestAFolderThatIsTooDeepCountsAsUnlisted(t *testing.T) {
	t.Parallel()
	r := testrepo.Folder(t)
	r.Write(strings.Repeat("d/", disk.MaxDepth+3)+"page.md", "")
	root, err := disk.Open(r.Root)
	r.Must(err)
	defer root.Close()
	if unlisted := walkFolders(t.Context(), root, nil, isUnsearched).unlisted; len(unlisted) != 1 {
		t.Errorf("%q are unlisted", unlisted)
	}
}
