package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/render"
)

const resultVersion render.Result = "version"

// unknownVersion is the version of a build that Go did not stamp: one made outside
// a clone, or with -buildvcs=false.
const unknownVersion = "unknown"

// buildVersion returns the version that Go stamped into the binary: a tag, or else
// a pseudo-version that names the commit, with "+dirty" for uncommitted changes.
// No number is kept in the source, so none can go stale.
func buildVersion() string {
	info, ok := debug.ReadBuildInfo()
	if !ok || info.Main.Version == "(devel)" {
		return unknownVersion
	}
	return cmp.Or(info.Main.Version, unknownVersion)
}

func versionCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the version", Example: "  git sweep version", Args: arguments(0, 0),
		RunE: func(*cobra.Command, []string) error { return a.printVersion() },
	}
}

// addVersionFlag stands in for cobra's own flag, which knows nothing of --json.
func addVersionFlag(a *app, root *cobra.Command) {
	asked := root.Flags().Bool("version", false, "print the version")
	otherwise := root.RunE
	root.RunE = func(cmd *cobra.Command, args []string) error {
		if *asked {
			return a.printVersion()
		}
		return otherwise(cmd, args)
	}
}

func (a *app) printVersion() error {
	version := buildVersion()
	platform := runtime.GOOS + "/" + runtime.GOARCH
	if a.JSON {
		return a.WriteJSON(struct {
			render.Envelope
			Version  string `json:"version"`
			Go       string `json:"go"`
			Platform string `json:"platform"`
		}{render.NewEnvelope(resultVersion), version, runtime.Version(), platform})
	}
	_, err := fmt.Fprintf(a.stdout, "git-sweep %s (%s %s)\n", version, runtime.Version(), platform)
	return err
}
