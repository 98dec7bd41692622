package inventory

import (
	"slices"
	"time"

	"pvc-reclaim-exporter/internal/snapshot"
)

// These see every Pod and claim event, and note what no later look at the cluster would show.

func (l *ledger) listPods(pods []*snapshot.Pod) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now, offset := time.Now(), l.clock.Offset()
	if l.since.IsZero() {
		l.since = now
	}
	before := l.pods
	l.pods = make(map[string]*snapshot.Pod, len(pods))
	// Whatever was active when the watch was lost may have run until now.
	for _, pod := range before {
		if pod.Active() {
			l.used(pod, now)
		}
	}
	for i := range l.rows {
		l.rows[i].pods = nil
	}
	for _, pod := range pods {
		l.addPod(pod)
		_, known := before[pod.UID]
		switch finished := offset.Local(pod.Finished); {
		case pod.Active():
			l.used(pod, now)
		case known:
			// Its finish has been accounted for.
		case finished.Before(now):
			l.used(pod, finished)
		default:
			l.used(pod, now)
		}
	}
}

func (l *ledger) changePod(pod *snapshot.Pod, deleted bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	before := l.pods[pod.UID]
	// Relabelling or cleaning up a Pod that had already finished is no use.
	if before == nil || before.Active() || pod.Active() {
		l.used(pod, time.Now())
	}
	if before == pod && !deleted {
		return
	}
	if before != nil {
		l.removePod(before)
	}
	if !deleted {
		l.addPod(pod)
	}
}

func (l *ledger) rowOf(pod *snapshot.Pod, reference snapshot.Reference) *row {
	return l.row(snapshot.Key{Namespace: pod.Namespace, Name: reference.Claim})
}

func (l *ledger) addPod(pod *snapshot.Pod) {
	l.pods[pod.UID] = pod
	for _, reference := range pod.Claims {
		r := l.rowOf(pod, reference)
		r.pods = append(r.pods, pod)
	}
}

func (l *ledger) removePod(pod *snapshot.Pod) {
	delete(l.pods, pod.UID)
	for _, reference := range pod.Claims {
		r := l.rowOf(pod, reference)
		if r.shared {
			r.pods, r.shared = slices.Clone(r.pods), false
		}
		r.pods = slices.DeleteFunc(r.pods, func(other *snapshot.Pod) bool { return other == pod })
	}
}

// used counts an ephemeral volume whoever owns its claim: the claim may not have been seen yet.
func (l *ledger) used(pod *snapshot.Pod, at time.Time) {
	for _, reference := range pod.Claims {
		if r := l.rowOf(pod, reference); !at.Before(r.used) {
			r.used, r.user = at, pod
		}
	}
}

func (l *ledger) listClaims(claims []*snapshot.Claim) {
	l.mu.Lock()
	defer l.mu.Unlock()
	missing := slices.Repeat([]bool{true}, len(l.rows))
	for _, claim := range claims {
		r := l.row(claim.Key)
		if r.setClaim(claim); !l.claimsListed {
			r.bound = time.Time{}
		}
		if at := int(l.positions[claim.Key]); at < len(missing) {
			missing[at] = false
		}
	}
	for at := range missing {
		if missing[at] {
			l.rows[at].claim = nil
		}
	}
	l.claimsListed = true
}

func (l *ledger) changeClaim(claim *snapshot.Claim, deleted bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if r := l.row(claim.Key); deleted {
		// The next claim of this name has had no user. The time stays, as it may already be that claim's.
		r.claim, r.user = nil, nil
	} else {
		r.setClaim(claim)
	}
}

func (r *row) setClaim(claim *snapshot.Claim) {
	if r.claim == nil || r.claim.UID != claim.UID || claim.IsBound() && !r.claim.IsBound() {
		r.bound = time.Now()
	}
	r.claim, r.volume = claim, nil
}
