package inventory

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"pvc-reclaim-exporter/internal/kube"
	"pvc-reclaim-exporter/internal/policy"
	"pvc-reclaim-exporter/internal/snapshot"
)

// FromObjects makes a snapshot of objects that were saved. A kind of which there is none is
// NotInDump, since nothing tells whether it was asked for.
func FromObjects(objects []*unstructured.Unstructured, p *policy.Policy) (*snapshot.Snapshot, error) {
	var found gathered
	kinds := found.kinds()
	for _, c := range customKinds(p) {
		kinds = append(kinds, c.kind)
	}
	s := snapshot.New()
	for _, k := range kinds {
		s.States[k.resource] = snapshot.NotInDump
		for _, object := range objects {
			if object.GroupVersionKind().GroupKind() != k.groupKind {
				continue
			}
			s.States[k.resource] = snapshot.Loaded
			if err := k.add(s, object); err != nil {
				return nil, err
			}
		}
	}
	found.fill(s, kube.NewClock())
	return s, nil
}
