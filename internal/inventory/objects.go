package inventory

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"pvc-reclaim-exporter/internal/kube"
	"pvc-reclaim-exporter/internal/policy"
	"pvc-reclaim-exporter/internal/snapshot"
)

// FromObjects makes a snapshot of objects that were saved.
func FromObjects(objects []*unstructured.Unstructured, p *policy.Policy) (*snapshot.Snapshot, error) {
	s := newSaved(p)
	for _, object := range objects {
		if err := s.add(object); err != nil {
			return nil, err
		}
	}
	s.found.fill(s.Snapshot, kube.NewClock())
	return s.Snapshot, nil
}

// saved is a snapshot that is filled one object at a time. A kind of which there is none is
// NotInDump, since nothing tells whether it was asked for.
type saved struct {
	*snapshot.Snapshot
	found *gathered
	kinds map[schema.GroupKind][]kind
}

func newSaved(p *policy.Policy, further ...kind) saved {
	found := &gathered{}
	kinds := append(found.kinds(), further...)
	for _, c := range customKinds(p) {
		kinds = append(kinds, c.kind)
	}
	s := saved{Snapshot: snapshot.New(), found: found, kinds: map[schema.GroupKind][]kind{}}
	for _, k := range kinds {
		s.States[k.resource], s.kinds[k.groupKind] = snapshot.NotInDump, append(s.kinds[k.groupKind], k)
	}
	return s
}

func (s saved) add(object *unstructured.Unstructured) error {
	for _, k := range s.kinds[object.GroupVersionKind().GroupKind()] {
		s.States[k.resource] = snapshot.Loaded
		if err := k.add(s.Snapshot, object); err != nil {
			return err
		}
	}
	return nil
}
