package snapshot

import "time"

// Volume is a PersistentVolume.
type Volume struct {
	Deletion
	Name          string
	Phase         string
	StorageClass  string
	ReclaimPolicy string
	Bytes         int64
	Backend       Backend
	// DiskHash is equal for volumes that may be one disk, and quicker to compare than their handles.
	DiskHash uint64
	// Claim is the claim that it is or was bound to.
	Claim    Key
	ClaimUID string
	// PhaseSince is when it entered its phase; zero if Kubernetes didn't record that.
	PhaseSince time.Time
	// Message is Kubernetes' word on a Failed volume.
	Message string
}

// IsBound reports whether the volume has a claim.
func (v *Volume) IsBound() bool { return v.Phase == "Bound" }

// Backend identifies the storage behind a volume. Handle is empty if nothing identifies it.
type Backend struct{ Driver, Handle string }

// Attachment is a VolumeAttachment of a PersistentVolume.
type Attachment struct {
	Name, Volume, Node string
	DetachError        string
}

// Node is a Node.
type Node struct {
	Name         string
	Ready        bool
	VolumesInUse []string
}

// VolumeSnapshot is a snapshot of a claim in its namespace.
type VolumeSnapshot struct {
	Key
	Deletion
	Claim   string
	Created time.Time
	// Taken is when the storage cut it; zero until then.
	Taken  time.Time
	Ready  bool
	Error  string
	Owners []Owner
	// Content names its VolumeSnapshotContent; empty until it is bound.
	Content string
}
