package snapshot

import "time"

// The resources that only a review reads.
const (
	Events           Resource = "events"
	SnapshotContents Resource = "volumesnapshotcontents.snapshot.storage.k8s.io"
)

// Details is what a review needs beyond a Snapshot, and the exporter doesn't keep in memory.
type Details struct {
	// The maps are by name.
	Volumes    map[string]*VolumeDetail
	Namespaces map[string]*NamespaceDetail
	Contents   map[string]*Content
	Events     []*Event
}

// ClusterID tells clusters apart; empty if namespaces weren't read.
func (d *Details) ClusterID() string {
	if system := d.Namespaces["kube-system"]; system != nil {
		return system.UID
	}
	return ""
}

// VolumeDetail adds to a Volume.
type VolumeDetail struct {
	Name, UID string
	// Guarded means that a provisioner's finalizer keeps the volume until its backend is deleted.
	Guarded bool
}

// NamespaceDetail adds to a Namespace.
type NamespaceDetail struct {
	Name, UID string
	// Remaining is what the namespace controller says its deletion waits for.
	Remaining []string
}

// Content is a VolumeSnapshotContent.
type Content struct {
	Deletion
	Name           string
	Snapshot       Key
	Source         Backend
	DeletionPolicy string
	Owners         []Owner
}

// Event is an event about a claim or a volume.
type Event struct {
	Kind                  string
	Object                Key
	UID                   string
	Warning               bool
	Reason, Message, From string
	Last                  time.Time
}
