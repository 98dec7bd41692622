package kube

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
)

const (
	firstRetryDelay = 100 * time.Millisecond
	// An API server has no history from before its start, but an older one may. This many are asked.
	serversAsked = 5
)

// follow resumes the watch after every error but those which say that the history is gone. A
// relist for a 503, a 403 or an empty watch would cost every clock.
func (r *reader[Full, T]) follow(ctx context.Context, e *epoch) error {
	renewal, refusals := r.client.connection.nextRenewal(), 0
	for delay := firstRetryDelay; ctx.Err() == nil; {
		started, timeout := time.Now(), r.pace().watchTimeout()
		if renewal.Err() != nil {
			renewal, timeout = r.client.connection.nextRenewal(), shortestWatch
		}
		err := r.watchOnce(ctx, renewal, e, timeout)
		switch {
		case apierrors.IsNotFound(err):
			return err
		case apierrors.IsResourceExpired(err) || apierrors.IsGone(err):
			if refusals++; refusals == serversAsked {
				return err
			}
			r.setWatchErr(err)
			r.client.Reconnect(ctx, started)
			delay = firstRetryDelay << (refusals - 1)
		case renewal.Err() != nil:
			continue
		case err != nil && ctx.Err() == nil:
			r.setWatchErr(err)
		case time.Since(started) > time.Second:
			delay, refusals = firstRetryDelay, 0
			continue
		}
		select {
		case <-ctx.Done():
		case <-renewal.Done():
		case <-time.After(wait.Jitter(delay, 0.2)):
		}
		delay = min(2*delay, r.pace().maxRetryDelay())
	}
	return ctx.Err()
}

func (r *reader[Full, T]) watchOnce(ctx, renewal context.Context, e *epoch, timeout time.Duration) error {
	// The deadline ends a connection that died without a word.
	requestCtx, cancel := context.WithTimeout(ctx, timeout+ProbeTimeout)
	defer cancel()
	defer context.AfterFunc(renewal, cancel)()
	options := metav1.ListOptions{TimeoutSeconds: new(int64(timeout.Seconds()))}
	r.locked(func() { options.ResourceVersion = e.delivered })
	upstream, err := r.client.watch(requestCtx, r.collection, options)
	if err != nil {
		return err
	}
	defer upstream.Stop()
	r.setWatchErr(nil)
	for {
		event, open := receive(requestCtx, upstream)
		// A stream that is cut from this end may close with an error event of client-go's own.
		if !open || requestCtx.Err() != nil {
			return nil
		}
		c, err := r.slim(event)
		if err != nil {
			return err
		}
		if c.record != nil && r.spec.Changed != nil {
			r.spec.Changed(c.record, c.deleted)
		}
		r.locked(func() {
			r.store.set(c.key, c.remaining())
			e.delivered = c.version
		})
	}
}

func receive(ctx context.Context, upstream watch.Interface) (event watch.Event, open bool) {
	select {
	case event, open = <-upstream.ResultChan():
	case <-ctx.Done():
	}
	return event, open
}
