// Package inventory keeps slim records of a cluster, and witnesses which Pods use which claims.
package inventory

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"

	"pvc-reclaim-exporter/internal/kube"
	"pvc-reclaim-exporter/internal/snapshot"
)

// Inventory follows a cluster through shared informers.
type Inventory struct {
	Claims     kube.Records[snapshot.Claim]
	Pods       kube.Records[snapshot.Pod]
	Volumes    kube.Records[snapshot.Volume]
	namespaces kube.Records[snapshot.Namespace]
	witness    *witness
}

// New returns an inventory that starts reading when it is run.
func New(client *kube.Client, pace func() kube.Pace) *Inventory {
	w := newWitness(client.Clock)
	return &Inventory{
		witness: w,
		Claims: kube.NewFeed(client, kube.Spec[*corev1.PersistentVolumeClaim, snapshot.Claim]{
			Collection: kube.Core(string(snapshot.Claims)), Slim: slimClaim, Listed: w.claimsListed, Changed: w.claimChanged,
		}, pace),
		Pods: kube.NewFeed(client, kube.Spec[*corev1.Pod, snapshot.Pod]{
			Collection: kube.Core(string(snapshot.Pods)), Slim: slimPod, Listed: w.podsListed, Changed: w.podChanged,
		}, pace),
		Volumes: kube.NewFeed(client, kube.Spec[*corev1.PersistentVolume, snapshot.Volume]{
			Collection: kube.Core(string(snapshot.Volumes)), Slim: slimVolume,
		}, pace),
		namespaces: kube.NewFeed(client, kube.Spec[*corev1.Namespace, snapshot.Namespace]{
			Collection: kube.Core(string(snapshot.Namespaces)), Slim: slimNamespace,
		}, pace),
	}
}

// Feeds lists the informers.
func (i *Inventory) Feeds() []*kube.Feed {
	return []*kube.Feed{i.Claims.Feed, i.Pods.Feed, i.Volumes.Feed, i.namespaces.Feed}
}

// Run reads until ctx ends.
func (i *Inventory) Run(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, feed := range i.Feeds() {
		group.Go(func() error { return feed.Run(ctx) })
	}
	wait.UntilWithContext(ctx, func(context.Context) {
		if i.Claims.Status().Current {
			i.witness.forgetAllBut(i.Claims.List())
		}
	}, time.Minute)
	return group.Wait()
}

// Synced reports whether every informer has been filled once.
func (i *Inventory) Synced() bool {
	return !slices.ContainsFunc(i.Feeds(), func(feed *kube.Feed) bool { return !feed.Synced() })
}

// Snapshot copies pointers to the records. It makes no API call.
func (i *Inventory) Snapshot(offset kube.Offset) *snapshot.Snapshot {
	s := &snapshot.Snapshot{States: map[snapshot.Resource]snapshot.State{}}
	for _, feed := range i.Feeds() {
		s.States[snapshot.Resource(feed.Resource())] = stateOf(feed.Status())
	}
	s.Volumes = byName(i.Volumes.List(), func(v *snapshot.Volume) string { return v.Name })
	s.Namespaces = byName(i.namespaces.List(), func(n *snapshot.Namespace) string { return n.Name })
	if i.Claims.Synced() && i.Pods.Synced() {
		s.Pods = i.Pods.List()
		s.Claims, s.WitnessedSince = i.witness.testify(i.Claims.List(), offset)
	}
	s.Taken = offset.Server(time.Now())
	return s
}

func stateOf(status kube.Status) snapshot.State {
	switch {
	case status.Current:
		return snapshot.Loaded
	case apierrors.IsForbidden(status.Err):
		return snapshot.Forbidden
	case status.Err == nil && status.Verified.IsZero():
		return snapshot.Loading
	}
	return snapshot.Failing
}

func byName[T any](records []*T, name func(*T) string) map[string]*T {
	named := make(map[string]*T, len(records))
	for _, record := range records {
		named[name(record)] = record
	}
	return named
}
