package rebuildable

import (
	"encoding/json"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/paths"
	"github.com/git-sweep/git-sweep/internal/text"
)

// nodeSources returns where each dependency in a project's manifest is to come from.
func nodeSources(manifest []byte) map[string]string {
	var project struct{ Dependencies, DevDependencies, OptionalDependencies, PeerDependencies map[string]string }
	_ = json.Unmarshal(text.TrimBOM(manifest), &project) // what cannot be read vouches for nothing
	sources := map[string]string{}
	for _, listed := range []map[string]string{project.PeerDependencies, project.OptionalDependencies, project.DevDependencies, project.Dependencies} {
		maps.Copy(sources, listed)
	}
	return sources
}

func nodeDependencies(manifest []byte) []string {
	return slices.Collect(maps.Keys(nodeSources(manifest)))
}

// localEntry is how the records of pnpm, Yarn and Bun name a package that came from a path. Yarn may add
// the workspace's member from which that starts.
var localEntry = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`((?:@[\w.-]+/)?[\w.-]+)@(?:file:|(/))([^"'#:()\n]+)(?:[^"]*workspace%3A([^"&]+))?`)
})

// localSources goes by the project's manifest, and by each installer's record, which also has overrides.
func localSources(dir *disk.Dir) map[string]string {
	local := map[string]string{}
	for name, source := range nodeSources(readAbove(dir, 1, "package.json")) {
		file, isLocal := strings.CutPrefix(source, "file:")
		if isLocal || strings.HasPrefix(source, ".") || strings.HasPrefix(source, "/") {
			local[name] = file
		}
	}
	var stamp struct {
		Packages map[string]struct{ Resolved string }
	}
	_ = json.Unmarshal(readAbove(dir, 0, npmStamp), &stamp) // other installers have none
	for pkg, entry := range stamp.Packages {
		if file, isLocal := strings.CutPrefix(entry.Resolved, "file:"); isLocal {
			local[nodeName("/"+pkg)] = file
		}
	}
	records := slices.Concat(readAbove(dir, 0, ".pnpm/lock.yaml"), readAbove(dir, 0, yarnStamp), readAbove(dir, 0, classicYarnStamp), readAbove(dir, 1, "bun.lock"))
	for line := range strings.Lines(string(records)) {
		if !strings.Contains(line, "@file:") && !strings.Contains(line, "@/") { // which spares megabytes the pattern
			continue
		}
		if entry := localEntry().FindStringSubmatch(line); entry != nil {
			member, _ := url.QueryUnescape(entry[4])
			local[entry[1]] = paths.From(member, entry[2]+entry[3])
		}
	}
	return local
}
