// Package inventory makes snapshots of a cluster: from watches, which also witness the
// Pods that use each claim, or from objects that were read once.
package inventory

import (
	"context"
	"slices"
	"sync"
	"time"

	"go.uber.org/zap"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"

	"pvc-reclaim-exporter/internal/kube"
	"pvc-reclaim-exporter/internal/policy"
	"pvc-reclaim-exporter/internal/snapshot"
)

// Inventory follows a cluster through watches.
type Inventory struct {
	Claims  kube.Records[snapshot.Claim]
	Pods    *kube.Feed
	Volumes kube.Records[snapshot.Volume]

	policy     func() *policy.Policy
	log        *zap.Logger
	ledger     *ledger
	plain      []watched
	discovered *discovered
}

// New returns an inventory that starts reading when it is run.
func New(client *kube.Client, current func() *policy.Policy, log *zap.Logger) *Inventory {
	pace := func() kube.Pace { return kube.Pace{ProbeInterval: current().Continuity.ProbeInterval} }
	l := newLedger(client.Clock)
	i := &Inventory{
		policy: current, log: log, ledger: l, discovered: &discovered{client: client, pace: pace},
		Claims: kube.NewFeed(client, kube.Spec[*corev1.PersistentVolumeClaim, snapshot.Claim]{
			Collection: core(snapshot.Claims), Slim: slimClaim, Listed: l.listClaims, Changed: l.changeClaim,
		}, pace),
		Pods: kube.NewFeed(client, kube.Spec[*corev1.Pod, snapshot.Pod]{
			Collection: core(snapshot.Pods), Slim: slimPod, Listed: l.listPods, Changed: l.changePod,
		}, pace).Feed,
		Volumes: kube.NewFeed(client, kube.Spec[*corev1.PersistentVolume, snapshot.Volume]{
			Collection: core(snapshot.Volumes), Slim: slimVolume, Listed: l.listVolumes, Changed: l.changeVolume,
		}, pace),
	}
	for _, k := range plainKinds() {
		i.plain = append(i.plain, k.watch(client, k.collection, pace))
	}
	return i
}

func (i *Inventory) builtInFeeds() []*kube.Feed {
	feeds := []*kube.Feed{i.Claims.Feed, i.Pods, i.Volumes.Feed}
	for _, feed := range i.plain {
		feeds = append(feeds, feed.Feed)
	}
	return feeds
}

// Feeds lists the feeds that run now.
func (i *Inventory) Feeds() []*kube.Feed { return append(i.builtInFeeds(), i.discovered.feeds()...) }

// Run reads until ctx ends.
func (i *Inventory) Run(ctx context.Context) {
	var running sync.WaitGroup
	defer running.Wait()
	defer i.discovered.running.Wait()
	for _, feed := range i.builtInFeeds() {
		running.Go(func() { feed.Run(ctx) })
	}
	running.Go(func() { wait.UntilWithContext(ctx, i.forgetMissingClaims, time.Minute) })
	states := stateLog{log: i.log, told: map[snapshot.Resource]snapshot.State{}}
	for ctx.Err() == nil {
		s := snapshot.New()
		i.describe(s, i.policy())
		states.update(s)
		i.discovered.poll(ctx, i.policy())
		select {
		case <-ctx.Done():
		case <-time.After(i.policy().Continuity.ProbeInterval):
		}
	}
}

func (i *Inventory) forgetMissingClaims(context.Context) {
	if i.Claims.Status().Current {
		i.ledger.forgetMissingClaims()
	}
}

// Synced reports whether the feeds of the built-in kinds have all been filled once. Nodes
// only add detail, so they are left out.
func (i *Inventory) Synced() bool {
	return !slices.ContainsFunc(i.builtInFeeds(), func(feed *kube.Feed) bool {
		return !feed.Synced() && feed.Resource() != string(snapshot.Nodes)
	})
}

// describe adds the states, which must be read before the records, and returns the feeds to fill from.
func (i *Inventory) describe(s *snapshot.Snapshot, p *policy.Policy) []watched {
	for _, feed := range i.builtInFeeds() {
		setState(s, snapshot.Resource(feed.Resource()), feed.Status())
	}
	return slices.Concat(i.plain, i.discovered.describe(s, p))
}

// Snapshot copies pointers to the records that p needs. It makes no API call.
func (i *Inventory) Snapshot(offset kube.Offset, p *policy.Policy) *snapshot.Snapshot {
	s := snapshot.New()
	for _, feed := range i.describe(s, p) {
		feed.fill(s)
	}
	s.Volumes = i.Volumes.List()
	i.ledger.fill(s, offset)
	s.Taken = offset.Server(time.Now())
	return s
}
