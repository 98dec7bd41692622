package kube

import (
	"context"
	"math"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/klog/v2"
	"k8s.io/utils/clock"
)

// Feed lists and watches a collection, and knows how far its store can be trusted. It is no informer,
// since one of those relists without need, and holds everything twice while it does.
type Feed struct {
	client     *Client
	collection Collection
	pace       func() Pace
	// read lists and then watches, and returns why it can't go on.
	read func(context.Context, *epoch) error

	mu     sync.Mutex
	synced bool
	epoch  *epoch
	// losses counts the epochs that were listed and then ended; lastLoss is why the latest did.
	losses   int
	lastLoss error
	// watchErr and probeErr are the outcomes of the latest list or watch, and of the latest probe.
	watchErr, probeErr error
}

// epoch is one list and the unbroken run of events after it.
type epoch struct {
	cancel context.CancelFunc
	// began is when the list was asked for, and listed when it was complete.
	began, listed time.Time
	// delivered is the resourceVersion that the store has reached.
	delivered string
	barriers  []barrier
	verified  time.Time
}

// Status says how far a feed can be trusted.
type Status struct {
	// Listed is when the list that the watch continues was complete; zero while there is none.
	Listed time.Time
	// Verified is a time up to which the store has every change since Listed; zero before the first probe.
	Verified time.Time
	// Err is set while requests fail.
	Err error
	// Losses counts how often events may have been lost, and LastLoss is the latest cause.
	Losses   int
	LastLoss error
	// Current means that nothing fails, and that the list or Verified is recent.
	Current bool
}

// Resource names what the feed reads.
func (f *Feed) Resource() string { return f.collection.Name() }

// Run reads until ctx ends.
func (f *Feed) Run(ctx context.Context) {
	// Lists are dear for the API server, so one that follows another closely waits ever longer.
	delay := wait.Backoff{Duration: 800 * time.Millisecond, Factor: 2, Jitter: 1, Cap: 30 * time.Second, Steps: math.MaxInt}.DelayWithReset(clock.RealClock{}, 2*time.Minute)
	_ = delay.Until(ctx, true, true, func(ctx context.Context) (bool, error) {
		epochCtx, e := f.beginEpoch(ctx)
		err := f.read(epochCtx, e)
		f.locked(func() { f.endEpoch(e, err) })
		// Users are told of errors once, through Status, and not at every retry.
		klog.FromContext(ctx).V(1).Info("Listing again", "resource", f.Resource(), "cause", err.Error())
		return false, nil
	})
}

// Synced reports whether the store has ever been filled.
func (f *Feed) Synced() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.synced
}

// Status is true of the store from this call on, so read it before the records.
func (f *Feed) Status() Status {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.epoch.passBarriers(f.epoch.delivered)
	status := Status{Listed: f.epoch.listed, Verified: f.epoch.verified, Losses: f.losses, LastLoss: f.lastLoss, Err: f.watchErr}
	if status.Err == nil {
		status.Err = f.probeErr
	}
	status.Current = status.Err == nil && min(time.Since(f.epoch.began), time.Since(status.Verified)) <= f.pace().MaxLag()
	return status
}

// Relist gives up the watch, or the list under way, and starts over.
func (f *Feed) Relist(cause error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.endEpoch(f.epoch, cause)
}

func (f *Feed) endEpoch(e *epoch, cause error) {
	e.cancel()
	if e != f.epoch {
		return
	}
	if !e.listed.IsZero() {
		f.losses++
		f.lastLoss = cause
	}
	f.epoch = &epoch{cancel: func() {}}
}

// beginEpoch is called for every list. The context that it returns ends with the epoch.
func (f *Feed) beginEpoch(ctx context.Context) (context.Context, *epoch) {
	f.mu.Lock()
	defer f.mu.Unlock()
	ctx, cancel := context.WithCancel(ctx)
	f.epoch = &epoch{cancel: cancel}
	return ctx, f.epoch
}

func (f *Feed) locked(change func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	change()
}

func (f *Feed) setWatchErr(err error) { f.locked(func() { f.watchErr = err }) }
