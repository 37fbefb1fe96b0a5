package ui

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

// Progress shows, on a terminal, that work which takes over a second is going on.
type Progress struct {
	done, total atomic.Int64
	stop        func()
}

const frameTime = 120 * time.Millisecond

// StartProgress begins timing some work. Off a terminal it shows nothing. Once interrupted is closed, it says
// that the work is stopping.
func StartProgress(w io.Writer, label string, interrupted <-chan struct{}) *Progress {
	p := &Progress{stop: func() {}}
	if !IsTerminal(w) || os.Getenv("TERM") == "dumb" {
		return p
	}
	quit := make(chan struct{})
	ended := make(chan struct{})
	p.stop = sync.OnceFunc(func() {
		close(quit)
		<-ended
	})
	go func() {
		defer close(ended)
		start := time.Now()
		next := time.NewTimer(time.Second)
		for frame := 0; ; {
			select {
			case <-quit:
				if frame > 0 {
					fmt.Fprint(w, "\r\x1b[K")
				}
				return
			case <-interrupted:
				interrupted = nil
				label = "Stopping"
				next.Reset(frameTime)
				continue
			case <-next.C:
			}
			count := ""
			if total := p.total.Load(); total > 0 {
				count = fmt.Sprintf(" %d of %d", p.done.Load(), total)
			}
			fmt.Fprintf(w, "\r\x1b[K%c %s%s (%ds)", `|/-\`[frame%4], label, count, int(time.Since(start).Seconds()))
			frame++
			next.Reset(frameTime)
		}
	}()
	return p
}

// Set says how far the work is. It may be called concurrently.
func (p *Progress) Set(done, total int) {
	p.done.Store(int64(done))
	p.total.Store(int64(total))
}

// Stop erases the line. It may be called more than once.
func (p *Progress) Stop() { p.stop() }
