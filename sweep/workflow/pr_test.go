package workflow

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/sweep"
)

func offerPullRequest(t *testing.T, r *testrepo.Repo, unticked ...string) *Proposal {
	t.Helper()
	p, err := Open(t.Context(), r.Root, testrepo.Now)
	r.Must(err)
	t.Cleanup(p.Close)
	proposal, err := p.PlanPullRequest(t.Context(), PullRequestOptions{Branch: "b", Offer: true})
	r.Must(err)
	proposal.Only(func(it *sweep.Item) bool { return !slices.Contains(unticked, it.Path) })
	return proposal
}

func TestTickingEverythingForAPullRequestBreaksNoLink(t *testing.T) {
	t.Parallel()
	r := testrepo.New(t)
	r.Write("README.md", "[How it went](FINAL_REPORT.md)\n")
	r.Write("FINAL_REPORT.md", "![](.playwright-mcp/shown.png)\n")
	r.Write(".playwright-mcp/shown.png", "a\n")
	r.Write(".playwright-mcp/latest.png", "b\n")
	r.Must(os.Symlink(".playwright-mcp/latest.png", r.Path("logo")))
	r.Write("docs/reports/PHASE1_COMPLETE.md", "Unsure.\n")
	r.Write("test-results/login-chromium/error-context.md", "c\n")
	r.Commit(300)
	proposal := offerPullRequest(t, r)
	_, err := proposal.Apply(t.Context(), Approval{})
	r.Must(err)
	if got := r.Git("diff", "--name-only", "HEAD", "b"); got != ".gitignore\ndocs/reports/PHASE1_COMPLETE.md\ntest-results/login-chromium/error-context.md" {
		t.Errorf("it changes\n%s", got)
	}
	if got := strings.Join(proposal.PullRequest.Ignores, " "); got != "/test-results/*/error-context.md" {
		t.Errorf("it ignores %s", got)
	}
}

func TestAPullRequestWarnsOfASecretThatItRemoves(t *testing.T) {
	t.Parallel()
	r := testrepo.New(t)
	r.Write(".env.bak", "KEY=madeup\n")
	r.Commit(300)
	proposal := offerPullRequest(t, r)
	_, err := proposal.Apply(t.Context(), Approval{})
	r.Must(err)
	warned := slices.ContainsFunc(proposal.Plan.Warnings, func(w string) bool { return strings.HasPrefix(w, ".env.bak may hold secrets") })
	if !warned || !strings.Contains(proposal.PullRequest.Message, "(literal)PATH") {
		t.Errorf("%q before\n%s", proposal.Plan.Warnings, proposal.PullRequest.Message)
	}
}

func TestAPullRequestIsStaleOnceHeadHasMoved(t *testing.T) {
	t.Parallel()
	r := testrepo.New(t)
	r.Write("FIX_SUMMARY.md", "Fixed.\n")
	r.Commit(300)
	proposal := offerPullRequest(t, r)
	r.Write("other.txt", "other\n")
	r.Commit(1)
	if _, err := proposal.Apply(t.Context(), Approval{}); fault.CategoryOf(err) != fault.Stale || r.Git("branch", "--list", "b") != "" {
		t.Errorf("it gave %v", err)
	}
}

func TestAPullRequestIsSignedAsAnyCommit(t *testing.T) {
	t.Parallel()
	keygen := testrepo.Need(t, "ssh-keygen")
	r := testrepo.New(t)
	r.Write("FIX_SUMMARY.md", "Fixed.\n")
	r.Commit(300)
	key := r.Path(".git/key")
	r.Must(exec.Command(keygen, "-q", "-t", "ed25519", "-N", "", "-f", key).Run())
	r.Git("config", "gpg.format", "ssh")
	r.Git("config", "user.signingKey", key)
	r.Git("config", "commit.gpgSign", "yes")
	_, err := offerPullRequest(t, r).Apply(t.Context(), Approval{})
	r.Must(err)
	if commit := r.Git("cat-file", "commit", "b"); !strings.Contains(commit, "\ngpgsig -----BEGIN SSH SIGNATURE") {
		t.Error(commit)
	}
}

func TestAPageThatIsNotTickedKeepsTheFolderThatItLinksTo(t *testing.T) {
	t.Parallel()
	r := testrepo.New(t)
	r.Write("FIX_SUMMARY.md", "[The shots](.playwright-mcp/)\n")
	r.Write("FINAL_REPORT.md", "Done.\n")
	r.Write(".playwright-mcp/a.png", "a\n")
	r.Commit(300)
	proposal := offerPullRequest(t, r, "FIX_SUMMARY.md")
	_, err := proposal.Apply(t.Context(), Approval{})
	r.Must(err)
	if got := r.Git("diff", "--name-only", "HEAD", "b"); got != "FINAL_REPORT.md" {
		t.Errorf("it changes\n%s", got)
	}
	r.Git("branch", "-D", "b")
	if proposal = offerPullRequest(t, r, "FIX_SUMMARY.md", "FINAL_REPORT.md"); proposal.Changes() {
		t.Errorf("it still takes %+v", proposal.Plan.Items)
	}
}
