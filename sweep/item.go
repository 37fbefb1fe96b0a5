package sweep

import (
	"encoding/base64"
	"unicode/utf8"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/sweep/links"
)

// TargetName names a kind of artifact.
type TargetName string

// The targets.
const (
	Snapshots TargetName = "snapshots"
	Inbox     TargetName = "inbox"
	Runs      TargetName = "runs"
	Litter    TargetName = "litter"
	Memory    TargetName = "memory"
	Drafts    TargetName = "drafts"
)

// Action is what a plan does with an item. A target may add its own.
type Action string

// The actions that every target has.
const (
	Keep   Action = "keep"
	Delete Action = "delete"
)

// Reason is the code of the rule that decided an item. A target may add its own.
type Reason string

// The reasons that several targets give.
const (
	Recent    Reason = "recent"     // not old enough
	KeepLast  Reason = "keep-last"  // among the newest N
	Pinned    Reason = "pinned"     // a keep pattern covers it, or something in it
	Protected Reason = "protected"  // a protected rule does, or it holds another target's folder
	Unsafe    Reason = "unsafe"     // a symlink, special file, mount point, repository, or unreadable
	Staged    Reason = "staged"     // the index has a version that is nowhere else
	Depends   Reason = "depends"    // what its removal rests on does not stay as it is
	Linked    Reason = "linked"     // a file that stays names it, or could not be read
	BadDate   Reason = "bad-date"   // its date is unreadable or in the future
	NoAgeSet  Reason = "no-age-set" // nothing says when it expires
	Expired   Reason = "expired"
	Chosen    Reason = "chosen"     // it goes because a person said so
	InHistory Reason = "in-history" // git holds its bytes
)

// Outcome is what became of an item that was to change.
type Outcome string

// The outcomes.
const (
	Done    Outcome = "done"
	Skipped Outcome = "skipped" // left as it is, on purpose
	Failed  Outcome = "failed"
)

// NotReached is the problem of each item that was skipped after an interruption.
const NotReached = "git-sweep was interrupted"

// Verdict is a decision with its evidence.
type Verdict struct {
	Action Action `json:"action"`
	Reason Reason `json:"reason"`
	Detail string `json:"detail"`
	// Unless is set where the reason alone does not say what would let the item go.
	Unless Remedy `json:"-"`
}

// Remedy is what a person can do so that a kept item goes.
type Remedy int

// The remedies.
const (
	RunItThere Remedy = iota + 1 // run the command in that one place, where its settings count in full
	IncludeManifests
	ChooseIt     // no flag takes it, but it can be picked or named
	FetchHistory // of a shallow clone
	FetchFiles   // of a partial clone
)

// Kept returns the verdict that an item stays.
func Kept(reason Reason, detail string) Verdict {
	return Verdict{Action: Keep, Reason: reason, Detail: detail}
}

// Deleted returns the verdict that an item goes.
func Deleted(reason Reason, detail string) Verdict {
	return Verdict{Action: Delete, Reason: reason, Detail: detail}
}

// Item is one file or folder with the decision about it. Its JSON is the public form.
type Item struct {
	Target TargetName `json:"target"`
	Path   string     `json:"path"`
	// PathBase64 holds the bytes of a path that is not UTF-8, which JSON cannot carry.
	PathBase64 string `json:"path_base64,omitempty"`
	Verdict
	Bytes    int64           `json:"bytes"`
	Files    int             `json:"files"`
	AgeDays  *int            `json:"age_days"`
	AgeFrom  AgeSource       `json:"age_from,omitempty"`
	Recovery gitops.Recovery `json:"recovery"`
	Commit   gitops.ID       `json:"commit,omitempty"`

	Label string `json:"label,omitempty"` // runs
	Rule  string `json:"rule,omitempty"`  // litter
	Group string `json:"group,omitempty"` // strays
	// Replacement and NewDescription are what a distilled note is to have.
	Replacement    string `json:"replacement,omitempty"`
	NewDescription string `json:"new_description,omitempty"`
	// LinkedFrom lists the files that stay and name the item.
	LinkedFrom []string `json:"linked_from,omitzero"`
	// Each of these is nil for the items of other targets.
	*Branching
	*MemoryNote
	*Draft

	// ToolFolder is the outermost folder above the item that goes too, if the sweep empties it.
	ToolFolder string `json:"-"`
	// Repeated is what further hard links of its files would add to its size.
	Repeated int64 `json:"-"`
	// Footprint is the room that it takes up on the disk.
	Footprint disk.Footprint `json:"-"`
	// OnlyCopies are the paths in a worktree, or in a folder in the trash, that neither git nor a tool can give back.
	OnlyCopies []string `json:"-"`
	// Sweep is the ID of the sweep that took it, for an item in the trash.
	Sweep string `json:"-"`
	// RebuiltBy is the command that makes it again, if a tool wrote all of it.
	RebuiltBy string `json:"-"`
	// Tracked says that HEAD or the index has it, or something in it.
	Tracked bool `json:"-"`
	// Unsure says that it is a stray which goes only if a person chooses it, whatever else keeps it.
	Unsure bool `json:"-"`
	// Unlisted has the plan leave it out. Findings.Settled may set it on an item that stays.
	Unlisted bool `json:"-"`
	// Disposable says that a built-in disposable rule takes it.
	Disposable bool `json:"-"`
	// DespiteLinks says that a person has chosen it, so that a link to it is only reported.
	DespiteLinks bool `json:"-"`

	Outcome Outcome `json:"outcome,omitempty"`
	Problem string  `json:"problem,omitempty"` // why it was skipped or failed

	// Ops carry the action out, in order. An item without any changes nothing.
	Ops []Op `json:"-"`
	// Needs are the files that the action depends on. They must stay, unchanged.
	Needs []Need `json:"-"`
	// After names the items that must be deleted first.
	After []string `json:"-"`
	// Sought has the plan search for links to the item, and keep it if a file that stays has one.
	Sought *links.Target `json:"-"`
}

// Draft is what a finding about a draft adds to its item.
type Draft struct {
	ID   string `json:"id,omitempty"`
	Tier Tier   `json:"tier,omitempty"`
	// Commits are those that change code and name the draft, newest first.
	Commits []string `json:"commits,omitempty"`
	// Command is what a person can type to follow the advice about it.
	Command string `json:"command,omitempty"`
}

// MemoryNote is what a memory note adds to its item, for whoever judges it.
type MemoryNote struct {
	Description string `json:"description"`
	Type        string `json:"type"`
	Listed      bool   `json:"listed"` // by the index
	// Evidence has a sentence for each sign that the note may be out of date.
	Evidence []string `json:"evidence"`
}

// Tier says who must agree to an item's action, where a target makes that distinction.
type Tier string

// Changes reports whether applying the item would do anything.
func (it *Item) Changes() bool { return len(it.Ops) > 0 }

// goes reports whether the plan deletes the item, and does not only offer to.
func (it *Item) goes() bool { return it.Action == Delete && it.Changes() }

// Hold turns the item into one that stays.
func (it *Item) Hold(v Verdict) {
	it.Verdict = v
	it.Ops = nil
	it.Needs = nil
	it.After = nil
	it.Sought = nil
}

// SetPath sets Path and, where it is needed, PathBase64.
func (it *Item) SetPath(path string) {
	it.Path = path
	if !utf8.ValidString(path) {
		it.PathBase64 = base64.StdEncoding.EncodeToString([]byte(path))
	}
}

// SetAge records how old the item is, if that is known.
func (it *Item) SetAge(a Dated) {
	if a.From != "" {
		days := a.Days
		it.AgeDays = &days
		it.AgeFrom = a.From
	}
}
