package apply

import (
	"context"
	"fmt"
	"testing"

	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/walk"
	"github.com/git-sweep/git-sweep/sweep"
)

// sampleOf has one operation of each kind, on the files that writeCrashFiles makes.
// TestAFaultAtAnyCallLosesNothing strikes each call of those that everyOperation plans.
func (s *Store) sampleOf(name stepKind) sweep.Op {
	switch name {
	case trashStep:
		return sweep.Trash{Path: "log.txt", Was: s.stamp("log.txt")}
	case moveStep:
		return sweep.Move{Path: "log.txt", Was: s.stamp("log.txt"), To: "old/log.txt"}
	case createStep:
		return sweep.Create{Path: "new/log.txt", Content: []byte("new\n")}
	case rewriteStep:
		return s.appending("log.txt", "more\n")
	case runStep:
		return sweep.Run{Path: "log.txt", Was: s.stamp("log.txt"), Do: func(context.Context) error { return nil }}
	}
	return nil
}

func TestEveryKindIsAppliedEmptiedAndUndone(t *testing.T) {
	t.Parallel()
	for _, k := range kinds() {
		for _, emptied := range []bool{false, true} {
			name := k.traits().name
			t.Run(fmt.Sprintf("%s emptied=%v", name, emptied), func(t *testing.T) {
				s := newSite(t, "log.txt")
				before := s.State()
				op := s.store.sampleOf(name)
				if op == nil || kindFor(op) != k {
					t.Fatal("sampleOf has no operation of this kind")
				}
				id := s.apply([]sweep.Item{itemOf("log.txt", op)}).ID
				past := s.find(id)
				if past.Version != k.traits().format || past.hasTrash() != k.traits().keepsCopy {
					t.Errorf("format %d, something in the trash: %v", past.Version, past.hasTrash())
				}
				if emptied {
					s.empty(EmptyRequest{})
					if s.find(id).hasTrash() {
						t.Error("it still takes up room")
					}
				}
				want := sweep.Done
				if name == runStep {
					want = sweep.Skipped
				}
				s.undo(id, "", want)
				s.Expect(before)
			})
		}
	}
}

func TestEveryKindThatCanBeUndoneIsStruckAtEachCall(t *testing.T) {
	t.Parallel()
	s, _ := crash{}.stage(t, "")
	items, err := s.store.everyOperation()
	s.Must(err)
	struck := map[stepKind]bool{runStep: true}
	for _, it := range items {
		for _, op := range it.Ops {
			struck[kindFor(op).traits().name] = true
		}
	}
	for _, k := range kinds() {
		if !struck[k.traits().name] {
			t.Errorf("everyOperation lacks %s", k.traits().name)
		}
	}
}

type foreignOp struct{}

func (foreignOp) Subject() (string, walk.Stamp) { return "log.txt", walk.Stamp{} }

func TestAnUnknownOperationIsAnError(t *testing.T) {
	t.Parallel()
	s := newSite(t, "log.txt")
	if r, err := s.store.Apply(t.Context(), s.store.request(itemOf("log.txt", foreignOp{}))); err == nil {
		t.Errorf("it reported %+v", r.Items)
	}
}

func TestWithoutReplanThePlansOwnFilesAreChecked(t *testing.T) {
	t.Parallel()
	s := newSite(t, "a", "b")
	before := s.State()
	req := s.store.request(s.removals("a", "b")...)
	req.Fresh = false
	s.outcomes(s.store.Apply(t.Context(), req))
	s.undo("", "")
	s.Expect(before)

	req = s.store.request(s.removals("a", "b")...)
	req.Fresh = false
	s.Write("b", "edited\n")
	if _, err := s.store.Apply(t.Context(), req); fault.CategoryOf(err) != fault.Stale || !s.Exists("a") {
		t.Errorf("got %v", err)
	}
}
