package rebuildable

import (
	"encoding/json"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/text"
)

// deepestWorkspace is how many levels above a folder of packages its project's root may be.
const deepestWorkspace = 4

// workspace is several projects that one install serves. It stamps only the root's folder.
type workspace struct {
	// Both are zero once the root's folder is gone, as after an earlier sweep.
	stamp     disk.Info
	installer tool
}

// nodeWorkspaceOf looks no further up than the top of the work tree.
func nodeWorkspaceOf(dir *disk.Dir) *workspace {
	for levels := 1; levels <= deepestWorkspace; levels++ {
		above, err := openAbove(dir, levels)
		if err != nil {
			return nil
		}
		defer above.Close()
		switch isRoot := isWorkspaceRoot(above); {
		case isRoot && levels > 1 && !above.Has("bun.lockb"):
			return workspaceAt(above)
		case isRoot, above.Has(".git"):
			return nil
		}
	}
	return nil
}

func isWorkspaceRoot(dir *disk.Dir) bool {
	manifest, _, _ := dir.ReadFile("package.json", maxRecord) // what cannot be read names no workspace
	var project struct{ Workspaces json.RawMessage }
	return dir.Has("pnpm-workspace.yaml") || (json.Unmarshal(text.TrimBOM(manifest), &project) == nil && project.Workspaces != nil)
}

func workspaceAt(root *disk.Dir) *workspace {
	packages, err := root.Sub("node_modules")
	if err != nil {
		return &workspace{}
	}
	defer packages.Close()
	installer, _ := toolIn(packages, nodeInstallers(), root.Has)
	return &workspace{stamp: newestOf(packages, nodeStamps()), installer: installer}
}
