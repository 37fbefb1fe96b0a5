package trash

import (
	"context"
	"errors"
	"maps"
	"os"
	"sync"
	"testing"

	"github.com/git-sweep/git-sweep/internal/testrepo"
	"github.com/git-sweep/git-sweep/sweep"
)

func TestNothingChangesBeforeThatIsAnnounced(t *testing.T) {
	t.Parallel()
	restore := func(path string) func(context.Context, *site) error {
		return func(ctx context.Context, s *site) error {
			_, _, err := s.store.Restore(ctx, s.lookUp(path).Found, "")
			return err
		}
	}
	for name, change := range map[string]func(context.Context, *site) error{
		"restore":           restore("logs"),
		"restore of a part": restore("logs/a"),
		"undo": func(ctx context.Context, s *site) error {
			_, err := s.store.Undo(ctx, "", "")
			return err
		},
		"empty": func(ctx context.Context, s *site) error {
			_, err := s.store.Empty(ctx, EmptyRequest{Now: testrepo.Now()})
			return err
		},
	} {
		s := newSite(t, "logs/a", "logs/b")
		id := s.apply(s.removals("logs")).ID
		trash := &testrepo.Repo{T: t, Root: s.find(id).path}
		state := func() map[string]string {
			all := s.State()
			maps.Copy(all, trash.State())
			return all
		}
		before := state()
		var announced map[string]string
		s.Must(change(sweep.BeforeChange(t.Context(), sync.OnceFunc(func() { announced = state() })), s))
		if !maps.Equal(announced, before) || maps.Equal(state(), before) {
			t.Errorf("%s went from %v by %v to %v", name, before, announced, state())
		}
	}
}

func TestAnInterruptedReceiptLeavesNoSweep(t *testing.T) {
	t.Parallel()
	trash := t.TempDir()
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	_, err := begin(ctx, trash, Header{Version: 1, Items: 1}, []record{{Path: "a"}})
	if left, _ := os.ReadDir(trash); !errors.Is(err, context.Canceled) || len(left) > 0 {
		t.Errorf("got %v, with %v in the trash", err, left)
	}
}
