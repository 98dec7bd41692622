package inventory

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"pvc-reclaim-exporter/internal/policy"
	"pvc-reclaim-exporter/internal/snapshot"
)

// detailKinds fill a Details.
type detailKinds struct {
	*snapshot.Details
	volumes, namespaces, events kind
	contents                    customKind
}

func newDetailKinds() detailKinds {
	d := &snapshot.Details{
		Volumes: map[string]*snapshot.VolumeDetail{}, Namespaces: map[string]*snapshot.NamespaceDetail{}, Contents: map[string]*snapshot.Content{},
	}
	contents := policy.CustomResource{Group: "snapshot.storage.k8s.io", Kind: "VolumeSnapshotContent", Optional: true}
	return detailKinds{
		Details: d,
		volumes: define(snapshot.Volumes, "", "PersistentVolume", volumeDetail,
			func(_ *snapshot.Snapshot, v *snapshot.VolumeDetail) { d.Volumes[v.Name] = v }).clusterWide(),
		namespaces: define(snapshot.Namespaces, "", "Namespace", namespaceDetail,
			func(_ *snapshot.Snapshot, n *snapshot.NamespaceDetail) { d.Namespaces[n.Name] = n }).clusterWide(),
		events: define(snapshot.Events, "", "Event", slimEvent,
			func(_ *snapshot.Snapshot, e *snapshot.Event) { d.Events = append(d.Events, e) }),
		contents: customKind{CustomResource: contents, kind: define(snapshot.SnapshotContents, contents.Group, contents.Kind, slimContent,
			func(_ *snapshot.Snapshot, c *snapshot.Content) { d.Contents[c.Name] = c })},
	}
}

func volumeDetail(pv *corev1.PersistentVolume) *snapshot.VolumeDetail {
	return &snapshot.VolumeDetail{
		Name: pv.Name, UID: string(pv.UID),
		Guarded: slices.Contains(pv.Finalizers, "external-provisioner.volume.kubernetes.io/finalizer") || slices.Contains(pv.Finalizers, "kubernetes.io/pv-controller"),
	}
}

func namespaceDetail(namespace *corev1.Namespace) *snapshot.NamespaceDetail {
	detail := &snapshot.NamespaceDetail{Name: namespace.Name, UID: string(namespace.UID)}
	for _, condition := range namespace.Status.Conditions {
		if condition.Status == corev1.ConditionTrue {
			detail.Remaining = append(detail.Remaining, cutText(condition.Message))
		}
	}
	return detail
}

func slimEvent(event *corev1.Event) *snapshot.Event {
	about := event.InvolvedObject
	if about.Kind != "PersistentVolume" && about.Kind != "PersistentVolumeClaim" {
		return nil
	}
	times := []time.Time{event.CreationTimestamp.Time, event.LastTimestamp.Time, event.EventTime.Time}
	if event.Series != nil {
		times = append(times, event.Series.LastObservedTime.Time)
	}
	return &snapshot.Event{
		Kind: about.Kind, Object: snapshot.Key{Namespace: about.Namespace, Name: about.Name}, UID: string(about.UID),
		Warning: event.Type == corev1.EventTypeWarning, Reason: event.Reason, Message: cutText(event.Message),
		From: cmp.Or(event.Source.Component, event.ReportingController), Last: slices.MaxFunc(times, time.Time.Compare),
	}
}

// slimContent returns nil for an imported snapshot, and for one that was never cut from a volume.
func slimContent(full *unstructured.Unstructured) *snapshot.Content {
	spec := func(fields ...string) string {
		value, _, _ := unstructured.NestedString(full.Object, append([]string{"spec"}, fields...)...)
		return value
	}
	if spec("source", "volumeHandle") == "" {
		return nil
	}
	return &snapshot.Content{
		Name: full.GetName(), Deletion: slimDeletion(full), Owners: slimOwners(full), DeletionPolicy: spec("deletionPolicy"),
		Snapshot: snapshot.Key{Namespace: spec("volumeSnapshotRef", "namespace"), Name: spec("volumeSnapshotRef", "name")},
		Source:   snapshot.Backend{Driver: spec("driver"), Handle: spec("source", "volumeHandle")},
	}
}
