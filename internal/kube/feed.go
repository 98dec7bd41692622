package kube

import (
	"context"
	"errors"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"
)

// Feed is a shared informer that knows how far its store can be trusted.
type Feed struct {
	client     *Client
	collection Collection
	pace       func() Pace
	informer   cache.SharedIndexInformer

	mu    sync.Mutex
	epoch *epoch
	// losses counts the epochs that were listed and then ended; lastLoss is why the latest did.
	losses   int
	lastLoss error
	// watchErr and probeErr are the outcomes of the latest list or watch, and of the latest probe.
	watchErr, probeErr error
}

// epoch is one list and the unbroken run of events after it.
type epoch struct {
	cancel context.CancelFunc
	ended  <-chan struct{}
	listed time.Time
	// delivered is the latest resourceVersion that the informer was given.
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
	// Current means that nothing fails, and that Verified is recent.
	Current bool
}

// Records is a feed of slim records.
type Records[T any] struct{ *Feed }

// Spec describes what a feed reads and keeps.
type Spec[Full runtime.Object, T any] struct {
	Collection Collection
	// Slim cuts an object down as it arrives. It returns nil for one that is of no interest.
	Slim func(Full) *T
	// Listed and Changed, if set, see every list and event of interest in order, before the store does.
	// Informer handlers run too late for that: the store's version has already moved.
	Listed  func(records []*T)
	Changed func(record *T, deleted bool)
}

// NewFeed returns a feed that starts reading when it is run.
func NewFeed[Full runtime.Object, T any](client *Client, spec Spec[Full, T], pace func() Pace) Records[T] {
	feed := &Feed{client: client, collection: spec.Collection, pace: pace, epoch: &epoch{cancel: func() {}}}
	wrapper := &wrapper[Full, T]{Feed: feed, spec: spec}
	feed.informer = cache.NewSharedIndexInformerWithOptions(
		&cache.ListWatch{ListWithContextFunc: wrapper.list, WatchFuncWithContext: wrapper.watch},
		&object[T]{},
		cache.SharedIndexInformerOptions{ObjectDescription: spec.Collection.Resource},
	)
	return Records[T]{feed}
}

// List returns the records in the store.
func (r Records[T]) List() []*T {
	stored := r.informer.GetStore().List()
	records := make([]*T, 0, len(stored))
	for _, item := range stored {
		if o, ok := item.(*object[T]); ok {
			records = append(records, o.record)
		}
	}
	return records
}

// Resource names what the feed reads.
func (f *Feed) Resource() string { return f.collection.Name() }

// Run reads until ctx ends.
func (f *Feed) Run(ctx context.Context) {
	// Errors are told once, through Status, and not at every retry. This fails only for an informer that has started.
	_ = f.informer.SetWatchErrorHandlerWithContext(func(ctx context.Context, _ *cache.Reflector, err error) {
		klog.FromContext(ctx).V(1).Info("Listing again", "resource", f.Resource(), "cause", err.Error())
	})
	f.informer.RunWithContext(ctx)
}

// Synced reports whether the store has ever been filled.
func (f *Feed) Synced() bool { return f.informer.HasSynced() }

// Status is true of the store from this call on, so read it before the records.
func (f *Feed) Status() Status {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.epoch.passBarriers(f.informer.GetStore().LastStoreSyncResourceVersion())
	status := Status{Listed: f.epoch.listed, Verified: f.epoch.verified, Losses: f.losses, LastLoss: f.lastLoss, Err: f.watchErr}
	if status.Err == nil {
		status.Err = f.probeErr
	}
	status.Current = status.Err == nil && !status.Verified.IsZero() && time.Since(status.Verified) <= f.pace().MaxLag()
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
	f.endEpoch(f.epoch, errors.New("the informer listed again"))
	ctx, cancel := context.WithCancel(ctx)
	f.epoch = &epoch{cancel: cancel, ended: ctx.Done()}
	return ctx, f.epoch
}

func (f *Feed) locked(change func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	change()
}

func (f *Feed) setWatchErr(err error) { f.locked(func() { f.watchErr = err }) }

func (f *Feed) markListed(e *epoch, version string) {
	f.locked(func() { e.listed, e.delivered, f.watchErr, f.probeErr = time.Now(), version, nil, nil })
}

// consistent drops the reflector's resourceVersion, with which a list may be served from an old cache.
func consistent(options metav1.ListOptions) metav1.ListOptions {
	options.ResourceVersion = ""
	return options
}
