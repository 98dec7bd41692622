package inventory

import (
	"maps"
	"sync"
	"time"

	"pvc-reclaim-exporter/internal/kube"
	"pvc-reclaim-exporter/internal/snapshot"
)

// A Pod's event can come before its claim's. A claim that turns up later than this counts as
// used at that moment anyway.
const rememberUnknownClaimsFor = 10 * time.Minute

// witness sees every Pod and claim event, and remembers what no later look at the cluster would show.
// Its times are local readings.
type witness struct {
	clock *kube.Clock

	mu    sync.Mutex
	since time.Time
	// pods and claims are by UID.
	pods   map[string]*snapshot.Pod
	claims map[string]binding
	uses   map[snapshot.Key]use
}

type use struct {
	at time.Time
	by *snapshot.Pod
}

type binding struct {
	bound bool
	// at is zero if the claim was already like that in the first list.
	at time.Time
}

func newWitness(clock *kube.Clock) *witness {
	return &witness{clock: clock, uses: map[snapshot.Key]use{}}
}

func (w *witness) podsListed(pods []*snapshot.Pod) {
	w.mu.Lock()
	defer w.mu.Unlock()
	now, offset := time.Now(), w.clock.Offset()
	if w.since.IsZero() {
		w.since = now
	}
	before := w.pods
	w.pods = make(map[string]*snapshot.Pod, len(pods))
	// Whatever was active when the watch was lost may have run until now.
	for _, pod := range before {
		if pod.Active() {
			w.used(pod, now)
		}
	}
	for _, pod := range pods {
		w.pods[pod.UID] = pod
		_, known := before[pod.UID]
		switch finished := offset.Local(pod.Finished); {
		case pod.Active():
			w.used(pod, now)
		case known:
			// Its finish has been accounted for.
		case finished.Before(now):
			w.used(pod, finished)
		default:
			w.used(pod, now)
		}
	}
}

func (w *witness) podChanged(pod *snapshot.Pod, deleted bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	// Relabelling or cleaning up a Pod that had already finished is no use.
	if before, known := w.pods[pod.UID]; !known || before.Active() || pod.Active() {
		w.used(pod, time.Now())
	}
	if deleted {
		delete(w.pods, pod.UID)
	} else {
		w.pods[pod.UID] = pod
	}
}

// used counts an ephemeral volume whoever owns its claim: the claim may not have been seen yet.
func (w *witness) used(pod *snapshot.Pod, at time.Time) {
	for _, reference := range pod.Claims {
		key := snapshot.Key{Namespace: pod.Namespace, Name: reference.Claim}
		if !at.Before(w.uses[key].at) {
			w.uses[key] = use{at: at, by: pod}
		}
	}
}

func (w *witness) claimsListed(claims []*snapshot.Claim) {
	w.mu.Lock()
	defer w.mu.Unlock()
	before := w.claims
	w.claims = make(map[string]binding, len(claims))
	for _, claim := range claims {
		if before == nil {
			w.claims[claim.UID] = binding{bound: claim.IsBound()}
		} else {
			w.claims[claim.UID] = nextBinding(before, claim)
		}
	}
}

func (w *witness) claimChanged(claim *snapshot.Claim, deleted bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !deleted {
		w.claims[claim.UID] = nextBinding(w.claims, claim)
		return
	}
	delete(w.claims, claim.UID)
	// The next claim of this name has had no user. The time stays, as it may already be that claim's.
	if last, ok := w.uses[claim.Key]; ok {
		w.uses[claim.Key] = use{at: last.at}
	}
}

func nextBinding(known map[string]binding, claim *snapshot.Claim) binding {
	next, seen := known[claim.UID]
	if !seen || claim.IsBound() && !next.bound {
		next.at = time.Now()
	}
	next.bound = claim.IsBound()
	return next
}

// testify adds what was seen to claims. It must be called after the stores are read, so that it
// knows of every Pod that has left them.
func (w *witness) testify(claims []*snapshot.Claim, offset kube.Offset) (witnessed []snapshot.WitnessedClaim, since time.Time) {
	witnessed = make([]snapshot.WitnessedClaim, 0, len(claims))
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, claim := range claims {
		binding, exists := w.claims[claim.UID]
		if !exists {
			continue
		}
		record := snapshot.WitnessedClaim{Claim: claim, Bound: offset.Server(binding.at)}
		if last := w.uses[claim.Key]; !offset.Server(last.at).Before(claim.Created) {
			record.LastUse = offset.Server(last.at)
			if last.by != nil {
				record.LastUser = snapshot.User{Pod: last.by.Name, Workload: last.by.Workload}
			}
		}
		witnessed = append(witnessed, record)
	}
	return witnessed, offset.Server(w.since)
}

// forgetAllBut drops old uses of claims that don't exist.
func (w *witness) forgetAllBut(claims []*snapshot.Claim) {
	exists := make(map[snapshot.Key]bool, len(claims))
	for _, claim := range claims {
		exists[claim.Key] = true
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	maps.DeleteFunc(w.uses, func(key snapshot.Key, last use) bool {
		return !exists[key] && time.Since(last.at) > rememberUnknownClaimsFor
	})
}
