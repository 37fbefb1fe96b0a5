package picker

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/git-sweep/git-sweep/cmd/git-sweep/internal/ui"
)

func rowsOf(n int) []Row {
	rows := make([]Row, n)
	for i := range rows {
		name := fmt.Sprintf("logs/file%05d.log", i)
		rows[i] = Row{Key: name, Name: name, Group: fmt.Sprint("kind ", i*5/n), Bytes: 10, Preview: func(context.Context) []string { return nil }}
	}
	return rows
}

func (m *model) typed(keys ...rune) {
	for _, key := range keys {
		msg := tea.KeyPressMsg{Code: key}
		if unicode.IsPrint(key) {
			msg.Text = string(key)
		}
		m.Update(msg)
	}
}

func TestNothingIsAgreedToBeforeItIsShown(t *testing.T) {
	m := newModel(t.Context(), false)
	m.typed(tea.KeySpace, tea.KeyEnter, 'y')
	m.Update(List{Rows: rowsOf(5), Final: true})
	if m.agreed || m.mode != confirming || m.total.Items != 1 {
		t.Errorf("agreed: %v, mode %d, %d ticked", m.agreed, m.mode, m.total.Items)
	}

	m = newModel(t.Context(), false)
	m.Update(List{Rows: rowsOf(5)})
	m.typed(tea.KeySpace, tea.KeyEnter, 'y')
	if m.agreed || m.mode != browsing {
		t.Error("a rough list was agreed to")
	}
}

func TestATickOutlivesTheRoughListUnlessTheItemStandsOtherwise(t *testing.T) {
	m := newModel(t.Context(), false)
	m.Update(List{Rows: rowsOf(15)})
	m.typed(tea.KeySpace)
	final := rowsOf(15)
	final[1].Remark = "has changes"
	final[2].Locked = true
	m.Update(List{Rows: final, Final: true})
	if ticked := m.tickedRows(); len(ticked) != 1 || ticked[0].Key != final[0].Key {
		t.Errorf("%d are ticked", len(ticked))
	}
}

func TestEveryScreenFitsItsTerminal(t *testing.T) {
	rows := rowsOf(200)
	rows[0].Name = strings.Repeat("長い\x1b", 90)
	rows[0].Against = strings.Repeat("why ", 90)
	for _, size := range []tea.WindowSizeMsg{{Width: 1, Height: 1}, {Width: 20, Height: 4}, {Width: 80, Height: 24}, {Width: 180, Height: 50}} {
		m := newModel(t.Context(), false)
		m.Update(size)
		m.Update(List{Rows: rows, Final: true})
		for _, key := range []rune{'j', tea.KeySpace, '?', 'x', tea.KeyEnter, 'G', 'n', 'G', '/', 'z'} {
			m.typed(key)
			lines := strings.Split(m.View().Content, "\n")
			tooWide := slices.ContainsFunc(lines, func(l string) bool { return ui.Width(l) > size.Width || strings.Contains(l, "\x1b") })
			if len(lines) > size.Height || tooWide {
				t.Errorf("%+v, after %q:\n%s", size, key, m.View().Content)
			}
		}
	}
}

// BenchmarkAKeyAmongManyRows times the slowest keys, each with its screen.
func BenchmarkAKeyAmongManyRows(b *testing.B) {
	m := newModel(b.Context(), true)
	m.Update(List{Rows: rowsOf(50_000), Final: true})
	keys := []rune{tea.KeySpace, '/', 'f', tea.KeyEscape}
	for i := 0; b.Loop(); i++ {
		m.typed(keys[i%len(keys)])
		m.View()
	}
}

func TestACursorAtTheTopStaysThereWhenSizesReorderTheGroups(t *testing.T) {
	m := newModel(t.Context(), false)
	m.Update(List{Rows: rowsOf(5)})
	final := rowsOf(5)
	slices.Reverse(final)
	m.Update(List{Rows: final, Final: true})
	if m.cursor != 0 {
		t.Errorf("the cursor is on line %d", m.cursor)
	}
}

func TestWhatIsAtStakeIsNeverCutOff(t *testing.T) {
	long := strings.Repeat("and so on ", 12)
	rows := rowsOf(2)
	rows[0].Ticked = true
	rows[0].Evidence = long + "with .env"
	rows[0].Weighty = true
	rows[1].Ticked = true
	rows[1].Name = strings.Repeat("folder/", 20) + "last.log"
	rows[1].Against = long + "the branch goes"
	m := newModel(t.Context(), false)
	m.Update(List{Rows: rows, Final: true})
	expect := func(words ...string) {
		t.Helper()
		screen := strings.Join(strings.Fields(m.View().Content), " ")
		for _, want := range words {
			if !strings.Contains(screen, want) {
				t.Errorf("%q is missing from:\n%s", want, m.View().Content)
			}
		}
	}
	m.typed('j')
	expect("with .env")
	m.typed(tea.KeyEnter)
	expect("with .env", "the branch goes", "last.log")
	m.Update(tea.WindowSizeMsg{Width: 50, Height: 24})
	expect("with .env", "the branch goes", "last.log")
}
