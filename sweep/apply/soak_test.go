package apply

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/git-sweep/git-sweep/internal/tracer"
)

// tally counts what a soak has done.
type tally struct {
	mu                   sync.Mutex
	trials, kills, fails int
	swept, lost          int // bytes
}

// struck counts a fault that reached the process.
func (y *tally) struck(m mishap) {
	y.mu.Lock()
	defer y.mu.Unlock()
	if m.fault.Signal != 0 {
		y.kills++
	} else {
		y.fails++
	}
}

// compare counts a trial, and the bytes of each original file that did not come back.
func (y *tally) compare(original, now map[string]string) {
	y.mu.Lock()
	defer y.mu.Unlock()
	y.trials++
	for rel, was := range original {
		y.swept += len(contentOf(was))
		if contentOf(now[rel]) != contentOf(was) {
			y.lost += len(contentOf(was))
		}
	}
}

func (y *tally) faults() int {
	y.mu.Lock()
	defer y.mu.Unlock()
	return y.kills + y.fails
}

// contentOf returns the bytes of a file in a state, or "" for anything else.
func contentOf(described string) string {
	start := max(strings.IndexByte(described, '"'), 0)
	content, _ := strconv.Unquote(described[start:])
	return content
}

// scenario is a crash, with what it does when nothing strikes it.
type scenario struct {
	crash
	name  string
	calls []tracer.Call
	whole map[string]string
}

// pointsOf returns how many of the calls a mishap can strike.
func pointsOf(m mishap, calls []tracer.Call) int {
	points := 0
	for _, call := range calls {
		if m.strikes(call) {
			points++
		}
	}
	return points
}

// drawMishap returns a kill half of the time, and otherwise any mishap.
func drawMishap(random *rand.Rand) mishap {
	all := mishaps()
	if random.IntN(2) == 0 {
		return all[0]
	}
	return all[random.IntN(len(all))]
}

// soak strikes one call of the command, and then one of each of a few attempts to undo it.
func (sc scenario) soak(t *testing.T, template string, random *rand.Rand, undoCalls []tracer.Call, y *tally) {
	c := sc.crash
	c.tally = y
	c.aftermath = func(s *site) {
		for range random.IntN(4) {
			m := drawMishap(random)
			// The earlier of two calls, since what is left to undo is often little.
			points := pointsOf(m, undoCalls)
			n := min(random.IntN(points), random.IntN(points))
			undo := c
			undo.command = "undo"
			exit, _ := undo.strike(s, m, n)
			t.Logf("then undo, with %s at %d: exit %d\n%s", m.name, n, exit.Code, exit.Output)
			if strings.Contains(exit.Output, "goroutine ") {
				t.Error("it panicked")
			}
		}
	}
	m := drawMishap(random)
	n := random.IntN(pointsOf(m, sc.calls))
	t.Logf("%s, with %s at %d", sc.name, m.name, n)
	c.trial(t, template, m, n, sc.whole)
}

func numberFrom(t *testing.T, variable, otherwise string) int {
	n, err := strconv.Atoi(cmp.Or(os.Getenv(variable), otherwise))
	if err != nil {
		t.Fatalf("%s: %v", variable, err)
	}
	return n
}

// TestSoak goes on until TEST_SOAK faults have struck. A trial depends only on its number
// and on TEST_SOAK_SEED, so -run 'TestSoak/.*/NUMBER$' with the same variables repeats it.
func TestSoak(t *testing.T) {
	t.Parallel()
	want := numberFrom(t, "TEST_SOAK", "20")
	seed := uint64(numberFrom(t, "TEST_SOAK_SEED", "1"))
	template := gitTemplate(t)
	var scenarios []scenario
	var undoCalls []tracer.Call
	all := crashes()
	for _, name := range slices.Sorted(maps.Keys(all)) {
		calls, whole := all[name].rehearse(t, template)
		scenarios = append(scenarios, scenario{crash: all[name], name: name, calls: calls, whole: whole})
		if name == "undo" {
			undoCalls = calls
		}
	}
	y := &tally{}
	workers := runtime.GOMAXPROCS(0)
	var running sync.WaitGroup
	for worker := range workers {
		running.Go(func() {
			for n := worker; y.faults() < want && n < 2*want; n += workers {
				sc := scenarios[n%len(scenarios)]
				t.Run(fmt.Sprintf("%s/%d", sc.name, n), func(t *testing.T) {
					sc.soak(t, template, rand.New(rand.NewPCG(seed, uint64(n))), undoCalls, y)
				})
			}
		})
	}
	running.Wait()
	fmt.Printf("soak: %d kills and %d failed calls in %d trials of %d scenarios; %d of %d bytes lost\n",
		y.kills, y.fails, y.trials, len(scenarios), y.lost, y.swept)
	if y.lost > 0 {
		t.Errorf("%d bytes were lost", y.lost)
	}
}

func TestTheSoakCountsWhatDoesNotComeBack(t *testing.T) {
	t.Parallel()
	s := newSite(t, "gone.md", "edited.md", "dir/stays.md")
	original := s.State()
	s.Must(os.Remove(s.Path("gone.md")))
	s.Write("edited.md", "other\n")
	var y tally
	y.compare(original, s.State())
	if y.lost != len("gone.md\nedited.md\n") || y.swept != y.lost+len("dir/stays.md\n") {
		t.Errorf("%d of %d bytes", y.lost, y.swept)
	}
}
