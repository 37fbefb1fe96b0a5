package rebuildable

import (
	"bytes"
	"path"
	"strings"

	"github.com/git-sweep/git-sweep/internal/disk"
)

// nodeInstallers returns the programs that write a node_modules. The last stands for those that
// leave no record of their own in it.
func nodeInstallers() []tool {
	layout := packageLayout{
		stamps:      nodeStamps(),
		lockfiles:   []string{"bun.lock", "package-lock.json", "yarn.lock"},
		manifest:    "package.json",
		workspaceOf: nodeWorkspaceOf,
		wanted:      nodeDependencies,
		copiedFrom:  localSources,
		packageOf:   nodePackageOf,
		placedWith:  pnpmFolderOf,
	}
	beside := output{
		always: patterns{
			".pnpm/lock.yaml", ".pnpm-workspace-state*.json", ".package-map.json", ".tmp/*.tsbuildinfo",
			".{vite,vitest}/deps*/*.{js,map,json,css}", ".vite/vitest/**/results.json", ".vite-temp/*.timestamp-*.mjs",
			".prisma/client/{{client,default,edge,index,index-browser,wasm}.{js,d.ts},wasm-*-loader.mjs,package.json,schema.prisma,deno/edge.d.ts,*query_{engine,compiler}*}",
		},
		usually: patterns{".cache/*/**/*{" + digest + "*,.pack,.pack.gz,.pack.old,.tsbuildinfo,.eslintcache,.prettier-cache}", ".cache/jiti/*.{js,cjs,mjs}"},
		recognises: func(dir *disk.Dir, rel string) bool {
			return path.Base(path.Dir(rel)) == ".bin" && startHas(dir, rel, `"$basedir/node"`, `"$basedir/../`, `:find_dp0`, `"%~dp0\node.exe"`, `"$basedir/node$exe"`)
		},
	}
	installer := func(command string, spares func(*installation, string) []string, signs ...string) tool {
		own := layout
		own.spares = spares
		return tool{command: command, markers: []string{"package.json"}, signs: signs, output: beside, packages: &own}
	}
	return []tool{
		installer("pnpm install", pnpmSpares, pnpmStamp),
		installer("yarn install", yarnSpares, yarnStamp),
		installer("yarn install", classicYarnSpares, classicYarnStamp),
		installer("npm install", nil),
	}
}

const (
	npmStamp         = ".package-lock.json"
	pnpmStamp        = ".modules.yaml"
	yarnStamp        = ".yarn-state.yml"
	classicYarnStamp = ".yarn-integrity"
)

func nodeStamps() []string {
	return []string{npmStamp, pnpmStamp, yarnStamp, classicYarnStamp}
}

// isCache reports whether a file is likely to be one that a program keeps among the packages, as in .astro.
func isCache(rel string) bool {
	folder := leading(rel, 1)
	return strings.HasPrefix(folder, ".") && folder != ".pnpm" && folder != ".bin" && !ByHand(rel)
}

// pnpmSpares keeps the stamp for a cache, or pnpm would clear the folder. To fill a gap, it writes every package again.
func pnpmSpares(_ *installation, rel string) []string {
	if isCache(rel) {
		return []string{pnpmStamp}
	}
	return wholeFolder()
}

// yarnSpares lets the stamp go for a cache. Yarn installs nothing while that is there, and everything without it.
func yarnSpares(_ *installation, rel string) []string {
	if isCache(rel) {
		return nil
	}
	return wholeFolder()
}

// classicYarnSpares keeps only the package of a file that came before the stamp. An install of Yarn 1 leaves no
// edit standing, so such a file is no edit: the package's install script built it.
func classicYarnSpares(in *installation, rel string) []string {
	if built := in.packageAround(rel); built != nil && !in.isLastCopy(in.owner(rel)) && !in.followsInstall(rel, in.describe(rel)) {
		return built
	}
	return yarnSpares(in, rel)
}

const nestedModules = "/node_modules/"

// nodeNameAt returns where the name of the innermost package begins in rel.
func nodeNameAt(rel string) int {
	if at := strings.LastIndex(rel, nestedModules); at >= 0 {
		return at + len(nestedModules)
	}
	return 0
}

func nodeName(pkg string) string { return pkg[nodeNameAt(pkg):] }

// nodePackageOf returns the innermost NAME or @SCOPE/NAME below a node_modules.
func nodePackageOf(rel string) string {
	start := nodeNameAt(rel)
	depth := 1
	if strings.HasPrefix(rel[start:], "@") {
		depth = 2
	}
	pkg := leading(rel[start:], depth)
	if pkg == "" || pkg[0] == '.' {
		return ""
	}
	return rel[:start] + pkg
}

// pnpmFolderOf returns the folder into which pnpm has linked a package from its store, or "".
func pnpmFolderOf(pkg string) string {
	if !strings.HasPrefix(pkg, ".pnpm/") {
		return ""
	}
	if strings.HasPrefix(pkg[len(leading(pkg, 3)):], "/@") {
		return leading(pkg, 4) // .pnpm/ID/node_modules/@SCOPE
	}
	return leading(pkg, 3)
}

// isPatchedByPnpm reports whether pnpm has applied one of the project's patches to a package.
func isPatchedByPnpm(pkg string) bool { return strings.Contains(pnpmFolderOf(pkg), "_patch_hash") }

// byBun reports whether only Bun's lockfile vouches for the packages.
func (in *installation) byBun() bool { return bytes.Contains(in.lockfile, []byte(`"workspaces": {`)) }
