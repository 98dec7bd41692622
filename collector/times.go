package collector

import (
	"math"
	"time"

	"pvc-reclaim-exporter/internal/assess"
)

// steadyAfter is twice as long as the rules remember that a claim had no Pod.
const steadyAfter = 2 * time.Hour

// times is all that the families which change with time alone need of a claim, in seconds.
// It spares each scrape a look at the records of every claim and Pod.
type times struct {
	inUse, hasTransition bool
	// lastUse is zero while the claim is in use.
	transition, lastUse float64
	// steadyFrom is when the rules no longer need to look back over its use. It is then covered twice: no
	// earlier idle stretch is remembered, and the condition must turn True again before a clock starts.
	steadyFrom float64
}

func timesOf(c *assess.Claim) times {
	t := times{inUse: len(c.ActivePods) > 0, steadyFrom: math.Inf(1)}
	if !t.inUse {
		t.lastUse = roundedUp(c.LastReferenced)
	}
	if t.transition, t.hasTransition = transitionOf(c); !t.hasTransition || c.Unused.IsTrue() {
		return t
	}
	for _, pod := range c.ActivePods {
		if !pod.Created.IsZero() {
			t.steadyFrom = min(t.steadyFrom, max(t.transition, roundedUp(pod.Created))+steadyAfter.Seconds())
		}
	}
	return t
}

func transitionOf(c *assess.Claim) (seconds float64, known bool) {
	if c.Unused == nil || c.Unused.Transition.IsZero() {
		return 0, false
	}
	return roundedUp(c.Unused.Transition), true
}

func (t times) use(now time.Time) string {
	switch {
	case !t.inUse:
		return "none"
	case roundedDown(now) > t.steadyFrom:
		return "steady"
	default:
		return "recent"
	}
}

func tickingFamily(name, help string, labels []string, ofTimes func(time.Time, times, *sink)) family {
	f := claimFamily(name, help, labels, func(v *View, c *assess.Claim, out *sink) {
		ofTimes(v.Cluster.Snapshot.Taken, timesOf(c), out)
	})
	f.ofTimes = ofTimes
	return f
}
