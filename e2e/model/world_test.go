package model_test

import (
	"fmt"
	"slices"
	"strings"
	"testing/synctest"
	"time"

	"github.com/prometheus/prometheus/model/labels"
	"pgregory.net/rapid"
)

const (
	retention    = 6 * time.Minute
	maxScrapeGap = 15 * time.Minute
	// Scrapes and evaluations happen once an interval, each on a tick of its own.
	interval, tick = 30 * time.Second, 5 * time.Second
)

// setup is what stays the same throughout a timeline.
type setup struct {
	Strict bool
	// Late is how long a rule's result takes to reach the next, on a ruler that marks nothing stale.
	Late     time.Duration
	Replicas int
}

// loss drops the samples whose labels contain some text.
type loss struct {
	text  string
	until time.Time
}

// world drives one timeline, and holds every evaluation against the oracle.
type world struct {
	setup
	t          *rapid.T
	policyFile string
	cluster    *cluster
	ruler      *ruler
	oracle     *oracle

	// all is every replica there ever was, and serving the latest in each place.
	all, serving []*replica
	agenda       map[time.Time][]func()
	losses       []loss
	// Prometheus is away until back, and last scraped at scraped.
	back, scraped time.Time
	// calm is when the last fault ends, and kept when the last one does that may restart a clock.
	calm, kept time.Time
	listed     map[string]time.Time
}

func claimNames() []string { return []string{"a", "b", "quiet"} }

func newWorld(t *rapid.T, s setup, policyFile string) *world {
	now := time.Now()
	w := &world{
		setup: s, t: t, policyFile: policyFile, cluster: newCluster(claimNames()), ruler: newRuler(t),
		agenda: map[time.Time][]func(){}, listed: map[string]time.Time{}, calm: now, kept: now, scraped: now,
	}
	w.oracle = &oracle{began: now, uses: map[string][]span{}, strict: s.Strict, watched: w.watched}
	for range s.Replicas {
		w.serving = append(w.serving, w.start(0))
	}
	return w
}

func (w *world) start(skew time.Duration) *replica {
	w.all = append(w.all, startReplica(w.t, w.cluster, w.policyFile, fmt.Sprint("replica-", len(w.all)), skew))
	return w.all[len(w.all)-1]
}

func (w *world) close() {
	for _, r := range w.all {
		r.stop()
	}
}

func (w *world) watched(resource string) (spans []span) {
	w.cluster.mu.Lock()
	defer w.cluster.mu.Unlock()
	for _, r := range w.all {
		spans = append(spans, r.watched[resource]...)
	}
	return spans
}

func (w *world) after(d time.Duration, action func()) {
	at := time.Now().Add(max(d, tick)).Round(0)
	w.agenda[at] = append(w.agenda[at], action)
}

// disturb is for a fault that may restart a clock, which shows only once all other faults are over.
func (w *world) disturb(d time.Duration) time.Time {
	end := w.withhold(d)
	w.kept = w.calm
	return end
}

// withhold is for a fault that must cost a witnessed clock nothing, unless it spoils a rollout.
func (w *world) withhold(d time.Duration) time.Time {
	if w.Strict || w.alive() != w.Replicas || time.Now().Before(w.kept.Add(4*time.Minute)) {
		w.kept = later(w.kept, time.Now().Add(d))
	}
	w.calm = later(w.calm, time.Now().Add(d))
	return time.Now().Add(d)
}

func (w *world) pass(d time.Duration) {
	for range d / tick {
		time.Sleep(tick)
		synctest.Wait()
		for _, action := range w.agenda[time.Now().Round(0)] {
			action()
		}
		w.cluster.renew()
		synctest.Wait()
		if time.Now().Before(w.back) {
			continue
		}
		phase := int(time.Since(w.oracle.began) % interval / tick)
		for i, r := range w.all {
			if i%int(interval/tick) == phase {
				w.scrape(r)
			}
		}
		if phase == 3 {
			w.judge(w.ruler.evaluate(delivery{late: w.Late, marksStale: w.Late == 0, lost: w.lost}))
		}
	}
}

func (w *world) scrape(r *replica) {
	batch := r.scrape(w.t)
	w.ruler.store.write(r.name, batch, delivery{marksStale: true, lost: w.lost})
	if len(batch) == 0 {
		return
	}
	if time.Since(w.scraped) > maxScrapeGap {
		w.oracle.faults = append(w.oracle.faults, span{w.scraped, time.Now()})
	}
	w.scraped = time.Now()
}

func (w *world) lost(of labels.Labels) bool {
	return slices.ContainsFunc(w.losses, func(l loss) bool { return time.Now().Before(l.until) && strings.Contains(of.String(), l.text) })
}

// judge takes the rules at their word: each result speaks of a window that ends at proven `verified`.
func (w *world) judge(results map[string][]sample) {
	now, o := time.Now(), w.oracle
	var verified time.Time
	for _, s := range w.ruler.query(`cluster:pvc_reclaim_proven:timestamp_seconds{edge="verified"}`) {
		verified = time.Unix(int64(s.value), 0)
	}
	check := func(what string, s sample, length time.Duration) {
		claim := s.labels.Get("persistentvolumeclaim")
		why := o.refute(claim, span{verified.Add(-length), verified})
		if age := now.Sub(verified); age > 15*time.Minute || age < -slack {
			why = "its evidence is not recent"
		}
		if why != "" {
			w.t.Fatalf("wrong %s: %s at %s, for %s up to %s: %s", what, claim, o.clock(now), length, o.clock(verified), why)
		}
	}
	for _, s := range results["pvc:pvc_reclaim_candidate:bytes"] {
		check("candidate", s, retention)
		w.listed[s.labels.Get("persistentvolumeclaim")] = now
	}
	for _, s := range results["pvc:pvc_reclaim_proven_idle:seconds"] {
		check("idle time", s, time.Duration(s.value)*time.Second)
	}
	for _, claim := range claimNames() {
		// A Pod that ended during a fault may be seen to end only after it.
		start := later(w.calm, o.lastUse(claim))
		if len(o.uses[claim]) == 0 {
			start = later(w.kept, w.calm.Add(-retention))
		}
		if w.cluster.unused[claim] && now.Sub(start) > w.due() && now.Sub(w.listed[claim]) > 3*time.Minute {
			w.t.Fatalf("missing candidate: %s at %s, though all has been calm since %s", claim, o.clock(now), o.clock(w.calm))
		}
	}
}

// due allows for a feed's back-off, the lag of `verified`, and each rule being late.
func (w *world) due() time.Duration { return retention + 4*time.Minute + 7*w.Late }
