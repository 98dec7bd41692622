package kube

import "time"

// ProbeTimeout bounds one probe, and is the slack that a request gets beyond the server's own timeout.
const ProbeTimeout = 10 * time.Second

// A shorter watch would end without a bookmark.
const shortestWatch = 3 * time.Second

// Pace derives the timing of watches from how often they are probed.
type Pace struct{ ProbeInterval time.Duration }

// watchTimeout is short because the server sends a bookmark about two seconds before a watch ends,
// and because it never authorises an open watch again.
func (p Pace) watchTimeout() time.Duration {
	return min(max(p.ProbeInterval, shortestWatch), 30*time.Second)
}

// maxRetryDelay keeps a failing watch close enough to its turn that the history is still there.
func (p Pace) maxRetryDelay() time.Duration { return min(p.ProbeInterval, 5*time.Second) }

// MaxLag is how old a confirmation may be. A healthy one is up to a probe interval plus a watch
// timeout old; this leaves room to miss one of each.
func (p Pace) MaxLag() time.Duration { return 2*(p.ProbeInterval+p.watchTimeout()) + ProbeTimeout }
