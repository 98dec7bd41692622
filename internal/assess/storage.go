package assess

import "pvc-reclaim-exporter/internal/snapshot"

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
		if !taken.Ready {
			holds = append(holds, Hold{Reason: DataSource, By: "VolumeSnapshot/" + taken.Name, Detail: "the snapshot is not ready"})
		}
	}
	return holds
}

func describeClaim(key snapshot.Key) string { return "PersistentVolumeClaim/" + key.String() }

// sharedBackendHolds names one other volume: thousands may share a file system.
func sharedBackendHolds(v *view, a *Claim) []Hold {
	if a.Volume == nil {
		return nil
	}
	for _, other := range v.backends[a.Volume.Backend] {
		if other != a.Volume {
			return []Hold{{Reason: SharedBackend, By: "PersistentVolume/" + other.Name, Detail: "it has the same driver and handle, so deleting this one may destroy its data"}}
		}
	}
	return nil
}
