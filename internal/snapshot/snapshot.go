// Package snapshot holds plain records of a cluster. Nothing changes a record once it is shared.
// Times are by the API server's clock.
package snapshot

import "time"

// Resource is the plural name of a kind, as RBAC spells it.
type Resource string

// The resources in a snapshot.
const (
	Claims     Resource = "persistentvolumeclaims"
	Pods       Resource = "pods"
	Volumes    Resource = "persistentvolumes"
	Namespaces Resource = "namespaces"
)

// State says how far the records of a resource can be trusted.
type State int

// Only Loaded records are evidence. In every other state they are missing or out of date.
const (
	Loading State = iota
	Loaded
	Forbidden
	Failing
)

// Snapshot is the cluster at one moment.
type Snapshot struct {
	Taken time.Time
	// WitnessedSince is when Pods were first listed.
	WitnessedSince time.Time
	States         map[Resource]State

	// Claims is empty until both claims and Pods have been listed: a claim without its Pods looks unused.
	Claims []WitnessedClaim
	// Pods holds only those that name a claim.
	Pods       []*Pod
	Volumes    map[string]*Volume
	Namespaces map[string]*Namespace
}

// Loaded reports whether all of the given resources can be trusted.
func (s *Snapshot) Loaded(resources ...Resource) bool {
	for _, resource := range resources {
		if s.States[resource] != Loaded {
			return false
		}
	}
	return true
}

// WitnessedClaim is a claim with what was seen to happen to it.
type WitnessedClaim struct {
	*Claim
	// Bound is when it was seen to appear or bind; zero if that happened before we watched.
	Bound time.Time
	// LastUse is when a Pod was last seen to use it; zero if none was.
	LastUse time.Time
	// LastUser is that Pod.
	LastUser User
}
