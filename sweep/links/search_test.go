package links

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/internal/text"
)

func TestMain(m *testing.M) { os.Exit(testrepo.Isolate(m)) }

// kindOf returns how a text in the file source names a target, or Never.
func kindOf(target Target, source, text string) Kind {
	named := hits{}
	others := []string{"public/home page.png", "Theses/Acme.md", "web/index.html"}
	New(Files{OnDisk: others}, []*Target{&target}).names.scan(appendLower(nil, []byte(text)), source, named)
	if kind, found := named[&target]; found {
		return kind
	}
	return Never
}

func TestHowAPageNamesAFile(t *testing.T) {
	shot := Target{Path: "web/.playwright-mcp/home page.png"}
	odd := Target{Path: ".playwright-mcp/Q&A cafe\u0301 10:00 (1).PNG"}
	report := Target{Path: "FIX_SUMMARY.md"}
	script := Target{Path: "debug_login.py", ByStem: true}
	trace := Target{Path: ".playwright-mcp/trace", Files: []string{".playwright-mcp/trace/index.html", ".playwright-mcp/trace/run-7.zip"}}
	notes := Target{Path: ".omo/notepads/photo-app", Files: []string{".omo/notepads/photo-app/notes.md"}}
	snapshot := Target{Path: "_Archive/Snapshots/Acme (2024).md", Least: Link}
	for _, c := range []struct {
		target Target
		text   string
		want   Kind
	}{
		{shot, "![](web/.playwright-mcp/home%20page.png)", Embed},
		{shot, `<img src="home page.png">`, Embed},
		{shot, "[a](<Web/.Playwright-MCP/Home Page.PNG> 'b')", Link},
		{shot, "![a][b]\n\n[b]: /web/.playwright-mcp/home%20page.png?raw=1", Embed},
		{shot, `cp web/.playwright-mcp/home\ page.png .`, Path},
		{shot, `web\.playwright-mcp\home page.png`, Path},
		{shot, `"web\/.playwright-mcp\/home\u0020page.png"`, Path},
		{shot, "https://example.invalid/?file=home+page.png", Name},
		{shot, "home\u202fpage.png", Name},
		{shot, "public/home page.png ![](public/home%20page.png) myhome page.png", Never},
		{odd, "![](.playwright-mcp/q%26a%20caf%c3%a9%2010%3A00%20%281%29.png)", Embed},
		{odd, `<img src=".playwright-mcp/Q&amp;A CAF&Eacute; 10&#58;00&#x20;(1).png">`, Embed},
		{odd, `![](<Q&A café 10:00 \(1\).png>)`, Embed},
		{odd, "![](<Q&A CAF\xc9 10:00 (1).png>)", Embed},
		{report, "See FIX_SUMMARY.md.", Name},
		{report, "详见FIX_SUMMARY.md文件", Name},
		{report, "[[FIX_SUMMARY#Why|the fix]]", Link},
		{report, "see _FIX_SUMMARY.md_", Name},
		{report, `see FIX\_SUMMARY.md`, Name},
		{report, "view?path=docs%2FFIX_SUMMARY.md", Name},
		{report, `"Read:\nFIX_SUMMARY.md"`, Name},
		{report, "FIX_SUMMARY = 3, OLD_FIX_SUMMARY.md and FIX_SUMMARY.mdx", Never},
		{script, "${RUN:-debug_login.py}", Name},
		{script, "import debug_login", Name},
		{script, "no-debug_login.py, old__debug_login.py or debug_login_twice()", Never},
		{trace, "open index.html to see the trace, or [this](web/index.html)", Never},
		{trace, `trace\index.html`, Path},
		{trace, "run-7.zip", Name},
		{trace, "in .playwright-mcp/trace", Path},
		{notes, "npm install photo-app", Never},
		{notes, "see photo-app/", Name},
		{Target{Path: ".serena/cache", Least: Link}, "[a](.serena/cache/b/c.txt)", Link},
		{Target{Path: "nul"}, "ping > nul", Never},
		{Target{Path: "test.js"}, "node test.js", Name},
		{Target{Path: "test.js"}, "cart.test.js lib/test.js", Never},
		{Target{Path: "报告"}, "x", Never},
		{snapshot, "[[acme (2024)]]", Link},
		{snapshot, "| ![[Snapshots/Acme (2024)\\|then]] |", Embed},
		{snapshot, "[[Not Acme (2024)]] and _Archive/Snapshots/Acme (2024).md", Never},
		{Target{Path: "_Archive/Snapshots/Acme.md", Least: Link}, "[[Snapshots/Acme]]", Link},
		{Target{Path: "_Archive/Snapshots/Acme.md", Least: Link}, "[[ Acme]] [[Theses/Acme]]", Never},
	} {
		if got := kindOf(c.target, "README.md", c.text); got != c.want {
			t.Errorf("%q names %s as %d, want %d", c.text, c.target.Path, got, c.want)
		}
	}
}

func TestALinkNeedsNoExtension(t *testing.T) {
	for _, c := range []struct {
		file, source, text string
		want               Kind
	}{
		{"figs/shot.png", "paper.tex", `\includegraphics[width=0.5\textwidth]{figs/shot}`, Embed},
		{"figs/shot.pdf", "tex/paper.tex", `\graphicspath{{../figs/}} \includegraphics* {shot}`, Embed},
		{"figs/shot.png", "paper.tex", "\\includegraphics[angle=90,\r\n scale=2]{\\figures/shot}", Embed},
		{"figs/shot.png", "paper.md", `\includegraphics{shot}`, Embed},
		{"figs/shot.png", "thesis.cls", `\logo{figs/shot}`, Path},
		{"figs/shot.png", "paper.tex", `a shot, \label{shot} \includegraphics{other/shot} \includegraphics{figs/shot.pdf}`, Never},
		{"figs/shot.png", "index.rst", ".. figure:: shot.*\r\n", Embed},
		{"figs/shot.png", "a.adoc", "see image:figs/shot.png[]", Embed},
		{"figs/shot.png", "a.org", "[[file:figs/shot.png][then]]", Link},
		{"figs/shot.png", "a.md", "[[shot]] and figs/shot 2.png", Never},
		{"figs/截图.png", "a.md", "一张截图", Never},
		{"figs/截图.png", "a.tex", `\includegraphics{截图}`, Embed},
		{"in/Acme.pdf", "a.md", "![[Acme]]", Never},
		{"old/results.tex", "paper.tex", `\input{results}`, Embed},
		{"FIX_SUMMARY.md", "index.rst", ".. toctree::\n   :maxdepth: 1\n\n   intro\n   FIX_SUMMARY\n", Link},
		{"FIX_SUMMARY.md", "index.md", "```{toctree}\nThe fix <FIX_SUMMARY>\n```\n", Link},
		{"FIX_SUMMARY.md", "doc/a.rst", ":doc:`the fix <../FIX_SUMMARY>`", Link},
		{"FIX_SUMMARY.md", "a.md", "[a](FIX_SUMMARY.html#why)", Link},
		{"FIX_SUMMARY.md", "a.md", "[a](/FIX_SUMMARY/)", Link},
		{"FIX_SUMMARY.md", "a.md", `[a]({{< relref "FIX_SUMMARY" >}})`, Link},
		{"FIX_SUMMARY.md", "CLAUDE.local.md", "Read @FIX_SUMMARY.md first.", Link},
		{"Fix-Summary.md", "Home.md", "[[Fix Summary]]", Link},
		{"Fix-Summary.md", "Home.md", "the fix summary", Never},
		{"notes/plan.adoc", "a.adoc", "xref:plan#top[it]", Link},
		{"notes/plan.mdx", "a.md", "[it](plan)", Link},
		{"notes/plan.md", "sidebars.js", `items: ["notes/plan"]`, Path},
		{"notes/plan.md", "a.go", `"notes/plan/a.md" notes/plan.go`, Never},
		{"src/a.ts.bak", "b.ts", `import "src/a.ts"`, Never},
	} {
		if got := kindOf(Target{Path: c.file}, c.source, c.text); got != c.want {
			t.Errorf("%q in %s names %s as %d, want %d", c.text, c.source, c.file, got, c.want)
		}
	}
}

func TestAVersionNamesNoFile(t *testing.T) {
	for _, name := range []string{"=3.9.0", "3.9.0", "=3.9.0rc1"} {
		if kindOf(Target{Path: name}, "requirements.txt", "aiohttp>=3.9.0\nb == 3.9.0\nc >=3.9.0rc1\nv=\"=3.9.0\"") != Never {
			t.Errorf("%s is named", name)
		}
		if kindOf(Target{Path: name}, "README.md", "[the log]("+name+")") != Link {
			t.Errorf("%s is not linked", name)
		}
	}
}

func TestAProgramThatReadsAFolderNamesItsFiles(t *testing.T) {
	shot := Target{Path: "web/shots/a.png", StandsFor: []string{"web/shots"}}
	for _, c := range []struct {
		source, text string
		want         Kind
	}{
		{"Makefile", "\tcp -r web/shots/. site\n", Name},
		{"web/package.json", `"pack": "tar czf a.tgz ./shots"` + "\n", Name},
		{"web/a.py", `for p in Path("shots").glob("*.png"):`, Name},
		{"a.js", `fs.readdirSync('./web/shots/')`, Name},
		{"web/a.go", "//go:embed shots\n", Name},
		{"web/a.js", "readdir(a); mkdir('shots'); readdir('shots/old')", Never},
		{"web/Dockerfile", "COPY shots/ /srv\n", Name},
		{"Makefile", "cp a.gif web/shots/ && rm -r web/shots\ncp -r shots site\ncp web/shots/b.png site\n# copy web/shots there", Never},
		{"README.md", `[all](web/shots/ "of them")`, Link},
		{"README.md", "[all](https://example.invalid/me/it/tree/main/web/shots)", Link},
		{"README.md", "[others](shots/) [and](old/web/shots)", Never},
	} {
		if got := kindOf(shot, c.source, c.text); got != c.want {
			t.Errorf("%q in %s names it as %d, want %d", c.text, c.source, got, c.want)
		}
	}
}

func TestAGlobKeepsOnlyWhatItSinglesOut(t *testing.T) {
	const script, page, shot = "check_links2.sh", "docs/API_REPORT.md", ".playwright-mcp/page-1.png"
	for _, c := range []struct {
		file, source string
		keeps, not   []string
	}{
		{script, "Makefile", []string{
			"for f in check_*.sh; do", "sh ./check_*", "$(wildcard $(ROOT)/check_*.sh)", `"**/check_*.{sh,py}"`, "check_links?.sh", "check_links[0-9].sh",
			"check_{links2,format}.sh", "check_${name}.sh", "sh check_$1.sh", "check_%: check_%.sh", `.\check_*.*`, "rm -f out; sh CHECK_*.sh",
			"docker run --rm ci sh check_*.sh", "[a.sh, check_*.sh, b.sh]", "files=a.sh,check_*.sh", "*_links2.sh", "check_*.@(sh|py)", "for f in check*; do",
		}, []string{"*", "cp * out", "check* p", "rm check*", "*.sh", "**/*.sh", "*.*", "$name.sh", "check_*.py", "tools/check_*.sh", "rm -f check_*.sh", `"exclude": ["check_*.sh"]`, "!check_*.sh"}},
		{script, "README.md", []string{"Run `sh check_*.sh` first.", "```\n./check_*.sh\n```"}, []string{"Never commit `check_*.sh`.", "- `check_*.sh`", "a **check** of *links*"}},
		{page, "site/build.py", []string{`glob("../docs/*.md")`, `f"{area}_report.md"`}, []string{"docs/**/*.md", "docs/*", "docs/**", "notes/*.md"}},
		{shot, "src/gallery.js", []string{"glob('../.playwright-mcp/*.png')", "'.playwright-mcp/**/*.png'"}, []string{".playwright-mcp/*", "`page-${n}.png`", "**/*.png"}},
		{shot, "Makefile", []string{"cp .playwright-mcp/* site/"}, []string{"rm -f .playwright-mcp/*", "cp shots/* site/"}},
		{"results.json", "api.js", nil, []string{"await result?.json()"}},
	} {
		for _, text := range slices.Concat(c.keeps, c.not) {
			if got := kindOf(Target{Path: c.file}, c.source, text) != Never; got != slices.Contains(c.keeps, text) {
				t.Errorf("%q in %s keeps %s: %v", text, c.source, c.file, got)
			}
		}
	}
}

func TestAScriptWithAPlainNameIsKeptByAnImport(t *testing.T) {
	for _, c := range []struct {
		file, source, text string
		keeps              bool
	}{
		{"temp.py", "run.py", "import os, temp", true},
		{"temp.py", "app/run.py", "  from temp import a", true},
		{"lib/temp.py", "run.py", "from lib.temp import a", true},
		{"temp.py", "run.py", "temp = 1 # from temp", false},
		{"temp.py", "README.md", "from temp to final", false},
		{"debug.js", "src/main.js", `require("../debug")`, true},
		{"src/debug.ts", "src/main.ts", `import a from './debug'`, true},
		{"debug.js", "src/main.js", `require("debug"), require("./debug"), "../debug/a"`, false},
	} {
		if got := kindOf(Target{Path: c.file, ByStem: true}, c.source, c.text) != Never; got != c.keeps {
			t.Errorf("%q in %s keeps %s: %v", c.text, c.source, c.file, got)
		}
	}
}

func onDisk(t *testing.T, r *testrepo.Repo, files ...string) Files {
	t.Helper()
	dir, err := disk.Open(r.Root)
	r.Must(err)
	t.Cleanup(dir.Close)
	return Files{Root: r.Root, Dir: dir, OnDisk: files}
}

func TestWhichFilesCount(t *testing.T) {
	r := testrepo.Folder(t)
	const name, link = "A_PLAN.md", "[a](A_PLAN.md)"
	long := strings.Repeat(" ", pieceSize-4) + name
	counting := map[string]string{
		"history.go": name, "large.txt": long, "wide.ps1": string(text.Encoding("\xff\xfe").Encode(long)), "NEWS.md": link,
		"CHANGES.rst": ".. image:: A_PLAN.md", "damaged.md": "\x00" + link,
		"unmarked.md": strings.Join(strings.Split(link, ""), "\x00"), "unpack.sh": "cat " + name + "\n\x00\x01",
	}
	files := map[string]string{name: name, ".dockerignore": name, "CHANGELOG.md": name, "build.log": name, "image.png": "\x00 " + name, ".trash/a.md": link}
	files["web/node_modules/glob/index.js"] = name
	files["venv/lib/site-packages/pytest.py"] = name
	maps.Copy(files, counting)
	for file, content := range files {
		r.Write(file, content)
	}
	r.Must(os.Symlink(name, r.Path("latest")))
	target := &Target{Path: name}
	search := New(onDisk(t, r, append(slices.Collect(maps.Keys(files)), "latest", "missing/file.md")...), []*Target{target})
	search.Read(t.Context(), nil)
	want := slices.Sorted(slices.Values(append(slices.Collect(maps.Keys(counting)), "latest")))
	if got := search.From(target); !slices.Equal(got, want) || search.Unread(Name) != nil {
		t.Errorf("got %q, and could not read %q", got, search.Unread(Name))
	}
}

func TestAPageThatIsStillInLFSIsUnread(t *testing.T) {
	r := testrepo.Folder(t)
	for _, file := range []string{"a.ipynb", "data.csv"} {
		r.Write(file, "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n")
	}
	search := New(onDisk(t, r, "a.ipynb", "data.csv"), []*Target{{Path: "a-1.png"}})
	search.Read(t.Context(), nil)
	if got := search.Unread(Name); !slices.Equal(got, []string{"a.ipynb"}) {
		t.Errorf("it could not read %q", got)
	}
}

func TestACommitIsSearchedWhateverTheDiskHas(t *testing.T) {
	r := testrepo.New(t)
	r.Write("a.md", strings.Repeat("word ", pieceSize)+"A_PLAN.md")
	r.Write("b.bin", "\x00"+strings.Repeat(" A_PLAN.md", pieceSize))
	r.Write("c.md", "A_PLAN.md")
	r.Commit(1)
	r.Write("a.md", "edited")
	repo, err := gitops.Open(t.Context(), r.Root)
	r.Must(err)
	blobs, err := repo.Tracked(t.Context())
	r.Must(err)
	for _, lost := range []string{"lost.md", "lost.png"} {
		blobs = append(blobs, gitops.Difference{Path: lost, Mode: "100644", New: gitops.ID(strings.Repeat("1", 40))})
	}
	target := &Target{Path: "A_PLAN.md"}
	search := New(Files{Repo: repo, Blobs: blobs}, []*Target{target})
	search.Read(t.Context(), func(file string) bool { return file != "c.md" })
	if got := search.From(target); !slices.Equal(got, []string{"a.md"}) || !slices.Equal(search.Unread(Name), []string{"lost.md"}) {
		t.Errorf("got %q, and could not read %q", got, search.Unread(Name))
	}
	search.Read(t.Context(), nil)
	if got := search.From(target); !slices.Equal(got, []string{"a.md", "c.md"}) {
		t.Errorf("then got %q", got)
	}
}

func FuzzScan(f *testing.F) {
	f.Add("a b.md", "see (a%20b.md) &amp; \\u0041 {a,b}*.md ![[")
	f.Fuzz(func(t *testing.T, name, text string) {
		if strings.Contains(name, "/") || strings.Trim(name, ".") == "" {
			return
		}
		if kindOf(Target{Path: "docs/" + name}, "README.md", text+" docs/"+name+" ") == Never {
			t.Errorf("the whole path of %q was not found", name)
		}
	})
}
