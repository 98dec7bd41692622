package inventory

import (
	"context"
	"fmt"
	"sync"
	"time"

	"pvc-reclaim-exporter/internal/kube"
	"pvc-reclaim-exporter/internal/policy"
	"pvc-reclaim-exporter/internal/snapshot"
)

// discovered keeps a feed for each custom kind while it is installed.
type discovered struct {
	client  *kube.Client
	pace    func() kube.Pace
	running sync.WaitGroup

	mu sync.Mutex
	// err is the outcome of the last poll, and polled is when the last good one began.
	err    error
	polled time.Time
	// kinds is by the fingerprint of the kind in the policy.
	kinds map[string]*discoveredKind
}

// discoveredKind has either a feed or the reason why there is none.
type discoveredKind struct {
	watched
	collection kube.Collection
	stop       context.CancelFunc
	err        error
}

func (d *discovered) poll(ctx context.Context, p *policy.Policy) {
	began := time.Now()
	pollCtx, cancel := context.WithTimeout(ctx, kube.ProbeTimeout)
	defer cancel()
	catalog, err := d.client.Discover(pollCtx)

	d.mu.Lock()
	defer d.mu.Unlock()
	if d.err = err; err != nil {
		return
	}
	former := d.kinds
	d.polled, d.kinds = began, map[string]*discoveredKind{}
	for _, c := range customKinds(p) {
		key := c.Fingerprint()
		switch located, err := c.locate(catalog); {
		case err != nil:
			d.kinds[key] = &discoveredKind{err: err, stop: func() {}}
		case former[key] != nil && former[key].collection == located.collection:
			d.kinds[key] = former[key]
			delete(former, key)
		default:
			d.kinds[key] = d.start(ctx, located)
		}
	}
	for _, gone := range former {
		gone.stop()
	}
}

func (d *discovered) start(ctx context.Context, k kind) *discoveredKind {
	ctx, stop := context.WithCancel(ctx)
	feed := k.watch(d.client, k.collection, d.pace)
	d.running.Go(func() { feed.Run(ctx) })
	return &discoveredKind{watched: feed, collection: k.collection, stop: stop}
}

func (d *discovered) feeds() (feeds []*kube.Feed) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, k := range d.kinds {
		if k.err == nil {
			feeds = append(feeds, k.Feed)
		}
	}
	return feeds
}

// describe adds the state of each kind in p, and returns the feeds whose records count. A kind
// whose paths have just changed is loading.
func (d *discovered) describe(s *snapshot.Snapshot, p *policy.Policy) (feeds []watched) {
	d.mu.Lock()
	defer d.mu.Unlock()
	failure := d.err
	if age := time.Since(d.polled); failure == nil && !d.polled.IsZero() && age > d.pace().MaxLag() {
		failure = fmt.Errorf("discovery is %s old", age.Round(time.Second))
	}
	for _, c := range customKinds(p) {
		k := d.kinds[c.Fingerprint()]
		if k != nil && k.err == nil {
			feeds = append(feeds, k.watched)
		}
		switch {
		case failure != nil:
			setProblem(s, c.resource, failure)
		case k == nil:
			s.States[c.resource] = snapshot.Loading
		case k.err != nil:
			setProblem(s, c.resource, k.err)
		default:
			setState(s, c.resource, k.Status())
		}
	}
	return feeds
}
