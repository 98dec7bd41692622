package inventory

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"pvc-reclaim-exporter/internal/kube"
	"pvc-reclaim-exporter/internal/policy"
	"pvc-reclaim-exporter/internal/snapshot"
)

// FromObjects makes a snapshot of objects that were saved. A kind of which there is none is
// NotInDump, since nothing tells whether it was asked for.
func FromObjects(objects []*unstructured.Unstructured, p *policy.Policy) (*snapshot.Snapshot, error) {
	kinds := slices.Concat(witnessedKinds(), plainKinds())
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
	testifyOnce(s, kube.NewClock())
	return s, nil
}

// testifyOnce adds what a single look at the Pods tells of each claim's last use.
func testifyOnce(s *snapshot.Snapshot, clock *kube.Clock) {
	claims := make([]*snapshot.Claim, len(s.Claims))
	for i, claim := range s.Claims {
		claims[i] = claim.Claim
	}
	w, offset := newWitness(clock), clock.Offset()
	w.claimsListed(claims)
	w.podsListed(s.Pods)
	s.Claims, s.WitnessedSince = w.testify(claims, offset)
	s.Taken = offset.Server(time.Now())
}
