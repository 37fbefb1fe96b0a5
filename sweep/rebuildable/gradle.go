package rebuildable

import (
	"path"
	"strings"

	"github.com/git-sweep/git-sweep/internal/disk"
)

func gradle() tool {
	return tool{
		command: "gradle build",
		markers: []string{"build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"},
		signs:   []string{"tmp", "intermediates"},
		output: output{
			usually: patterns{
				"classes/**/*.{class,kotlin_module}", "generated/*/**/*.{java,kt,xml}", "{intermediates,kotlin}/*/**",
				"tmp/*/**/{MANIFEST.MF,*.bin,*.class,*.class.*,*.kotlin_module}", "tmp/{.cache,kapt3}/**",
				"test-results/*/{TEST-*.xml,binary/*}", "outputs/aar/*.aar", "outputs/apk/**/" + apkList,
			},
			recognises: func(dir *disk.Dir, rel string) bool { return holdsOwnClass(dir, rel) || isListedApp(dir, rel) },
		},
	}
}

// holdsOwnClass reports whether the file is an archive with a class that was compiled here.
func holdsOwnClass(dir *disk.Dir, rel string) bool {
	return (patterns{"libs/*.{jar,war}"}).match(rel) && hasMember(dir, rel, func(name string) bool {
		name = strings.TrimPrefix(strings.TrimPrefix(name, "BOOT-INF/classes/"), "WEB-INF/classes/")
		return strings.HasSuffix(name, ".class") && (dir.Has("classes/java/main/"+name) || dir.Has("classes/kotlin/main/"+name))
	})
}

// apkList names the apps that a build has put beside it.
const apkList = "output-metadata.json"

func isListedApp(dir *disk.Dir, rel string) bool {
	return (patterns{"outputs/apk/**/*.apk"}).match(rel) && startHas(dir, path.Join(path.Dir(rel), apkList), `"`+path.Base(rel)+`"`)
}
