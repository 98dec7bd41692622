// Package assess judges each claim of a snapshot by the policy. It is pure: all that shows a
// claim shows this one answer.
package assess

import (
	"slices"
	"time"

	"pvc-reclaim-exporter/internal/policy"
	"pvc-reclaim-exporter/internal/snapshot"
)

// staleAfter is far longer than a healthy controller takes to update the condition.
const staleAfter = 2 * time.Minute

// Claim is the assessment of one claim.
type Claim struct {
	*snapshot.Claim
	// ReclaimPolicy is the bound volume's; empty if that isn't known.
	ReclaimPolicy            string
	ActivePods, FinishedPods int
	// LastReferenced is the last use, but never before the claim was created or seen to bind.
	LastReferenced time.Time
	// LastUser is set once the claim is unreferenced, if a user was seen.
	LastUser snapshot.User
	// Excluded means that the policy leaves out its namespace.
	Excluded bool
	// Retention is zero for a claim that can't become a candidate as it is.
	Retention time.Duration
	// Holds is filled for unreferenced claims, and is complete only if HoldsKnown.
	Holds      []Hold
	HoldsKnown bool
	// ConditionStale means that the condition has long disagreed with the Pods.
	ConditionStale bool
}

// Cluster is the assessment of a snapshot.
type Cluster struct {
	Snapshot *snapshot.Snapshot
	Policy   *policy.Policy
	Claims   []Claim
}

// Assess judges everything in the snapshot.
func Assess(s *snapshot.Snapshot, p *policy.Policy) *Cluster {
	return &Cluster{Snapshot: s, Policy: p, Claims: assessClaims(s, p)}
}

func assessClaims(s *snapshot.Snapshot, p *policy.Policy) []Claim {
	users := usersByClaim(s.Pods)
	inputsLoaded := s.Loaded(snapshot.Claims, snapshot.Pods, snapshot.Namespaces)
	assessed := make([]Claim, len(s.Claims))
	for i, claim := range s.Claims {
		a := &assessed[i]
		*a = Claim{Claim: claim.Claim, Excluded: !p.InScope(claim.Namespace)}
		if volume := s.Volumes[claim.VolumeName]; volume != nil && claim.IsBound() {
			a.ReclaimPolicy = volume.ReclaimPolicy
		}
		active, finished := splitUsers(claim.Claim, users[claim.Key])
		a.ActivePods, a.FinishedPods = len(active), len(finished)
		a.LastReferenced = s.Taken
		if len(active) == 0 {
			a.LastReferenced, a.LastUser = latest(claim.Created, claim.Bound, claim.LastUse), claim.LastUser
			a.applyPolicy(s, p, inputsLoaded)
		}
		a.ConditionStale = s.Loaded(snapshot.Claims, snapshot.Pods) && a.conditionStale(s, active)
	}
	return assessed
}

func (a *Claim) applyPolicy(s *snapshot.Snapshot, p *policy.Policy, inputsLoaded bool) {
	// The namespace's own event may still be on its way, and its markers with it.
	namespace := s.Namespaces[a.Namespace]
	a.HoldsKnown = inputsLoaded && namespace != nil
	found := readMarkers(a.Claim, namespace, s.Taken)
	a.Holds = sortedHolds(slices.Concat(found.holds, selectorHolds(a.Claim, namespace, p)))
	if a.IsBound() && a.Deleted.IsZero() && !a.Excluded {
		a.Retention = max(p.RetentionFor(a.Namespace, a.StorageClass), found.retention)
	}
}

// conditionStale leaves out the claims that the controller doesn't evaluate.
func (a *Claim) conditionStale(s *snapshot.Snapshot, active []*snapshot.Pod) bool {
	if a.Unused == nil || !a.IsBound() || !a.Deleted.IsZero() || a.Unused.IsTrue() == (len(active) == 0) {
		return false
	}
	podsSince := a.LastReferenced
	for _, pod := range active {
		if pod.Created.Before(podsSince) {
			podsSince = pod.Created
		}
	}
	return s.Taken.Sub(latest(podsSince, a.Unused.Transition, s.WitnessedSince)) > staleAfter
}

func latest(times ...time.Time) time.Time { return slices.MaxFunc(times, time.Time.Compare) }
