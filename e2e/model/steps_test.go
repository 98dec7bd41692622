package model_test

import (
	"fmt"
	"time"
)

// step is one thing that happens. Each action takes what it needs of the fields.
type step struct {
	Action string
	Claim  string
	// Place picks a replica; beyond the last, it means all of them.
	Place  int
	Length time.Duration
	Skew   time.Duration
	Series string
	// Noticed means that the controller keeps up with a Pod, and Visited that a Pod comes and goes during a fault.
	Noticed, Visited bool
	// Then is how long it is until the next step. Faults go on meanwhile.
	Then time.Duration
}

func actions() map[string]func(*world, step) {
	return map[string]func(*world, step){
		"Pod runs": func(w *world, s step) { w.runPod(s, time.Now()) },
		// Backdated, so that it is steady while the rules still remember the idle time before it.
		"steady Pod runs": func(w *world, s step) { w.runPod(s, time.Now().Add(-3*time.Hour)) },
		"Pod found done":  func(w *world, s step) { w.visit(s.Claim, "Succeeded") },
		"watch stalls": func(w *world, s step) {
			w.spoil(s, func(l *link, end time.Time) { l.stalled = later(l.stalled, end) }, false)
		},
		"stall and relist": func(w *world, s step) {
			w.spoil(s, func(l *link, end time.Time) { l.stalled = later(l.stalled, end) }, true)
		},
		"API away":         func(w *world, s step) { w.outage(s, false) },
		"away and relist":  func(w *world, s step) { w.outage(s, true) },
		"leader changes":   (*world).changeLeader,
		"replica restarts": (*world).restart,
		"evictions":        (*world).evictInTurn,
		"rollout":          (*world).rollOut,
		"series dropped":   func(w *world, s step) { w.losses = append(w.losses, loss{s.Series, w.disturb(s.Length)}) },
		"Prometheus away":  func(w *world, s step) { w.back = later(w.back, w.disturb(8*s.Length)) },
		"Prometheus wiped": func(w *world, _ step) { w.disturb(0); w.ruler.store = newStore() },
	}
}

func (w *world) places(s step) []int {
	if s.Place < w.Replicas {
		return []int{s.Place}
	}
	return []int{0, 1}[:w.Replicas]
}

func (w *world) podName(claim string) string {
	return fmt.Sprint(claim, "-", len(w.oracle.uses[claim]))
}

// visit is a Pod that comes and goes before the controller looks.
func (w *world) visit(claim, phase string) {
	name := w.podName(claim)
	w.oracle.uses[claim] = append(w.oracle.uses[claim], span{time.Now(), time.Now()})
	w.cluster.putPod(name, claim, phase, time.Now())
	w.cluster.put(pods, name, nil)
}

func (w *world) runPod(s step, created time.Time) {
	name, end := w.podName(s.Claim), time.Now().Add(s.Length)
	w.oracle.uses[s.Claim] = append(w.oracle.uses[s.Claim], span{time.Now(), end})
	w.cluster.putPod(name, s.Claim, "Running", created)
	if s.Noticed && w.cluster.leading {
		w.cluster.setCondition(s.Claim, false, created)
	}
	w.after(s.Length, func() {
		w.cluster.put(pods, name, nil)
		if w.cluster.leading && !w.cluster.unused[s.Claim] {
			w.cluster.setCondition(s.Claim, true, time.Now())
		}
	})
}

func (w *world) spoil(s step, how func(*link, time.Time), loseHistory bool) {
	end := w.withhold(s.Length)
	if loseHistory {
		w.disturb(s.Length)
	}
	for _, place := range w.places(s) {
		r := w.serving[place]
		w.cluster.mu.Lock()
		how(r.link, end)
		w.cluster.mu.Unlock()
		if loseHistory {
			w.after(s.Length-tick, func() {
				w.cluster.mu.Lock()
				defer w.cluster.mu.Unlock()
				w.cluster.version++
				r.compacted = w.cluster.version
			})
		}
	}
}

func (w *world) outage(s step, loseHistory bool) {
	w.spoil(s, func(l *link, end time.Time) { l.down = later(l.down, end) }, loseHistory)
	// A shorter outage can fall between two probes, and a replica on its way out may not share it.
	if alive := w.alive(); len(w.places(s)) == w.Replicas && s.Length >= interval && alive <= w.Replicas {
		first := len(w.all)
		began := time.Now()
		w.after(s.Length, func() {
			if len(w.all) == first {
				w.oracle.faults = append(w.oracle.faults, span{began, began.Add(s.Length)})
			}
		})
	}
}

func (w *world) alive() (n int) {
	for _, r := range w.all {
		if r.alive {
			n++
		}
	}
	return n
}

func (w *world) changeLeader(s step) {
	w.cluster.leading = false
	w.oracle.faults = append(w.oracle.faults, span{time.Now(), time.Now()})
	w.withhold(s.Length + 2*leaseDuration)
	began := time.Now()
	w.after(s.Length, func() {
		if !w.cluster.leading {
			w.oracle.faults = append(w.oracle.faults, span{began, time.Now()})
		}
		w.cluster.elect()
	})
}

// replace starts a new replica after downtime, unless another step has done so.
func (w *world) replace(place int, downtime, skew time.Duration) {
	old := w.serving[place]
	old.stop()
	w.disturb(downtime + tick)
	w.after(downtime, func() {
		if w.serving[place] == old {
			w.serving[place] = w.start(skew)
		}
	})
}

func (w *world) restart(s step) {
	for _, place := range w.places(s) {
		w.replace(place, s.Length/4/tick*tick, s.Skew)
	}
}

// evictInTurn takes the second replica soon after the first one's successor has started.
func (w *world) evictInTurn(s step) {
	w.replace(0, tick, s.Skew)
	w.disturb(s.Length)
	w.after(s.Length/4/tick*tick, func() { w.replace(w.Replicas-1, tick, -s.Skew) })
}

// rollOut overlaps for long enough, so by itself it disturbs nothing.
func (w *world) rollOut(s step) {
	if time.Now().Before(w.calm.Add(time.Minute)) {
		w.disturb(max(0, time.Until(w.calm)) + 3*time.Minute)
	}
	for place, old := range w.serving {
		w.serving[place] = w.start(s.Skew)
		w.after(3*time.Minute, old.stop)
	}
}
