// Package evidence probes the cluster, and tells the continuity tracker what it finds.
package evidence

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"go.uber.org/zap"

	"pvc-reclaim-exporter/continuity"
	"pvc-reclaim-exporter/internal/inventory"
	"pvc-reclaim-exporter/internal/kube"
	"pvc-reclaim-exporter/internal/policy"
	"pvc-reclaim-exporter/internal/snapshot"
)

// Options says what an Observer looks at.
type Options struct {
	Client *kube.Client
	// ControllerMetrics is nil if the controller manager can't be scraped.
	ControllerMetrics *kube.Endpoint
	Inventory         *inventory.Inventory
	Policy            func() *policy.Policy
}

// Observer gathers the evidence of one replica.
type Observer struct {
	tracker *continuity.Tracker
	options Options
	watches *watches
	plane   *controlPlane
	guard   *restoreGuard
	history history

	described atomic.Pointer[snapshot.ControlPlane]
	// staleCache is set while no answer of the API server can be trusted.
	staleCache atomic.Bool
}

// New returns an observer with every source down.
func New(options Options, log *zap.Logger) *Observer {
	o := &Observer{options: options, history: history{outages: map[continuity.Source][]Outage{}}}
	o.tracker = continuity.NewTracker(func(change continuity.Change) {
		logChange(log, change, o.settings().Mode)
		o.history.record(change)
	})
	o.watches = newWatches(options.Inventory, o.tracker)
	o.plane = newControlPlane(options, o.tracker, o.pace, log)
	o.guard = &restoreGuard{client: options.Client, fetched: map[string]string{}}
	o.described.Store(o.plane.describe(o.settings().AssumeGate))
	return o
}

func (o *Observer) settings() policy.Continuity { return o.options.Policy().Continuity }

func (o *Observer) pace() kube.Pace { return kube.Pace{ProbeInterval: o.settings().ProbeInterval} }

func (o *Observer) leaseFeeds() []*kube.Feed {
	return []*kube.Feed{o.plane.controller.feed.Feed, o.plane.apiServers.feed.Feed}
}

func (o *Observer) feeds() []*kube.Feed {
	return slices.Concat(o.options.Inventory.Feeds(), o.leaseFeeds())
}

// Scraped tells of a scrape that was sent whole.
func (o *Observer) Scraped() {
	at := time.Now()
	if !o.staleCache.Load() {
		o.tracker.Confirm(continuity.Scrape, at, o.settings().MaxScrapeGap)
	}
}

// Stretches returns every source as a scrape shows it. A scrape that finds `scrape` up is itself
// the proof that there has been no hole so far.
func (o *Observer) Stretches() []continuity.Stretch {
	now, stretches := time.Now(), o.tracker.Stretches()
	for i := range stretches {
		if s := &stretches[i]; s.Source == continuity.Scrape && s.Up && now.After(s.Verified) {
			s.Verified = now
		}
	}
	return stretches
}

// ControlPlane returns what is known of the servers behind the API.
func (o *Observer) ControlPlane() snapshot.ControlPlane {
	plane := *o.described.Load()
	plane.Skew = o.options.Client.Clock.Offset().Skew()
	for failure, count := range o.options.Client.Failures() {
		plane.APIErrors = append(plane.APIErrors, snapshot.APIError{Resource: failure.Resource, Status: failure.Status, Count: count})
	}
	slices.SortFunc(plane.APIErrors, func(a, b snapshot.APIError) int {
		return cmp.Or(cmp.Compare(a.Resource, b.Resource), cmp.Compare(a.Status, b.Status))
	})
	return plane
}

// Run watches the leases and probes until ctx ends.
func (o *Observer) Run(ctx context.Context) {
	var running sync.WaitGroup
	defer running.Wait()
	for _, feed := range o.leaseFeeds() {
		running.Go(func() { feed.Run(ctx) })
	}
	for lastRound := (time.Time{}); ; {
		// Stores pass their barriers between rounds, and tell nobody.
		select {
		case <-ctx.Done():
			return
		case <-time.After(o.pace().ProbeInterval / 10):
		}
		o.report()
		listed := func(feed *kube.Feed) bool { return feed.Status().Listed.After(lastRound) }
		if time.Since(lastRound) >= o.pace().ProbeInterval || slices.ContainsFunc(o.feeds(), listed) {
			lastRound = time.Now()
			o.round(ctx, lastRound)
		}
	}
}

func (o *Observer) report() {
	assumeGate := o.settings().AssumeGate
	if !o.staleCache.Load() {
		o.watches.report(o.pace())
		o.plane.report(o.guard.passed, assumeGate, o.pace())
	}
	o.described.Store(o.plane.describe(assumeGate))
	// Looking is what makes a source expire, and be logged, while nobody scrapes.
	o.tracker.Stretches()
}

// round finds out how things stood at the given time.
func (o *Observer) round(parent context.Context, at time.Time) {
	ctx, cancel := context.WithTimeout(parent, kube.ProbeTimeout)
	defer cancel()
	// Without this check the other probes prove nothing.
	err := o.guard.check(ctx, at, o.plane.apiServers.feed.List(), o.plane.controller.feed.List())
	if parent.Err() != nil {
		return
	}
	o.staleCache.Store(errors.Is(err, errStaleCache))
	if err == nil {
		err = o.probe(ctx, at)
	} else {
		for _, feed := range o.feeds() {
			feed.Distrust(err)
		}
	}
	switch {
	case errors.Is(err, errStaleCache):
		o.breakAll(err)
	case errors.Is(err, kube.ErrRewound):
		o.breakAll(err)
		for _, feed := range o.feeds() {
			feed.Relist(err)
		}
	case err != nil:
		o.tracker.Interrupt(continuity.API, reasonFor(err), err.Error())
	}
}

// probe returns only an error that concerns every feed. Each keeps its own in its status.
func (o *Observer) probe(ctx context.Context, at time.Time) error {
	feeds := o.feeds()
	errs := make([]error, len(feeds))
	var probes sync.WaitGroup
	for i, feed := range feeds {
		probes.Go(func() { errs[i] = feed.Probe(ctx, at) })
	}
	o.plane.followRestarts(o.settings().AssumeGate)
	o.plane.read(ctx, at, o.pace())
	if claims := o.options.Inventory.Claims; claims.Synced() {
		o.plane.gate.infer(claims.List)
	}
	probes.Wait()
	if i := slices.IndexFunc(errs, func(err error) bool { return errors.Is(err, kube.ErrRewound) }); i >= 0 {
		return errs[i]
	}
	return nil
}

func (o *Observer) breakAll(cause error) {
	o.plane.gate.notBefore = time.Now()
	for _, source := range continuity.Sources() {
		o.tracker.Break(source, continuity.EtcdRestored, cause.Error())
	}
}
