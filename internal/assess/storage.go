package assess

import (
	"path"
	"slices"
	"strings"

	"pvc-reclaim-exporter/internal/snapshot"
)

func attachmentHolds(v *view, a *Claim) (holds []Hold) {
	if a.Volume == nil {
		return nil
	}
	for _, attachment := range v.attachments[a.Volume.Name] {
		holds = append(holds, Hold{Reason: Attached, By: describeAttachment(attachment), Detail: "the volume is still attached"})
	}
	return holds
}

func describeAttachment(attachment *snapshot.Attachment) string {
	return "VolumeAttachment/" + attachment.Name + " on Node/" + attachment.Node
}

// dataSourceHolds goes by the clones and snapshots themselves: their finalizers outlive them.
func dataSourceHolds(v *view, a *Claim) (holds []Hold) {
	for _, clone := range v.clones[a.Key] {
		holds = append(holds, Hold{Reason: DataSource, By: describeClaim(clone.Key), Detail: "a clone is being made"})
	}
	for _, taken := range v.snapshots[a.Key] {
		// One that was cut before the claim existed is of an earlier claim with this name.
		if !taken.Ready && (taken.Taken.IsZero() || !taken.Taken.Before(a.Created)) {
			holds = append(holds, Hold{Reason: DataSource, By: "VolumeSnapshot/" + taken.Name, Detail: "the snapshot is not ready"})
		}
	}
	return holds
}

func describeClaim(key snapshot.Key) string { return "PersistentVolumeClaim/" + key.String() }

// disk is equal for two backends that may be one. An in-tree GCE volume has only the disk's name,
// where a CSI handle also has its project and zone.
func disk(backend snapshot.Backend) snapshot.Backend {
	if backend.Driver == "pd.csi.storage.gke.io" {
		backend.Handle = path.Base(backend.Handle)
	}
	return backend
}

// sharedBackends lists, by name, the volumes of each disk that may have several.
func sharedBackends(volumes []*snapshot.Volume) map[snapshot.Backend][]*snapshot.Volume {
	repeated, backends := repeatedDisks(volumes), map[snapshot.Backend][]*snapshot.Volume{}
	for _, volume := range volumes {
		if len(repeated) > 0 && repeated[volume.DiskHash] && volume.Backend.Handle != "" {
			index(backends, disk(volume.Backend), volume)
		}
	}
	for _, sharing := range backends {
		slices.SortFunc(sharing, func(a, b *snapshot.Volume) int { return strings.Compare(a.Name, b.Name) })
	}
	return backends
}

// repeatedDisks sorts, since a map of every volume would miss the processor's cache at each step.
func repeatedDisks(volumes []*snapshot.Volume) map[uint64]bool {
	hashes, repeated := make([]uint64, len(volumes)), map[uint64]bool{}
	for i, volume := range volumes {
		hashes[i] = volume.DiskHash
	}
	slices.Sort(hashes)
	for i := 1; i < len(hashes); i++ {
		if hashes[i] == hashes[i-1] {
			repeated[hashes[i]] = true
		}
	}
	return repeated
}

// sharedBackendHolds names one other volume: thousands may share a file system.
func sharedBackendHolds(v *view, a *Claim) []Hold {
	if a.Volume == nil {
		return nil
	}
	for _, other := range v.backends[disk(a.Volume.Backend)] {
		if other.Name != a.Volume.Name {
			return []Hold{{Reason: SharedBackend, By: "PersistentVolume/" + other.Name, Detail: "it has the same driver and handle, so deleting this one may destroy its data"}}
		}
	}
	return nil
}
