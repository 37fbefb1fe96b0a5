package main

import (
	"os"
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/internal/testrepo"
)

func TestDocsReadmeShowsRealOutput(t *testing.T) {
	t.Parallel()
	w := worldIn(testrepo.Folder(t))
	readme, err := os.ReadFile(checkoutRoot + "README.md")
	w.Must(err)
	_, below, found := strings.Cut(string(readme), "\n$ git sweep\n")
	if !found {
		t.Fatal("the README shows no first screen")
	}
	want, _, _ := strings.Cut(below, "```")

	w.sweep(0, "demo", w.Root)
	if got := w.sweep(0).stdout; got != want {
		t.Errorf("in the demo's sample, git sweep printed\n%s\nbut the README shows\n%s", got, want)
	}
}
