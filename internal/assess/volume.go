package assess

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"pvc-reclaim-exporter/internal/snapshot"
)

// Volume is the assessment of a volume that has no claim, or is being deleted.
type Volume struct {
	*snapshot.Volume
	// Due is when its deletion was asked for, or fell due by its reclaim policy; zero if neither is known.
	Due      time.Time
	Blockers []Blocker
}

func (v *view) assessVolumes() []Volume {
	var volumes []Volume
	for _, volume := range v.Volumes {
		a := Volume{Volume: volume}
		switch {
		case volume.Deleting():
			a.Due, a.Blockers = volume.Deleted, explain(volume.Finalizers, func(finalizer string) []Blocker { return v.volumeWaitsFor(volume, finalizer) })
		case volume.IsBound():
			continue
		case released(volume) && volume.ReclaimPolicy == "Delete":
			// The provisioner deletes the backend first, so this one hangs before it is Terminating.
			a.Due, a.Blockers = volume.PhaseSince, explain([]string{""}, func(string) []Blocker { return v.backendBlockers(volume) })
		}
		volumes = append(volumes, a)
	}
	slices.SortFunc(volumes, func(a, b Volume) int { return strings.Compare(a.Name, b.Name) })
	return volumes
}

func released(volume *snapshot.Volume) bool {
	return volume.Phase == "Released" || volume.Phase == "Failed"
}

func (v *view) volumeWaitsFor(volume *snapshot.Volume, finalizer string) []Blocker {
	var bound []Blocker
	if volume.IsBound() {
		bound = []Blocker{{Cause: VolumeBound, By: describeClaim(volume.Claim)}}
	}
	since := latest(volume.Deleted, volume.PhaseSince)
	switch {
	case finalizer == "kubernetes.io/pv-protection":
		return v.orController(bound, ControllerDown, controllerManager, since, snapshot.Volumes)
	case strings.HasPrefix(finalizer, "external-attacher/"):
		return v.orController(v.attachmentBlockers(volume), ControllerDown, "the attacher of "+volume.Backend.Driver, since, snapshot.Attachments)
	case finalizer != "external-provisioner.volume.kubernetes.io/finalizer" && finalizer != "kubernetes.io/pv-controller":
		return []Blocker{{Cause: UnknownFinalizer, By: finalizer}}
	case volume.IsBound() || volume.ReclaimPolicy != "Delete":
		return v.orController(bound, ControllerDown, "the provisioner of "+volume.Backend.Driver, since, snapshot.Volumes)
	}
	return v.backendBlockers(volume)
}

// backendBlockers looks at attachments first, since a provisioner doesn't delete an attached disk.
func (v *view) backendBlockers(volume *snapshot.Volume) []Blocker {
	if blockers := v.attachmentBlockers(volume); len(blockers) > 0 {
		return blockers
	}
	if !v.Known(snapshot.Attachments) {
		return []Blocker{{Cause: InputMissing, By: string(snapshot.Attachments)}}
	}
	return []Blocker{{Cause: BackendNotDeleted, By: volume.Backend.Driver, Detail: volume.Message}}
}

func (v *view) attachmentBlockers(volume *snapshot.Volume) (blockers []Blocker) {
	var mounted *snapshot.Volume
	if !volume.IsBound() {
		mounted = volume
	}
	for _, attachment := range v.attachments[volume.Name] {
		blocker := Blocker{Cause: DetachError, By: describeAttachment(attachment), Detail: attachment.DetachError}
		if attachment.DetachError == "" {
			blocker.Cause = cmp.Or(v.nodeTrouble(attachment.Node, mounted), StillAttached)
		}
		blockers = append(blockers, blocker)
	}
	return blockers
}

// Leftover is a VolumeAttachment that has outlived its claim, volume or node.
type Leftover struct {
	*snapshot.Attachment
	Cause Cause
}

func (v *view) leftovers() []Leftover {
	var leftovers []Leftover
	attached := make(map[*snapshot.Attachment]*snapshot.Volume, len(v.Attachments))
	for _, volume := range v.Volumes {
		for _, attachment := range v.attachments[volume.Name] {
			attached[attachment] = volume
		}
	}
	for _, attachment := range v.Attachments {
		leftover := Leftover{Attachment: attachment}
		switch volume := attached[attachment]; {
		case volume == nil && v.Known(snapshot.Volumes):
			leftover.Cause = VolumeMissing
		case v.nodeTrouble(attachment.Node, nil) == NodeMissing:
			leftover.Cause = NodeMissing
		case volume != nil && (released(volume) || volume.Phase == "Available"):
			leftover.Cause = ClaimMissing
		default:
			continue
		}
		leftovers = append(leftovers, leftover)
	}
	slices.SortFunc(leftovers, func(a, b Leftover) int { return strings.Compare(a.Name, b.Name) })
	return leftovers
}
