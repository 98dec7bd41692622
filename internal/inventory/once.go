package inventory

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"pvc-reclaim-exporter/internal/kube"
	"pvc-reclaim-exporter/internal/policy"
	"pvc-reclaim-exporter/internal/snapshot"
)

// For each page an API server's cache walks all that remains, so small pages make a large list slow.
const listingPageSize = 2500

// Listing says what to read, once.
type Listing struct {
	// Namespaces narrows the kinds that have one; empty means all.
	Namespaces []string
	Events     bool
	// Progress hears how many objects of a resource have been read.
	Progress func(resource snapshot.Resource, objects int)
}

// Read makes a snapshot without a watch. A kind that can't be read gets a state that says so; only
// without claims is there nothing to show, and an error.
func (l Listing) Read(ctx context.Context, client *kube.Client, p *policy.Policy) (*snapshot.Snapshot, *snapshot.Details, error) {
	s, details, found := snapshot.New(), newDetailKinds(), &gathered{}
	// Claims come first, so that a claim's resourceVersion is older than all else that is known of it.
	for _, k := range append(found.kinds(), details.namespaces) {
		if k.resource == snapshot.Volumes {
			k = k.and(details.volumes)
		}
		l.list(ctx, client, s, k)
		if err := s.Problems[snapshot.Claims]; err != nil {
			return nil, nil, err
		}
	}
	discoveryCtx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	catalog, discoveryErr := client.Discover(discoveryCtx)
	for _, c := range append(customKinds(p), details.contents) {
		if discoveryErr != nil {
			setProblem(s, c.resource, discoveryErr)
		} else if located, err := c.locate(catalog); err != nil {
			setProblem(s, c.resource, err)
		} else {
			l.list(ctx, client, s, located)
		}
	}
	if l.Events {
		details.events.collection.FieldSelector = "involvedObject.kind=PersistentVolumeClaim"
		l.list(ctx, client, s, details.events)
		// Events about what has no namespace are filed under the default one.
		details.events.collection.FieldSelector, l.Namespaces = "involvedObject.kind=PersistentVolume", []string{metav1.NamespaceDefault}
		l.list(ctx, client, s, details.events)
	}
	found.fill(s, client.Clock)
	return s, details.Details, ctx.Err()
}

// and feeds each object to a second kind too.
func (k kind) and(other kind) kind {
	first := k.add
	k.add = func(s *snapshot.Snapshot, object runtime.Object) error {
		if err := first(s, object); err != nil {
			return err
		}
		return other.add(s, object)
	}
	return k
}

func (l Listing) list(ctx context.Context, client *kube.Client, s *snapshot.Snapshot, k kind) {
	namespaces := l.Namespaces
	if !k.namespaced || len(namespaces) == 0 {
		namespaces = []string{metav1.NamespaceAll}
	}
	// A custom object can be of any size, and is decoded whole.
	if k.collection.Form != kube.Custom {
		k.collection.PageSize = listingPageSize
	}
	objects := 0
	l.Progress(k.resource, objects)
	for _, namespace := range namespaces {
		k.collection.Namespace = namespace
		_, err := client.Each(ctx, k.collection, func(object runtime.Object) error {
			objects++
			l.Progress(k.resource, objects)
			return k.add(s, object)
		})
		if err != nil {
			setProblem(s, k.resource, err)
		}
	}
	if s.Problems[k.resource] == nil {
		s.States[k.resource] = snapshot.Loaded
	}
}
