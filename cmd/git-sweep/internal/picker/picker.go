// Package picker is the full-screen list of `git sweep pick`. It shows rows, and returns those that
// were ticked and the answers that are to last. It knows nothing of how they are found or swept.
package picker

import (
	"cmp"
	"context"
	"io"
	"sync"

	tea "charm.land/bubbletea/v2"

	"github.com/git-sweep/git-sweep/sweep"
)

// Row is one item of the list. Its texts are data, and are escaped when they are drawn.
type Row struct {
	Name       string
	Bytes      int64
	Unmeasured bool // it has no size, as a branch has none
	Age        string
	Remark     string // a few words on where it stands

	Ticked   bool // at the start
	Locked   bool // it cannot be ticked
	OnlyCopy bool // git does not hold it
	Shrinks  bool // it is compressed where it lies, and does not go

	// Against is why a plan would keep it, if one would. Its group's tick then passes it over.
	Against  string
	Evidence string // otherwise, why it would go
	// Weighty says that Evidence tells of more that goes with it, so the question repeats it.
	Weighty bool

	Item *sweep.Item
}

// Group is some rows that one key decides on.
type Group struct {
	Title string
	Rows  []Row
	// Folder is the group of strays that all the rows are in, for which the user can say "always", or "".
	Folder string
	// Why makes the group a question, and says what is suspect about it. Its rows start out of sight.
	Why    string
	Folded bool // its rows start out of sight, although it is no question
}

// Repository has the groups of one place.
type Repository struct {
	Name   string // "" if it is the only one
	Groups []Group
	// Preview returns the lines of the pane for an item. It is called in the background.
	Preview func(context.Context, *sweep.Item) []string
	// Held returns those of the ticked items that would stay all the same, each with why.
	Held func(ticked map[*sweep.Item]bool) map[*sweep.Item]string
	// Remember stores an answer. The picker never calls it.
	Remember func(context.Context, Answer) error
}

// List is what there is to choose from.
type List struct {
	Repositories []Repository
	// Remark and Question end the summary, unless what is ticked goes to the trash. The %s of Question is the amount.
	Remark, Question string
	Fate             string // what the help then says of a ticked item
	Warnings         []string
}

// Answer is something that the user is not to be asked again.
type Answer struct {
	Repository *Repository
	// Folder is the group of strays that it is about. Without one, it is about the items alone.
	Folder string
	Items  []*sweep.Item
	Always bool // otherwise they are kept for good
}

// Terminal is where the picker runs.
type Terminal struct {
	In      io.Reader
	Out     io.Writer
	Colored bool
	Command string // for the title, if it is not pick
}

// Choice is how the picker was left.
type Choice struct {
	Ticked   map[*sweep.Item]bool // none if the user left without agreeing
	Answers  []Answer             // none after Ctrl-C
	Empty    bool                 // there was nothing to list
	Warnings []string
}

// Run shows the list until the user has chosen or left. However it ends, the terminal
// is given back as it was, and load and every preview have returned: the caller may change the items.
// The context of load ends only once the terminal has been given back.
func Run(ctx context.Context, terminal Terminal, load func(context.Context) (List, error)) (Choice, error) {
	working, stop := context.WithCancel(context.WithoutCancel(ctx))
	m := newModel(working, terminal.Colored)
	m.command = terminal.Command
	program := tea.NewProgram(m, tea.WithContext(ctx), tea.WithInput(terminal.In), tea.WithOutput(terminal.Out), tea.WithoutSignalHandler())
	var loading sync.WaitGroup
	loading.Go(func() {
		list, err := load(working)
		if err != nil {
			program.Send(failure{err})
			return
		}
		program.Send(list)
	})
	_, err := program.Run()
	stop()
	loading.Wait()
	m.awaitPreview()
	if err := cmp.Or(ctx.Err(), m.err, err); err != nil {
		return Choice{}, err
	}
	return m.choice(), nil
}

func (m *model) choice() Choice {
	choice := Choice{Empty: m.listed && len(m.rows) == 0, Warnings: m.warnings}
	if m.agreed {
		choice.Ticked = tickedItems(m.rows)
	}
	if !m.aborted {
		choice.Answers = m.answers()
	}
	return choice
}

// failure says that the rows could not be found.
type failure struct{ err error }
