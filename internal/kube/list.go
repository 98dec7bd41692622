package kube

import (
	"context"
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
)

// Long enough that a large list is never cut short.
const streamTimeout = 10 * time.Minute

var errEndedEarly = errors.New("the list ended early")

// list replaces the store. It names no resourceVersion, with which it could be served from an old cache.
func (r *reader[Full, T]) list(ctx context.Context, e *epoch) error {
	began := time.Now()
	listed, version, err := r.streamList(ctx)
	// Servers that can't stream refuse it in several ways.
	if _, refused := errors.AsType[*apierrors.StatusError](err); refused && !apierrors.IsTooManyRequests(err) {
		listed, version, err = r.pagedList(ctx)
	}
	if err != nil {
		if ctx.Err() == nil {
			r.setWatchErr(err)
		}
		return err
	}
	if r.spec.Listed != nil {
		r.spec.Listed(listed.list())
	}
	r.locked(func() {
		*r.store, r.synced, r.watchErr, r.probeErr = *listed, true, nil, nil
		e.began, e.listed, e.delivered = began, time.Now(), version
	})
	return nil
}

func (r *reader[Full, T]) streamList(ctx context.Context) (listed *store[T], version string, err error) {
	ctx, cancel := context.WithTimeout(ctx, streamTimeout+ProbeTimeout)
	defer cancel()
	events, err := r.client.watch(ctx, r.collection, metav1.ListOptions{
		SendInitialEvents: new(true), ResourceVersionMatch: metav1.ResourceVersionMatchNotOlderThan, TimeoutSeconds: new(int64(streamTimeout.Seconds())),
	})
	if err != nil {
		return nil, "", err
	}
	defer events.Stop()
	listed = newStore[T](len(r.store.positions))
	for {
		event, open := receive(ctx, events)
		if !open {
			return nil, "", r.client.failed("watch", r.Resource(), errEndedEarly)
		}
		if c, err := r.add(listed, event); err != nil || c.endsList {
			return listed, c.version, err
		}
	}
}

func (r *reader[Full, T]) pagedList(ctx context.Context) (listed *store[T], version string, err error) {
	listed = newStore[T](len(r.store.positions))
	version, err = r.client.Each(ctx, r.collection, func(item runtime.Object) error {
		_, err := r.add(listed, watch.Event{Type: watch.Added, Object: item})
		return err
	})
	return listed, version, err
}

func (r *reader[Full, T]) add(listed *store[T], event watch.Event) (change[T], error) {
	c, err := r.slim(event)
	if err == nil {
		listed.set(c.key, c.remaining())
	}
	return c, err
}
