package snapshot

import "time"

// Key names a namespaced object.
type Key struct{ Namespace, Name string }

// String returns the key as kubectl writes it.
func (k Key) String() string {
	if k.Namespace == "" {
		return k.Name
	}
	return k.Namespace + "/" + k.Name
}

// MarkerPrefix begins the labels and annotations by which users speak to us.
const MarkerPrefix = "pvc-reclaim/"

// Marks holds an object's labels, and those of its annotations that begin with MarkerPrefix.
type Marks struct{ Labels, Annotations map[string]string }

// Claim is a PersistentVolumeClaim.
type Claim struct {
	Key
	Marks
	UID           string
	ControllerUID string
	Created       time.Time
	// Deleted is zero unless the claim is being deleted.
	Deleted      time.Time
	Phase        string
	StorageClass string
	VolumeName   string
	// AccessModes is sorted and joined by commas.
	AccessModes string
	// Bytes is the provisioned size, or else the request.
	Bytes int64
	// Unused is nil if the claim has no such condition.
	Unused *Condition
}

// IsBound reports whether the claim has a volume.
func (c *Claim) IsBound() bool { return c.Phase == "Bound" }

// Condition is a claim's Unused condition.
type Condition struct {
	Status, Reason string
	// Transition is zero if whoever wrote the condition left it out.
	Transition time.Time
}

// IsTrue reports whether the condition exists and says that the claim is unused.
func (c *Condition) IsTrue() bool { return c != nil && c.Status == "True" }

// Pod is a Pod that names at least one claim.
type Pod struct {
	Key
	UID      string
	Workload Workload
	Created  time.Time
	// Finished is zero while the Pod is active, and then the latest time at which it is known to have been.
	Finished time.Time
	Claims   []Reference
}

// Active reports whether the Pod counts as using its claims.
func (p *Pod) Active() bool { return p.Finished.IsZero() }

// Reference is a Pod's volume that names a claim in the Pod's namespace.
type Reference struct {
	Claim string
	// Ephemeral marks a generic ephemeral volume, which can only use a claim that its Pod owns.
	Ephemeral bool
}

// Workload is what runs a Pod; empty for a bare Pod.
type Workload struct{ Kind, Name string }

// User is a Pod that used a claim.
type User struct {
	Pod      string
	Workload Workload
}

// Volume is a PersistentVolume.
type Volume struct {
	Name          string
	ReclaimPolicy string
}

// Namespace is a Namespace.
type Namespace struct {
	Name string
	Marks
}
