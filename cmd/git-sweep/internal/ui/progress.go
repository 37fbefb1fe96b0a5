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

// StartProgress begins timing some work. Off a terminal it shows nothing.
func StartProgress(w io.Writer, label string) *Progress {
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
		for frame, wait := 0, time.Second; ; frame, wait = frame+1, 120*time.Millisecond {
			select {
			case <-quit:
				if frame > 0 {
					fmt.Fprint(w, "\r\x1b[K")
				}
				return
			case <-time.After(wait):
			}
			count := ""
			if total := p.total.Load(); total > 0 {
				count = fmt.Sprintf(" %d of %d", p.done.Load(), total)
			}
			fmt.Fprintf(w, "\r\x1b[K%c %s%s (%ds)", `|/-\`[frame%4], label, count, int(time.Since(start).Seconds()))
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
