package ignore

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/gitops/write"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/glob"
	"github.com/git-sweep/git-sweep/sweep/config"
)

// LitterEverywhere has the user's global ignore file cover the whole catalogue, or only looks.
func LitterEverywhere(ctx context.Context, look bool) (LitterResult, error) {
	return patiently(ctx, func(ctx context.Context) (LitterResult, error) {
		// In an empty repository, git answers by the global file alone.
		empty, err := os.MkdirTemp("", "git-sweep-")
		if err != nil {
			return LitterResult{}, refusal("the temporary folder", err)
		}
		defer os.RemoveAll(empty)
		repo, err := write.Init(ctx, empty, "sha1")
		if err != nil {
			return LitterResult{}, err
		}
		name, err := globalFile(ctx, repo)
		if err != nil {
			return LitterResult{}, err
		}
		// People keep this file with their other settings, and link to it.
		resolved, err := filepath.EvalSymlinks(name)
		if err != nil {
			resolved = name
		}
		d := destination{folder: filepath.Dir(resolved), base: filepath.Base(resolved), name: name, repo: repo}
		if _, err := d.read(); err != nil {
			return LitterResult{}, err
		}
		return d.settle(ctx, catalogueEntries(), look)
	})
}

func globalFile(ctx context.Context, repo *gitops.Repo) (string, error) {
	file, err := repo.GlobalIgnoreFile(ctx)
	switch {
	case err != nil || filepath.IsAbs(file):
		return file, err
	case file == "":
		return "", fault.New(WriteFailed, "git reads no global ignore file; set HOME, or core.excludesFile to an absolute path")
	}
	return "", fault.New(WriteFailed, "core.excludesFile is %q, which is another file in each repository; make it an absolute path", file)
}

// catalogueEntries returns an entry for each built-in pattern that bars commits.
func catalogueEntries() []entry {
	var entries []entry
	var spared []glob.Pattern // of the earlier rules that may be committed
	for _, rule := range config.Catalogue() {
		if !config.BarsCommits(&rule) {
			spared = append(spared, rule.Paths...)
			continue
		}
		for _, pattern := range rule.Paths {
			e := entry{line: anywhere(pattern), probes: samplesOf(pattern)}
			for _, other := range spared {
				if slices.ContainsFunc(samplesOf(other), pattern.Covers) {
					e.exceptions = append(e.exceptions, entry{line: "!" + anywhere(other), probes: samplesOf(other)})
				}
			}
			if namesOnlyAFile(&rule, pattern) {
				e.exceptions = append(e.exceptions, entry{line: "!" + e.line + "/", probes: []string{pattern.String() + "/"}})
			}
			entries = append(entries, e)
		}
	}
	return entries
}

// namesOnlyAFile reports whether a folder of the pattern's name is no litter, as with .codex.
func namesOnlyAFile(rule *config.Rule, pattern glob.Pattern) bool {
	return rule.MaxBytes != nil && !strings.Contains(pattern.String(), "*")
}

// anywhere returns the line by which a pattern of the catalogue may start in any folder.
func anywhere(pattern glob.Pattern) string {
	if strings.Contains(pattern.String(), "/") {
		return "**/" + pattern.String()
	}
	return pattern.String()
}

// samplesOf returns paths that a pattern of the catalogue matches, at two depths.
func samplesOf(pattern glob.Pattern) []string {
	sample := strings.ReplaceAll(pattern.String(), "*", "any")
	return []string{sample, "any/" + sample}
}
