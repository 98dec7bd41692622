package kube

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
)

const firstRetryDelay = 100 * time.Millisecond

// follow resumes the watch after every error but those which say that the history is gone. A
// relist for a 503, a 403 or an empty watch would cost every clock.
func (r *reader[Full, T]) follow(ctx context.Context, e *epoch) error {
	for delay := firstRetryDelay; ctx.Err() == nil; {
		started := time.Now()
		err := r.watchOnce(ctx, e)
		switch {
		case apierrors.IsResourceExpired(err) || apierrors.IsGone(err) || apierrors.IsNotFound(err):
			return err
		case err != nil && ctx.Err() == nil:
			r.setWatchErr(err)
		case time.Since(started) > time.Second:
			delay = firstRetryDelay
			continue
		}
		select {
		case <-ctx.Done():
		case <-time.After(wait.Jitter(delay, 0.2)):
		}
		delay = min(2*delay, r.pace().maxRetryDelay())
	}
	return ctx.Err()
}

func (r *reader[Full, T]) watchOnce(ctx context.Context, e *epoch) error {
	timeout := r.pace().watchTimeout()
	// The deadline ends a connection that died without a word.
	requestCtx, cancel := context.WithTimeout(ctx, timeout+ProbeTimeout)
	defer cancel()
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
		if !open {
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
