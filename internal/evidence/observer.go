// Package evidence probes the cluster, and tells the continuity tracker what it finds.
package evidence

import (
	"context"
	"sync"
	"time"

	"go.uber.org/zap"

	"pvc-reclaim-exporter/continuity"
	"pvc-reclaim-exporter/internal/inventory"
	"pvc-reclaim-exporter/internal/kube"
	"pvc-reclaim-exporter/internal/policy"
)

// Observer gathers the evidence of one replica.
type Observer struct {
	Tracker *continuity.Tracker

	inventory *inventory.Inventory
	policy    func() *policy.Policy
	watches   *watches
}

// New returns an observer with every source down.
func New(inv *inventory.Inventory, current func() *policy.Policy, log *zap.Logger) *Observer {
	tracker := continuity.NewTracker(func(change continuity.Change) { logChange(log, change) })
	return &Observer{Tracker: tracker, inventory: inv, policy: current, watches: newWatches(inv, tracker, log)}
}

// Run probes until ctx ends.
func (o *Observer) Run(ctx context.Context) {
	var lastRound time.Time
	for {
		pace := kube.Pace{ProbeInterval: o.policy().Continuity.ProbeInterval}
		// Stores pass their barriers between rounds, and tell nobody.
		select {
		case <-ctx.Done():
			return
		case <-time.After(pace.ProbeInterval / 10):
		}
		o.watches.report(pace)
		if time.Since(lastRound) >= pace.ProbeInterval || o.listedSince(lastRound) {
			lastRound = time.Now()
			o.probe(ctx, lastRound)
			if ctx.Err() == nil {
				o.watches.report(pace)
			}
		}
	}
}

func (o *Observer) listedSince(t time.Time) bool {
	for _, feed := range o.inventory.Feeds() {
		if feed.Status().Listed.After(t) {
			return true
		}
	}
	return false
}

func (o *Observer) probe(ctx context.Context, at time.Time) {
	ctx, cancel := context.WithTimeout(ctx, kube.ProbeTimeout)
	defer cancel()
	var probes sync.WaitGroup
	for _, feed := range o.inventory.Feeds() {
		// The feed keeps the error in its status.
		probes.Go(func() { _ = feed.Probe(ctx, at) })
	}
	probes.Wait()
}
