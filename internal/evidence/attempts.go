package evidence

import (
	"time"

	"pvc-reclaim-exporter/internal/kube"
)

// attempts decides when a probe has failed. One refused request, a dead connection or a replica that
// was itself stopped says nothing about the API, so a probe is tried again until its time is up.
// No source is confirmed by a failed attempt.
type attempts struct {
	// since is when the first of a run of failed attempts began.
	since  time.Time
	gaveUp bool
}

func (a *attempts) failing() bool { return !a.since.IsZero() }

func (a *attempts) retrying() bool { return a.failing() && !a.gaveUp }

// timeout is shorter at first, to leave a dead connection soon. A slow server gets the whole time next.
func (a *attempts) timeout() time.Duration {
	if a.failing() {
		return kube.ProbeTimeout
	}
	return kube.ProbeTimeout / 2
}

// note takes the outcome of an attempt, and reports whether the probe has failed.
func (a *attempts) note(began time.Time, err error) bool {
	switch {
	case err == nil:
		*a = attempts{}
	case !a.failing():
		a.since = began
	default:
		a.gaveUp = time.Since(a.since) >= kube.ProbeTimeout
	}
	return a.gaveUp
}
