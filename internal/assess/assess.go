// Package assess judges each claim of a snapshot by the policy. It is pure: all that shows a
// claim shows this one answer.
package assess

import (
	"cmp"
	"slices"
	"time"

	"pvc-reclaim-exporter/internal/policy"
	"pvc-reclaim-exporter/internal/snapshot"
)

const controllerGrace = 2 * time.Minute

// Claim is the assessment of one claim.
type Claim struct {
	*snapshot.Claim
	// Volume is nil unless the claim is bound, and its volume is known.
	Volume *snapshot.Volume
	Owner  Owner
	// Exported has a value for each of the policy's export_labels; nil if all are empty.
	Exported                 []string
	ActivePods, FinishedPods []*snapshot.Pod
	// LastReferenced is the last use, but never before the claim was created or seen to bind.
	LastReferenced time.Time
	// LastUser is set once the claim is unreferenced, if a user was seen.
	LastUser snapshot.User
	// Excluded means that the policy leaves out its namespace.
	Excluded bool
	// Protected means that somebody has asked for it to be kept, in use or not. A Pod's own claim never
	// is, since it goes with that Pod by design.
	Protected bool
	// Retention is zero for a claim that can't become a candidate as it is.
	Retention time.Duration
	// Holds is filled for unreferenced claims, and is complete only if HoldsKnown.
	Holds      []Hold
	HoldsKnown bool
	// ConditionStale means that the condition has long disagreed with the Pods.
	ConditionStale bool
	// Blockers is what its deletion waits for.
	Blockers []Blocker
	// DeletedInUse means that its data goes when a Pod that runs on it next stops.
	DeletedInUse bool
	// Settled means that it is in use, and that all but LastReferenced stays as it is until there is a
	// change in the policy, or in the claim, its Pods, its volume, its namespace or the StatefulSets there.
	Settled bool
}

// Cluster is the assessment of a snapshot.
type Cluster struct {
	Snapshot *snapshot.Snapshot
	Policy   *policy.Policy
	Claims   []Claim
	// Volumes holds those that have no claim or are being deleted, by name.
	Volumes   []Volume
	Leftovers []Leftover
	// MissingInputs lists, sorted, the resources without which holds are unknown.
	MissingInputs []snapshot.Resource

	view *view
}

// Assess judges everything in the snapshot.
func Assess(s *snapshot.Snapshot, p *policy.Policy) *Cluster {
	cluster := Prepare(s, p)
	cluster.Claims = make([]Claim, len(s.Claims))
	for i := range s.Claims {
		cluster.AssessClaim(&s.Claims[i], &cluster.Claims[i])
	}
	return cluster
}

// Prepare judges all but the claims, for a caller that takes them one at a time.
func Prepare(s *snapshot.Snapshot, p *policy.Policy) *Cluster {
	v := newView(s, p)
	return &Cluster{Snapshot: s, Policy: p, Volumes: v.assessVolumes(), Leftovers: v.leftovers(), MissingInputs: v.missingInputs, view: v}
}

// AssessClaim judges one claim of the snapshot, and overwrites a.
func (c *Cluster) AssessClaim(claim *snapshot.WitnessedClaim, a *Claim) {
	v := c.view
	*a = Claim{Claim: claim.Claim, Volume: claim.Volume, Excluded: !v.policy.InScope(claim.Namespace), LastReferenced: v.Taken}
	a.Owner, a.Exported = v.ownerOf(claim.Claim), v.exportedLabels(claim.Claim)
	a.ActivePods, a.FinishedPods = splitUsers(claim)
	marked := v.markers(claim.Claim)
	requested := slices.Concat(marked.holds, selectorHolds(v, a), keepMarkerHolds(v, a))
	a.Protected = a.Controller().Kind != "Pod" && slices.ContainsFunc(requested, Hold.protects)
	if len(a.ActivePods) == 0 {
		a.LastReferenced = latest(claim.Created, claim.Bound, claim.LastUse)
		// A use from before the claim was created is of an earlier one with its name.
		if user := claim.LastUser; user != nil && !claim.LastUse.Before(claim.Created) {
			a.LastUser = snapshot.User{Pod: user.Name, Workload: user.Workload}
		}
		a.Holds, a.HoldsKnown = v.holds(a, requested), v.holdsKnown(a)
		if a.IsBound() && !a.Deleting() && !a.Excluded {
			a.Retention = max(v.policy.RetentionFor(a.Namespace, a.StorageClass), marked.retention)
		}
	}
	a.ConditionStale = v.conditionStale(a)
	a.Settled = len(a.ActivePods) > 0 && !a.Deleting() && !a.Unused.IsTrue() &&
		!slices.ContainsFunc(requested, func(h Hold) bool { return h.Reason == KeepUntil })
	if a.Deleting() {
		a.Blockers = v.claimBlockers(claim)
		// A Pod that is deleted along with its claim is an ordinary uninstall, unless it fails to stop.
		a.DeletedInUse = slices.ContainsFunc(a.ActivePods, func(pod *snapshot.Pod) bool {
			return pod.Node != "" && (!pod.Deleting() || v.overdue(pod.Deleted))
		})
	}
}

// ReclaimPolicy is the bound volume's; empty if that isn't known.
func (a *Claim) ReclaimPolicy() string {
	if a.Volume == nil {
		return ""
	}
	return a.Volume.ReclaimPolicy
}

// exportedLabels prefers the claim's own label to its namespace's.
func (v *view) exportedLabels(claim *snapshot.Claim) []string {
	var values []string
	for i, key := range v.policy.ExportLabels {
		if value := cmp.Or(claim.Labels.Get(key), v.namespaceMarks(claim).Labels.Get(key)); value != "" {
			if values == nil {
				values = make([]string, len(v.policy.ExportLabels))
			}
			values[i] = value
		}
	}
	return values
}

// conditionStale leaves out the claims that the controller doesn't evaluate.
func (v *view) conditionStale(a *Claim) bool {
	if !v.Known(snapshot.Claims, snapshot.Pods) || a.Unused == nil || !a.IsBound() || a.Deleting() || a.Unused.IsTrue() == (len(a.ActivePods) == 0) {
		return false
	}
	podsSince := a.LastReferenced
	for _, pod := range a.ActivePods {
		if pod.Created.Before(podsSince) {
			podsSince = pod.Created
		}
	}
	return v.overdue(latest(podsSince, a.Unused.Transition, v.WitnessedSince))
}

// overdue reports whether a healthy controller would long have acted on what happened at t.
func (v *view) overdue(t time.Time) bool { return v.Taken.Sub(t) > controllerGrace }

func latest(times ...time.Time) time.Time { return slices.MaxFunc(times, time.Time.Compare) }
