package gitops

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/git-sweep/git-sweep/internal/testrepo"
)

// A survey that kept all of a large tree would need memory for every tracked file.
func TestManyScopesKeepOnlyWhatIsWithinThem(t *testing.T) {
	r := testrepo.New(t)
	want := []string{"src/a/deep/in.md", "src/file.md", "top.md"}
	for _, file := range append([]string{"src/ab/out.md", "src/out.md", "out.md"}, want...) {
		r.Write(file, file)
	}
	r.Commit(0)
	scopes := []string{"src/a", "src/file.md", "top.md"}
	for i := range maxScopes {
		scopes = append(scopes, fmt.Sprint("src/absent", i))
	}
	withEachEngine(t, func(t *testing.T) {
		s := mustOpen(t, r.Root).Survey(t.Context(), scopes, false)
		defer s.Close()
		r.Must(s.Head(t.Context(), nil))
		if got := slices.Sorted(maps.Keys(s.atHead)); !slices.Equal(got, want) {
			t.Errorf("it kept %q, want %q", got, want)
		}
	})
}
