//go:build unix

package bench

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/git-sweep/git-sweep/internal/parallel"
	"github.com/git-sweep/git-sweep/internal/testrepo"
)

func TestMain(m *testing.M) { os.Exit(testrepo.Isolate(m)) }

// binary builds git-sweep as it is released, in the isolated home. It runs on the
// real clock, so workloads are dated from time.Now.
func binary(b *testing.B) string {
	b.Helper()
	path := filepath.Join(os.Getenv("HOME"), "git-sweep")
	if _, err := os.Stat(path); err == nil {
		return path
	}
	build := exec.Command("go", "build", "-o", path, "../../cmd/git-sweep")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return path
}

// job is one process to time.
type job struct {
	dir   string
	args  []string
	env   []string // beyond this process's
	stdin string
	// until, if set, runs it in a terminal, and ends it once it has drawn this text.
	until string
	// long says that a turn takes many seconds, in which warming the caches makes no difference.
	long bool
	// check sees the output of every run, so that doing nothing cannot be quick.
	check func(stdout string) bool
	// before and after, if set, run untimed around each run, to make the workload or put it back.
	before, after func()
}

// cost is the wall and CPU time of some jobs, with the peak memory of the largest process.
type cost struct {
	wall, cpu time.Duration
	peakMB    float64
}

func measure(b *testing.B, jobs ...job) (c cost) {
	b.Helper()
	for _, j := range jobs {
		if j.before != nil {
			j.before()
		}
		cmd := exec.Command(j.args[0], j.args[1:]...)
		cmd.Dir = j.dir
		cmd.Env = append(cmd.Environ(), j.env...)
		if j.stdin != "" {
			cmd.Stdin = strings.NewReader(j.stdin)
		}
		run := j.runToEnd
		if j.until != "" {
			run = j.runUntilDrawn
		}
		stdout, wall, err := run(cmd)
		if err != nil || (j.check != nil && !j.check(stdout)) {
			b.Fatalf("%.200q: %v\n%.2000s", strings.Join(j.args, " "), err, stdout)
		}
		c.wall += wall
		c.cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
		peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
		if runtime.GOOS != "darwin" { // which counts bytes, where the others count KiB
			peak *= 1024
		}
		c.peakMB = max(c.peakMB, peak/1e6)
		if j.after != nil {
			j.after()
		}
	}
	return c
}

// runToEnd sends the output to a file. Reading a pipe would take a core from the job, and grep stops at its
// first match when it writes to the null device.
func (job) runToEnd(cmd *exec.Cmd) (stdout string, wall time.Duration, err error) {
	file, err := os.CreateTemp("", "output")
	if err != nil {
		return "", 0, err
	}
	defer os.RemoveAll(file.Name())
	defer file.Close()
	var stderr bytes.Buffer
	cmd.Stdout = file
	cmd.Stderr = &stderr
	start := time.Now()
	err = cmd.Run()
	wall = time.Since(start)
	if err != nil {
		err = fmt.Errorf("%w: %.2000s", err, &stderr)
	}
	written, readErr := os.ReadFile(file.Name())
	return string(written), wall, cmp.Or(err, readErr)
}

func (j job) runUntilDrawn(cmd *exec.Cmd) (drawn string, wall time.Duration, err error) {
	cmd.Env = append(cmd.Env, "TERM=xterm")
	start := time.Now()
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 24, Cols: 80})
	if err != nil {
		return "", 0, err
	}
	defer terminal.Close()
	piece := make([]byte, 1<<16)
	for err == nil && !strings.Contains(drawn, j.until) {
		var n int
		n, err = terminal.Read(piece)
		drawn += string(piece[:n])
	}
	wall = time.Since(start)
	_ = cmd.Process.Kill() // it has changed nothing
	_ = cmd.Wait()
	return drawn, wall, err
}

// typical returns the median times of some runs, and the highest peak.
func typical(runs []cost) (c cost) {
	var walls, cpus []time.Duration
	for _, run := range runs {
		walls = append(walls, run.wall)
		cpus = append(cpus, run.cpu)
		c.peakMB = max(c.peakMB, run.peakMB)
	}
	slices.Sort(walls)
	slices.Sort(cpus)
	c.wall = walls[len(runs)/2]
	c.cpu = cpus[len(runs)/2]
	return c
}

// race runs ours and the baseline in turns, and reports the medians, their ratio and the most that it may be.
// A quick pair runs once before, to warm the caches.
func race(b *testing.B, limit float64, ours job, baseline ...job) {
	b.Helper()
	forgetPeak()
	if !ours.long {
		measure(b, ours)
		measure(b, baseline...)
	}
	var ourRuns, theirRuns []cost
	for b.Loop() {
		ourRuns = append(ourRuns, measure(b, ours))
		theirRuns = append(theirRuns, measure(b, baseline...))
	}
	our := typical(ourRuns)
	their := typical(theirRuns)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(our.wall.Seconds()*1000, "ms")
	b.ReportMetric(their.wall.Seconds()*1000, "baseline-ms")
	b.ReportMetric(our.wall.Seconds()/their.wall.Seconds(), "ratio")
	b.ReportMetric(limit, "limit")
	b.ReportMetric(our.cpu.Seconds()/their.cpu.Seconds(), "cpu-ratio")
	b.ReportMetric(our.peakMB, "peak-MB")
}

// forgetPeak keeps what the workload took to build out of the jobs' peaks. On Linux, a child starts with its parent's.
func forgetPeak() {
	debug.FreeOSMemory()
	if runtime.GOOS == "linux" {
		_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // the peaks may then be too high
	}
}

// tenfold races a job on ten times the work against the same job on the usual amount.
func tenfold(b *testing.B, large, usual job) {
	b.Helper()
	race(b, 12, large, usual)
}

// inParallel builds the parts of a workload on all processors.
func inParallel(b *testing.B, n int, build func(i int) error) {
	b.Helper()
	errs := make([]error, n)
	interrupted := parallel.Each(b.Context(), n, func(i int) { errs[i] = build(i) })
	if err := cmp.Or(interrupted, cmp.Or(errs...)); err != nil {
		b.Fatal(err)
	}
}

// git is for inParallel, where a failure must be returned.
func git(dir string, args ...string) error {
	cmd := exec.Command("git", args...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("git %q: %w\n%s", args, err, out)
	}
	return nil
}

// makeOld dates a work tree back by two months. Git reads a file again if it is as young as the
// index, which would slow the baseline.
func makeOld(dir string) error {
	return cmp.Or(testrepo.SetTimes(dir, time.Now().AddDate(0, -2, 0)), git(dir, "update-index", "-q", "--refresh"))
}
