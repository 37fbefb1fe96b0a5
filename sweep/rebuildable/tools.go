package rebuildable

import (
	"path"
	"strings"

	"github.com/git-sweep/git-sweep/internal/disk"
)

// tool is what is known of a program that writes a folder of some name.
type tool struct {
	command  string   // makes the files again
	markers  []string // one of them must lie beside the folder, unless there are none
	signs    []string // one of them must lie in it to show that the tool ran, unless there are none
	output   output
	packages *packageLayout // nil unless it installs other people's files
}

// cacheTag marks a folder as a cache. It does not say who wrote each file there.
const cacheTag = "CACHEDIR.TAG"

// toolsOf returns the tools that write a folder of this name. A list need not be complete: what
// it lacks is kept.
func toolsOf(name string) []tool {
	const web = "*.{js,mjs,cjs,map,json,css,html,ts,wasm,woff,woff2}"
	const hashed = "*" + fourDigits + fourDigits + "*"
	node := []string{"package.json"}
	builds := func(command string, markers, signs []string, usually ...string) []tool {
		return []tool{{command: command, markers: markers, signs: signs, output: output{usually: usually}}}
	}
	tagged := func(command string, always ...string) []tool {
		return []tool{{command: command, signs: []string{cacheTag}, output: output{always: append(always, cacheTag, ".gitignore")}}}
	}
	switch name {
	case "node_modules":
		return nodeInstallers()
	case "vendor":
		return []tool{composer()}
	case "Pods":
		layout := packageLayout{stamps: []string{"Manifest.lock"}, recorded: podsIn, packageOf: firstNames(1)}
		return []tool{{command: "pod install", markers: []string{"Podfile.lock"}, packages: &layout}}
	case "deps":
		layout := packageLayout{manifest: ".hex", packageOf: firstNames(1), placedWith: func(pkg string) string { return pkg + "/.hex" }}
		return []tool{{command: "mix deps.get", markers: []string{"mix.exs"}, packages: &layout}}
	case "target":
		sbt := builds("sbt compile", []string{"build.sbt"}, []string{"streams"}, "scala-*/**/*.{class,tasty}", "scala-*/{zinc,update}/**", "streams/**")
		return append(sbt, cargo(), maven())
	case "build":
		return []tool{gradle()}
	case ".gradle":
		return builds("gradle build", gradle().markers, nil, "{[0-9]*,buildOutputCleanup,configuration-cache,noVersion,vcs-1}/**/*.{bin,lock,properties}", "file-system.probe")
	case ".next":
		return builds("next build", node, nil, "{,dev/}{build,diagnostics,server,types}/**/"+web, "server/**/*.{rsc,meta,body}",
			"{,dev/}static/*/**/*.{js,map,json,css,wasm}", "{,dev/}static/media/"+hashed,
			"{,dev/}cache/{eslint,fetch-cache,images,swc,turbopack,webpack}/**", "standalone/{.next,node_modules}/**/"+web, "{,dev/}{BUILD_ID,trace,trace-build,turbopack,package.json,cache/.{rsc,preview}info}",
			"{,dev/}*-manifest.{js,json}", "{export-marker,*.nft}.json", "required-server-files.{js,json}")
	case ".nuxt":
		return builds("nuxt build", node, nil, "{dev,dist,manifest,schema,types}/**/"+web, "*.{d.ts,mjs}", "{nuxt,tsconfig*}.json")
	case ".svelte-kit":
		return builds("vite build", node, nil, "{generated,output,types}/**/"+web, "*.d.ts", "tsconfig.json")
	case ".turbo":
		return builds("turbo build", node, nil, "cache/"+digest+"*", "daemon/*.log*", "turbo-*.log")
	case ".parcel-cache":
		return builds("parcel build", node, nil, "{data,lock}.mdb", "*"+digest+"*")
	case ".angular":
		return builds("ng build", node, nil, "cache/[0-9]*/*/**")
	case ".astro":
		return builds("astro build", node, nil, "*.{d.ts,mjs}", "{data-store,settings}.json", "collections/*.schema.json")
	case ".docusaurus":
		return builds("docusaurus build", node, nil, "docusaurus-*/**/"+web, "*.{js,mjs,json}")
	case ".vite":
		return builds("vite", node, nil, "deps*/"+web)
	case "_build":
		return builds("mix compile", []string{"mix.exs"}, nil, "*/lib/*/{ebin,consolidated}/*.{beam,app}", "*/lib/*/.mix/compile.*")
	case ".build":
		return builds("swift build", []string{"Package.swift"}, []string{"workspace-state.json"},
			"*/{debug,release}/{*.build,*.product,ModuleCache,Modules,index}/**", "{debug,release}.yaml", "workspace-state.json")
	case ".dart_tool":
		return builds("dart pub get", []string{"pubspec.yaml"}, nil, "{build,flutter_build,pub}/*/**", "package_{config,graph}.json", "package_config_subset", "version")
	case ".zig-cache", "zig-cache":
		return builds("zig build", []string{"build.zig"}, nil, "{c,h,o,z,tmp}/"+digest+"*{,/**}")
	case ".stack-work":
		return builds("stack build", []string{"stack.yaml"}, nil, "{dist,install}/*/*/**")
	case "elm-stuff":
		return builds("elm make", []string{"elm.json"}, nil, "*/*.{dat,elmi,elmo}")
	case "__pycache__":
		return builds("python3 -m compileall .", nil, nil, "*.{pyc,pyo}")
	case ".pytest_cache":
		return tagged("pytest", "README.md", "v/cache/{lastfailed,nodeids,stepwise}")
	case ".mypy_cache":
		return tagged("mypy", "[0-9]*/**/*.{data,meta}.{json,ff}", "[0-9]*/{@plugins_snapshot.json,cache{,.[0-9]*}.db}", "missing_stubs")
	case ".ruff_cache":
		return tagged("ruff", "[0-9]*/[0-9][0-9][0-9][0-9][0-9][0-9][0-9][0-9]*")
	}
	return nil
}

// podsIn returns CocoaPods' own folders, and the pods that have a checksum in its stamp.
func podsIn(stamp []byte) []string {
	folders := []string{"Headers", "Local Podspecs", "Pods.xcodeproj", "Target Support Files"}
	_, checksums, _ := strings.Cut(string(stamp), "SPEC CHECKSUMS:")
	for line := range strings.Lines(checksums) {
		if name, _, found := strings.Cut(line, ": "); found && strings.HasPrefix(name, " ") {
			folders = append(folders, strings.Trim(name, ` "`))
		}
	}
	return folders
}

func composer() tool {
	return tool{
		command: "composer install", markers: []string{"composer.lock"},
		packages: &packageLayout{stamps: []string{"composer/installed.php", "composer/installed.json"}, manifest: "composer.json", packageOf: firstNames(2)},
		output: output{
			always: patterns{"autoload.php", "composer/{autoload_*.php,ClassLoader.php,InstalledVersions.php,platform_check.php,LICENSE}"},
			recognises: func(dir *disk.Dir, rel string) bool {
				return path.Dir(rel) == "bin" && startHas(dir, rel, "file generated by Composer")
			},
		},
	}
}

// firstNames returns the packageOf for packages that lie so many folders deep.
func firstNames(depth int) func(string) string {
	return func(rel string) string { return leading(rel, depth) }
}

// leading returns the first names of rel, or "" unless more follow.
func leading(rel string, count int) string {
	end := 0
	for range count {
		slash := strings.IndexByte(rel[end:], '/')
		if slash < 0 {
			return ""
		}
		end += slash + 1
	}
	return rel[:end-1]
}
