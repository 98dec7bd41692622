package cli

import (
	"fmt"
	"io"
	"sync"
	"time"
)

const progressInterval = 3 * time.Second

// progress says now and then what is being read, so a quick run prints nothing.
type progress struct {
	done    chan struct{}
	running sync.WaitGroup

	mu      sync.Mutex
	what    string
	objects int
}

func startProgress(out io.Writer, interval time.Duration) *progress {
	p := &progress{done: make(chan struct{})}
	p.running.Go(func() {
		for {
			select {
			case <-p.done:
				return
			case <-time.After(interval):
				fmt.Fprintln(out, p.line())
			}
		}
	})
	return p
}

func (p *progress) line() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.objects == 0 {
		return "Reading " + p.what
	}
	return fmt.Sprintf("Reading %s: %d so far", p.what, p.objects)
}

func (p *progress) set(what string, objects int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.what, p.objects = what, objects
}

func (p *progress) stop() {
	close(p.done)
	p.running.Wait()
}
