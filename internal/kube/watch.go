package kube

import (
	"context"
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/utils/ptr"
)

const firstRetryDelay = 100 * time.Millisecond

// watch gives the reflector one stream for a whole epoch. Left to itself, the reflector answers a
// 503, a 403 or an empty watch with a relist, which costs every clock.
func (w *wrapper[Full, T]) watch(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
	if ptr.Deref(options.SendInitialEvents, false) {
		return w.streamList(ctx, options)
	}
	w.mu.Lock()
	e := w.epoch
	listed := !e.listed.IsZero()
	w.mu.Unlock()
	if !listed {
		return nil, apierrors.NewResourceExpired("the watch can't be resumed")
	}
	return w.serve(ctx, e, func(ctx context.Context, out chan<- watch.Event) { w.follow(ctx, e, out) }), nil
}

// serve runs produce until it returns, the reflector stops listening, or the epoch ends.
// The epoch never outlives its stream.
func (w *wrapper[Full, T]) serve(ctx context.Context, e *epoch, produce func(context.Context, chan<- watch.Event)) watch.Interface {
	ctx, cancel := context.WithCancel(ctx)
	out := make(chan watch.Event)
	stream := watch.NewProxyWatcher(out)
	go func() {
		defer cancel()
		select {
		case <-stream.StopChan():
		case <-e.ended:
		}
	}()
	go func() {
		defer close(out)
		produce(ctx, out)
		w.locked(func() { w.endEpoch(e, errors.New("the watch was stopped")) })
	}()
	return stream
}

// follow resumes the watch after every error but those which say that the history is gone.
func (w *wrapper[Full, T]) follow(ctx context.Context, e *epoch, out chan<- watch.Event) {
	for delay := firstRetryDelay; ctx.Err() == nil; {
		started := time.Now()
		err := w.watchOnce(ctx, e, out)
		switch {
		case apierrors.IsResourceExpired(err) || apierrors.IsGone(err) || apierrors.IsNotFound(err):
			w.locked(func() { w.endEpoch(e, err) })
			return
		case err != nil && ctx.Err() == nil:
			w.setWatchErr(err)
		case time.Since(started) > time.Second:
			delay = firstRetryDelay
			continue
		}
		select {
		case <-ctx.Done():
		case <-time.After(wait.Jitter(delay, 0.2)):
		}
		delay = min(2*delay, w.pace().maxRetryDelay())
	}
}

func (w *wrapper[Full, T]) watchOnce(ctx context.Context, e *epoch, out chan<- watch.Event) error {
	timeout := w.pace().watchTimeout()
	// The deadline ends a connection that died without a word.
	requestCtx, cancel := context.WithTimeout(ctx, timeout+ProbeTimeout)
	defer cancel()
	options := metav1.ListOptions{TimeoutSeconds: new(int64(timeout.Seconds()))}
	w.locked(func() { options.ResourceVersion = e.delivered })
	upstream, err := w.client.watch(requestCtx, w.collection, options)
	if err != nil {
		return err
	}
	defer upstream.Stop()
	w.setWatchErr(nil)
	for {
		event, open := receive(requestCtx, upstream)
		if !open {
			return nil
		}
		o, err := w.slim(event)
		if err != nil {
			return err
		}
		switch {
		case event.Type == watch.Bookmark:
		case o.record == nil:
			// The store drops any earlier record of it, and its version moves.
			event.Type = watch.Deleted
		case w.spec.Changed != nil:
			w.spec.Changed(o.record, event.Type == watch.Deleted)
		}
		w.locked(func() { e.delivered = o.version })
		send(ctx, out, watch.Event{Type: event.Type, Object: o})
	}
}

func receive(ctx context.Context, upstream watch.Interface) (event watch.Event, open bool) {
	// After a dropped send, no later event may be delivered.
	if ctx.Err() != nil {
		return event, false
	}
	select {
	case event, open = <-upstream.ResultChan():
	case <-ctx.Done():
	}
	return event, open
}

func send(ctx context.Context, out chan<- watch.Event, event watch.Event) {
	select {
	case out <- event:
	case <-ctx.Done():
	}
}
