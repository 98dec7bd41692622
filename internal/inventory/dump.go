package inventory

import (
	"fmt"
	"io"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"pvc-reclaim-exporter/internal/kube"
	"pvc-reclaim-exporter/internal/policy"
	"pvc-reclaim-exporter/internal/snapshot"
)

// ReadDump makes a snapshot and its details, and keeps no object whole. A dump doesn't say when it was
// made, so it is taken to be from the newest time in it, which never overstates an age.
func ReadDump(name string, dump io.Reader, p *policy.Policy) (*snapshot.Snapshot, *snapshot.Details, error) {
	details := newDetailKinds()
	s := newSaved(p, details.volumes, details.namespaces, details.events, details.contents.kind)
	var newest time.Time
	seen := revisions{}
	err := DecodeDump(name, dump, func(object *unstructured.Unstructured) error {
		if first, err := seen.first(object); !first {
			return err
		}
		newest = slices.MaxFunc(append(timesIn(object), newest), time.Time.Compare)
		return s.add(object)
	})
	if err != nil {
		return nil, nil, err
	}
	s.found.fill(s.Snapshot, kube.NewClock())
	for _, event := range details.Events {
		newest = slices.MaxFunc([]time.Time{newest, event.Last}, time.Time.Compare)
	}
	s.Taken, s.WitnessedSince = newest, newest
	return s.Snapshot, details.Details, nil
}

// revisions finds the copies in dumps that overlap, which would be counted twice.
type revisions map[string]string

func (seen revisions) first(object *unstructured.Unstructured) (bool, error) {
	name := object.GetKind() + " " + snapshot.Key{Namespace: object.GetNamespace(), Name: object.GetName()}.String()
	key, revision := object.GroupVersionKind().Group+" "+name, string(object.GetUID())+" "+object.GetResourceVersion()
	switch before, again := seen[key]; {
	case object.GetKind() == "" || object.GetAPIVersion() == "" || object.GetName() == "":
		return false, fmt.Errorf("object %d lacks its apiVersion, kind or name", len(seen)+1)
	case object.GetKind() == "PersistentVolumeClaim" && object.GetUID() == "":
		return false, fmt.Errorf("%s has no uid: this is a manifest, not a dump of a cluster", name)
	case !again:
		seen[key] = revision
		return true, nil
	case before != revision:
		return false, fmt.Errorf("%s is there in two versions: make one dump, of one cluster", name)
	}
	return false, nil
}

func timesIn(object *unstructured.Unstructured) []time.Time {
	times := []time.Time{object.GetCreationTimestamp().Time, timeOf(object.GetDeletionTimestamp())}
	// A kind may mean something else by `conditions`, and then only its metadata counts.
	field, _, _ := unstructured.NestedFieldNoCopy(object.Object, "status", "conditions")
	conditions, _ := field.([]any)
	for _, item := range conditions {
		condition, _ := item.(map[string]any)
		for _, key := range []string{"lastTransitionTime", "lastHeartbeatTime"} {
			text, _ := condition[key].(string)
			if at, err := time.Parse(time.RFC3339, text); err == nil {
				times = append(times, at)
			}
		}
	}
	return times
}
