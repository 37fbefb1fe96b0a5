package rebuildable

import (
	"archive/zip"
	"errors"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/sweep/config"
)

// Each file is "PATH", or "PATH+AGE" for one that was written so long after the others. Its
// text follows "=".
func split(t *testing.T, folder, files string) (made, own string) {
	r := testrepo.Folder(t)
	later := map[string]time.Duration{}
	for file := range strings.FieldsSeq(files) {
		file, text, _ := strings.Cut(file, "=")
		rel, after, _ := strings.Cut(file, "+")
		r.Write(rel, strings.NewReplacer("|", "\n", "~", " ").Replace(text))
		later[rel], _ = time.ParseDuration(after)
	}
	r.Age(".", 10)
	for rel, after := range later {
		r.Must(testrepo.SetTimes(r.Path(rel), testrepo.DaysAgo(10).Add(after)))
	}
	return splitIn(r, folder)
}

// openIn returns nil if the folder is no tool's.
func openIn(r *testrepo.Repo, folder string) *Folder {
	parent, err := disk.Open(r.Path(path.Dir(folder)))
	r.Must(err)
	defer parent.Close()
	f := Open(parent, Location{Root: r.Root, Path: folder})
	if f != nil {
		r.T.Cleanup(f.Close)
	}
	return f
}

func splitIn(r *testrepo.Repo, folder string) (made, own string) {
	f := openIn(r, folder)
	if f == nil {
		return "none", ""
	}
	parts := f.Split(r.T.Context(), Look{})
	if slices.Equal(parts.Made, []string{""}) {
		return "all", ""
	}
	return strings.Join(parts.Made, " "), strings.Join(parts.Own, " ")
}

func TestOnlyWhatAToolWroteIsRebuildable(t *testing.T) {
	t.Parallel()
	const bare = "package.json node_modules/a/package.json node_modules/a/README.md node_modules/b/package.json "
	const npm = bare + "node_modules/.package-lock.json+5s "
	const again = bare + "node_modules/.package-lock.json+9h "
	const pnpm = "package.json node_modules/.modules.yaml+9h node_modules/.pnpm/lock.yaml+9h node_modules/.pnpm/a@1/node_modules/@s/a/package.json+-90h "
	const yarn = bare + "node_modules/.yarn-integrity+5s "
	const member = `package.json={"workspaces":["p/*"]} p/m/package.json={"dependencies":{"a":"1","b":"1"}} ` +
		"p/m/node_modules/a/package.json p/m/node_modules/b/package.json "
	const stampedMember = member + "node_modules/.package-lock.json+100ms "
	const site = "env/lib/python3.12/site-packages/"
	const venv = "env/pyvenv.cfg env/bin/activate+5s env/bin/activate.fish+5s "
	const pip = venv + site + "p/a.py+1h=1 env/bin/p+1h " + site + "p.dist-info/RECORD+1h=p/a.py,,1|../../../bin/p,,|p.dist-info/RECORD,,| "
	const cargo = "Cargo.toml target/CACHEDIR.TAG target/debug/.fingerprint/app-0123456789abcdef/bin-app target/debug/app target/debug/app.d "
	const maven = "pom.xml target/maven-status/a.lst target/classes/A.class src/main/resources/a.sql=1 "
	for _, c := range []struct{ name, folder, files, made, own string }{
		{"packages", "node_modules", npm + "node_modules/a/test/server.key node_modules/a/test/node_modules/x/y.js node_modules/.DS_Store+9h", "all", ""},
		{"no marker", "node_modules", "node_modules/a/index.js", "none", ""},
		{"no record of an install", "node_modules", bare, "", "a/README.md a/package.json b/package.json"},
		{"only a lockfile", "node_modules", bare + `bun.lock="b":["b@1.0.0"]`, "b", "a/README.md a/package.json"},
		{"edited with only a lockfile", "node_modules", bare + `bun.lock=["a@1"]["b@1"] node_modules/a/x.js+1h`, "b", "a/x.js"},
		{"a dependency", "node_modules", bare + `package.json={"name":"a","devDependencies":{"b":"1"}}`, "b", "a/README.md a/package.json"},
		{"an edited dependency", "node_modules", bare + `package.json={"dependencies":{"a":"1","b":"1"}} node_modules/a/x.js+1h`, "b", "a/x.js"},
		{"no manifest", "node_modules", npm + "node_modules/mine/index.js", "a b", "mine/index.js"},
		{"edited after the install", "node_modules", npm + "node_modules/a/lib/x.js+6s", "b", "a/lib/x.js"},
		{"edited between installs", "node_modules", again + "node_modules/a/x.js+2s", "b", "a/x.js"},
		{"edited with its manifest", "node_modules", again + "node_modules/a/x.js+1h node_modules/a/package.json+1h", "b", "a/README.md a/package.json a/x.js"},
		{"a fork copied over it", "node_modules", again + "node_modules/a/README.md+1h node_modules/a/package.json+1h", "b", "a/README.md a/package.json"},
		{"from an archive", "node_modules", npm + `package.json={"dependencies":{"a":"file:vendor/a.tgz"}} vendor/a.tgz`, "all", ""},
		{"from an archive that is gone", "node_modules", npm + `package.json={"dependencies":{"a":"file:../a.tgz"}}`, "b", "a/README.md a/package.json"},
		{
			"from such an archive, unsaved", "node_modules", bare + `node_modules/.package-lock.json+5s={"packages":{"node_modules/b":{"resolved":"file:b.tgz"}}}`,
			"a", "b/package.json",
		},
		{"from a folder that is gone, under Yarn", "node_modules", bare + `node_modules/.yarn-integrity+5s="a@file:/gone",`, "", "a/README.md a/package.json"},
		{
			"overridden under pnpm", "node_modules", pnpm + "node_modules/.pnpm/lock.yaml+9h=~~'@s/a@file:../a.tgz':|",
			"", ".pnpm/a@1/node_modules/@s/a/package.json",
		},
		{"a peer from an archive", "node_modules", pnpm + "a.tgz node_modules/.pnpm/lock.yaml+9h=z@1(@s/a@file:a.tgz):|", "all", ""},
		{"a member's, from a folder", "node_modules", bare + `p/a/x node_modules/.yarn-state.yml+5s="a@file:../a#../a::locator=m%40workspace%3Ap%2Fm":`, "all", ""},
		{"a member's, from an archive that is gone", "node_modules", bare + `bun.lock=["a@/gone.tgz"]|["b@1"]`, "b", "a/README.md a/package.json"},
		{"a slow install", "node_modules", npm + "node_modules/b/1+900ms node_modules/b/2+1800ms node_modules/a/x.js+2700ms", "all", ""},
		{"settings added at once", "node_modules", again + "node_modules/a/.env+300ms", "b", "a/.env"},
		{"a package's own notes", "node_modules", npm + "node_modules/a/TODO.md node_modules/a/x.js+1ms", "all", ""},
		{"an old file", "node_modules", npm + "node_modules/a/thesis.pdf+-90h", "b", "a/thesis.pdf"},
		{"a file among packages", "node_modules", npm + "node_modules/data.json", "a b", "data.json"},
		{"scripts", "node_modules", again + `node_modules/.bin/a=exec~"$basedir/node" node_modules/.bin/deploy`, ".bin/a a b", ".bin/deploy"},
		{
			"caches", "node_modules", npm + "node_modules/.cache/labels.json node_modules/.cache/babel/0123456789abcdef.json+9h node_modules/.prisma/client/index.js node_modules/.prisma/client/dev.db",
			".cache/babel .prisma/client/index.js a b", ".cache/labels.json .prisma/client/dev.db",
		},
		{"a repository", "node_modules", npm + "node_modules/a/.git/HEAD", "b", "a a/.git"},
		{"pnpm", "node_modules", pnpm + "node_modules/.pnpm/a@1/node_modules/@s/a/x.js+-95h", "all", ""},
		{"edited under pnpm", "node_modules", pnpm + "node_modules/.pnpm/a@1/node_modules/@s/a/x.js+1h", "", ".pnpm/a@1/node_modules/@s/a/x.js"},
		{"edited before pnpm linked it again", "node_modules", pnpm + "node_modules/.pnpm/a@1/node_modules/@s/a/x.js+-5h", "", ".pnpm/a@1/node_modules/@s/a/x.js"},
		{"a cache under pnpm", "node_modules", pnpm + "node_modules/.cache/state", ".pnpm", ".cache/state"},
		{"an edit in a nested package", "node_modules", npm + "node_modules/a/node_modules/c/package.json node_modules/a/node_modules/c/x.js+1h", "b", "a/node_modules/c/x.js"},
		{"a later Yarn", "node_modules", bare + "node_modules/.yarn-state.yml+5s node_modules/.package-map.json+5s", "all", ""},
		{"edited under a later Yarn", "node_modules", bare + "node_modules/.yarn-state.yml+5s node_modules/a/x.js+3s", "", "a/x.js"},
		{"a workspace's member", "p/m/node_modules", stampedMember + "p/m/node_modules/c/package.json yarn.lock=|c@1:", "all", ""},
		{"a package that nothing names, in a workspace", "p/m/node_modules", stampedMember + "p/m/node_modules/mine/package.json", "a b", "mine/package.json"},
		{"patched by pnpm", "node_modules", pnpm + "node_modules/.pnpm/b@1_patch_hash_0/node_modules/b/package.json+-90h node_modules/.pnpm/b@1_patch_hash_0/node_modules/b/x.js", "all", ""},
		{"a program's folder under pnpm", "node_modules", pnpm + "node_modules/.astro/data-store.json", ".pnpm", ".astro/data-store.json"},
		{"a database under pnpm", "node_modules", pnpm + "node_modules/.prisma/client/dev.db", "", ".prisma/client/dev.db"},
		{"pods", "Pods", "Podfile.lock Pods/Manifest.lock+1s=SPEC~CHECKSUMS:|~~A:~1 Pods/A/a.m Pods/Headers/a.h Pods/Vendor/licence.key", "A Headers", "Vendor/licence.key"},
		{"a member edited at once", "p/m/node_modules", stampedMember + "p/m/node_modules/a/x.js+300ms", "b", "a/x.js"},
		{"a member whose root was swept", "p/m/node_modules", member, "", "a/package.json b/package.json"},
		{"a member under Bun", "p/m/node_modules", member + `bun.lock="workspaces":~{`, "all", ""},
		{"a workspace's root without a stamp", "node_modules", bare + `package.json={"workspaces":[],"dependencies":{"a":"1","b":"1"}}`, "all", ""},
		{"edited under Yarn", "node_modules", yarn + "node_modules/a/x.js+6s", "", "a/x.js"},
		{"a file among Yarn's packages", "node_modules", yarn + "node_modules/data.json", "", "data.json"},
		{"built under Yarn", "node_modules", yarn + "node_modules/a/x.node+4s node_modules/.cache/state+9h", ".yarn-integrity b", ".cache/state a/x.node"},
		{"cargo", "target", cargo + "target/debug/deps/libsecrets-0123456789abcdef.rlib", "all", ""},
		{"cargo never ran", "target", "Cargo.toml target/debug/app target/doc/a.html", "none", ""},
		{"a signing key", "target", cargo + "target/deploy/a.so target/deploy/id.json", "CACHEDIR.TAG debug deploy/a.so", "deploy/id.json"},
		{
			"beside a program", "target", cargo + "target/debug/results target/debug/examples/app.db target/debug/build/plan.rs target/debug/deps/mine target/doc/mine.html",
			"CACHEDIR.TAG debug/.fingerprint debug/app debug/app.d", "debug/build/plan.rs debug/deps/mine debug/examples/app.db debug/results doc/mine.html",
		},
		{"Maven's names beside Cargo's", "target", cargo + "target/classes/A.class target/a.jar", "CACHEDIR.TAG debug", "a.jar classes/A.class"},
		{"maven", "target", maven + "target/classes/a.sql=1", "all", ""},
		{"work beside classes", "target", maven + "target/classes/a.sql=2 target/classes/B.java target/bought.jar", "classes/A.class maven-status", "bought.jar classes/B.java classes/a.sql"},
		{"another tool's name", "target", "package.json target/notes.md", "none", ""},
		{"a keystore", "build", "build.gradle build/classes/A.class build/release.jks build/tmp/a/upload.jks", "classes", "release.jks tmp/a/upload.jks"},
		{
			"an app that was shipped", "build", `build.gradle build/tmp/a.bin build/outputs/apk/output-metadata.json="a.apk" build/outputs/apk/a.apk build/outputs/apk/sent.apk`,
			"outputs/apk/a.apk outputs/apk/output-metadata.json", "outputs/apk/sent.apk tmp/a.bin",
		},
		{"work beside Gradle's", "build", "build.gradle build/tmp/jar/MANIFEST.MF build/tmp/a/draft.txt build/libs/bought.jar", "tmp/jar", "libs/bought.jar tmp/a/draft.txt"},
		{"Next's", ".next", "package.json .next/trace-build .next/cache/.rscinfo .next/required-server-files.js", "all", ""},
		{"a page beside Next's", ".next", "package.json .next/static/chunks/a.js .next/static/design.html", "static/chunks", "static/design.html"},
		{"a build of anything", "build", "package.json build/notes.md", "none", ""},
		{"virtualenv", "env", pip + site + "p/__pycache__/a.pyc+9h", "all", ""},
		{"work in a virtualenv", "env", venv + "env/a.ipynb env/bin/activate.prod+5s " + site + "mine.py", "", "a.ipynb bin/activate.prod lib/python3.12/site-packages/mine.py"},
		{"an edited activator", "env", pip + "env/bin/activate+6s", "", "bin/activate"},
		{"an activator that was copied", "env", pip + "env/bin/Activate.ps1+-900h", "all", ""},
		{"edited settings", "env", pip + "env/pyvenv.cfg+1h", "", "pyvenv.cfg"},
		{"notes in a virtualenv", "env", pip + "env/notes.md", "bin/p lib", "notes.md"},
		{"an edited package", "env", pip + site + "p/a.py+2h=2 env/.gitignore", "", "lib/python3.12/site-packages/p/a.py"},
		{
			"a wheel that is gone", "env", venv + site + "p.py " + site + "p.dist-info/RECORD=p.py,,| " + site + `p.dist-info/direct_url.json={"url":"file:///gone/p.whl"}`,
			"", "lib/python3.12/site-packages/p.dist-info/RECORD lib/python3.12/site-packages/p.dist-info/direct_url.json lib/python3.12/site-packages/p.py",
		},
		{"an edit with the old time", "env", pip + site + "p/a.py+1h=22", "", "lib/python3.12/site-packages/p/a.py"},
		{"a checkout in a virtualenv", "env", "env/pyvenv.cfg env/src/lib/.git", "", "src/lib src/lib/.git"},
		{"no virtualenv", "env", "env/production", "none", ""},
		{"bytecode", "__pycache__", "__pycache__/a.pyc __pycache__/a.txt", "a.pyc", "a.txt"},
		{"a tag alone", "out", "out/CACHEDIR.TAG=Signature:~8a477f597d28d172789f06886806bc55 out/photo.jpg", "none", ""},
		{"a known tagged cache", ".pytest_cache", ".pytest_cache/CACHEDIR.TAG .pytest_cache/v/cache/nodeids .pytest_cache/v/mine", "CACHEDIR.TAG v/cache", "v/mine"},
		{"an agent's cache", ".aider.tags.cache.v4", ".aider.tags.cache.v4/cache.db .aider.tags.cache.v4/mine.db", "cache.db", "mine.db"},
		{"another cache", "cache", "cache/model.pkl", "none", ""},
	} {
		if made, own := split(t, c.folder, c.files); made != c.made || own != c.own {
			t.Errorf("%s: the tool made %q and not %q, want %q and %q", c.name, made, own, c.made, c.own)
		}
	}
}

func TestAnEditedPackageFromAURLKeepsTheOthers(t *testing.T) {
	t.Parallel()
	const site = " env/lib/python3.12/site-packages/"
	files := "env/pyvenv.cfg" + site + "p.py+1h" + site + "p.dist-info/RECORD=p.py,,|" + site + "q.py" + site + "q.dist-info/RECORD=q.py,,|"
	if made, _ := split(t, "env", files); !strings.HasSuffix(made, "q.py") {
		t.Errorf("beside a package from an index, pip made %q", made)
	}
	if made, _ := split(t, "env", files+site+`p.dist-info/direct_url.json={"url":"https://a.invalid/p"}`); made != "" {
		t.Errorf("pip made %q", made)
	}
}

func TestASourceMovesWithItsWorkTree(t *testing.T) {
	t.Parallel()
	r := testrepo.Folder(t)
	r.Write("trash/files/vendor/a.whl", "")
	r.Write("trees/b.tgz", "")
	at := Location{Root: r.Path("trees/w"), Path: "web/node_modules", MovedTo: r.Path("trash/files")}
	for source, want := range map[string]bool{r.Path("trees/w"): true, "../vendor/a.whl": true, "../../b.tgz": true, "vendor/a.whl": false} {
		if at.has(source) != want {
			t.Errorf("%s: got %v", source, !want)
		}
	}
}

func TestAPersonsFolderKeepsItsEmptyFolders(t *testing.T) {
	t.Parallel()
	r := testrepo.Folder(t)
	for _, file := range []string{"build.gradle", "build/tmp/jar/MANIFEST.MF", "build/database/base/1"} {
		r.Write(file, "")
	}
	for _, empty := range []string{"build/database/wal", "build/reports"} {
		r.Must(os.Mkdir(r.Path(empty), 0o755))
	}
	if made, _ := splitIn(r, "build"); made != "reports tmp" {
		t.Errorf("Gradle made %q", made)
	}
}

func TestTheCommandIsTheProjectsOwn(t *testing.T) {
	t.Parallel()
	const member = "package.json p/package.json p/node_modules/.bin/a "
	const site = " env/lib/python3.12/site-packages/"
	for _, c := range []struct{ folder, files, want string }{
		{"p/node_modules", member, "npm install"},
		{"p/node_modules", member + "pnpm-workspace.yaml node_modules/.modules.yaml", "pnpm install"},
		{"p/node_modules", member + "pnpm-workspace.yaml node_modules/.modules.yaml p/.git", "npm install"},
		{".venv", ".venv/pyvenv.cfg", "python3 -m venv .venv"},
		{".venv", ".venv/pyvenv.cfg uv.lock", "uv sync"},
		{".venv", ".venv/pyvenv.cfg poetry.lock", "python3 -m venv .venv && poetry install"},
		{
			"env", "env/pyvenv.cfg" + site + "a-1.2.dist-info/RECORD" + site + "b-3.dist-info/RECORD",
			"python3 -m venv env && env/bin/pip install 'a==1.2' 'b==3'",
		},
		{"env", "env/pyvenv.cfg requirements.txt", "python3 -m venv env && env/bin/pip install -r requirements.txt"},
	} {
		r := testrepo.Folder(t)
		for file := range strings.FieldsSeq(c.files) {
			r.Write(file, "")
		}
		if got := openIn(r, c.folder).Command; got != c.want {
			t.Errorf("%s: the command is %q, want %q", c.files, got, c.want)
		}
	}
}

func TestALargeFileGetsTimeToDownloadOnlyUnderAStamp(t *testing.T) {
	t.Parallel()
	files := `package.json={"dependencies":{"a":"1"}} node_modules/a/package.json node_modules/a/big.js+3s=` + strings.Repeat("x", 3*slowestDownload)
	if _, own := split(t, "node_modules", files); own != "a/big.js" {
		t.Errorf("without a stamp, the installer did not make %q", own)
	}
	if made, _ := split(t, "node_modules", files+" node_modules/.package-lock.json+4s"); made != "all" {
		t.Errorf("under a stamp, the installer made %q", made)
	}
}

func TestGradlesArchiveIsKnownByItsClasses(t *testing.T) {
	t.Parallel()
	r := testrepo.Folder(t)
	for _, file := range []string{"build.gradle", "build/tmp/jar/MANIFEST.MF", "build/classes/java/main/a/App.class"} {
		r.Write(file, "")
	}
	for jar, member := range map[string]string{"app.jar": "a/App.class", "boot.jar": "BOOT-INF/classes/a/App.class", "bought.jar": "b/App.class"} {
		var packed strings.Builder
		archive := zip.NewWriter(&packed)
		_, err := archive.Create(member)
		r.Must(errors.Join(err, archive.Close()))
		r.Write("build/libs/"+jar, packed.String())
	}
	if _, own := splitIn(r, "build"); own != "libs/bought.jar" {
		t.Errorf("Gradle did not make %q", own)
	}
}

func TestAnAgentsFileIsKnownByItsNameAndType(t *testing.T) {
	t.Parallel()
	for file, want := range map[string]struct {
		command    string
		disposable bool
	}{
		"web/.serena/cache/go/symbols.pkl": {"serena", true}, ".serena/cache/notes.md": {}, ".aider.tags.cache.v3/cache.db-wal": {"aider", true},
		".playwright-mcp/page.png": {"", true}, ".playwright-mcp/invoice.pdf": {}, ".cursor/debug.log": {"", true}, ".codegraph/mine.db": {},
		".playwright-mcp/session-1767/session.md": {"", true}, ".playwright-mcp/session-notes/ideas.md": {},
		"playwright-report/data/0123456789abcdef01.zip": {"", true}, "playwright-report/trace/assets/a.js": {"", true},
		".playwright-mcp/session-1767/001.snapshot.yml": {"", true}, ".playwright-mcp/session-1767/mine.md": {},
		"test-results/cart/home-actual.png":           {"", true},
		"test-results/cart/home-expected.png":         {"", false},
		"test-results/.playwright-artifacts-0/a.webm": {"", true},
	} {
		if command, disposable := CacheCommand(file), Disposable(file, file); command != want.command || disposable != want.disposable {
			t.Errorf("%s: %q, %v", file, command, disposable)
		}
	}
	if Disposable(".cursor/debug.log", ".cursor/debug.log/mine") {
		t.Error("a folder is disposable for having the name of a log")
	}
}

func TestNoDisposableRuleLetsAnyNameExpire(t *testing.T) {
	t.Parallel()
	tried := 0
	for _, rule := range config.BuiltInRulebook().Rules {
		for _, pattern := range rule.Paths {
			if folder, takesAll := strings.CutSuffix(pattern.String(), "/*"); takesAll && rule.Class == config.Disposable {
				tried++
				if notes := folder + "/my-notes.md"; Disposable(notes, notes) {
					t.Errorf("%s would expire", notes)
				}
			}
		}
	}
	if tried == 0 {
		t.Error("no rule was tried")
	}
}
