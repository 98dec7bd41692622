package kube

import (
	"context"
	"errors"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/internalversion"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/utils/ptr"
)

// wrapper is the informer's ListerWatcher. The errors of a list pass through, since the reflector
// recovers by them.
type wrapper[Full runtime.Object, T any] struct {
	*Feed
	spec Spec[Full, T]
}

// list serves API servers that can't stream.
func (w *wrapper[Full, T]) list(ctx context.Context, _ metav1.ListOptions) (runtime.Object, error) {
	ctx, e := w.beginEpoch(ctx)
	list := &internalversion.List{}
	var records []*T
	version, err := w.client.Each(ctx, w.collection, func(item runtime.Object) error {
		o, err := w.slim(watch.Event{Type: watch.Added, Object: item})
		if err == nil && o.record != nil {
			list.Items, records = append(list.Items, o), append(records, o.record)
		}
		return err
	})
	if err != nil {
		w.setWatchErr(err)
		return nil, err
	}
	list.ResourceVersion = version
	w.finishList(e, records, version)
	return list, nil
}

// streamList starts a streaming list, and goes on with the events after it.
func (w *wrapper[Full, T]) streamList(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
	ctx, e := w.beginEpoch(ctx)
	// The reflector's own timeout is minutes long, so that a large list is never cut short.
	timeout := time.Duration(ptr.Deref(options.TimeoutSeconds, 0))*time.Second + ProbeTimeout
	listCtx, endList := context.WithTimeout(ctx, timeout)
	upstream, err := w.client.watch(listCtx, w.collection, consistent(options))
	if err != nil {
		endList()
		w.setWatchErr(err)
		return nil, err
	}
	return w.serve(ctx, e, func(ctx context.Context, out chan<- watch.Event) {
		err := w.forwardList(ctx, e, upstream, out)
		upstream.Stop()
		endList()
		if err == nil {
			w.follow(ctx, e, out)
		}
	}), nil
}

func (w *wrapper[Full, T]) forwardList(ctx context.Context, e *epoch, upstream watch.Interface, out chan<- watch.Event) error {
	var records []*T
	for {
		event, open := receive(ctx, upstream)
		if !open {
			return errors.New("the list ended early")
		}
		o, err := w.slim(event)
		switch {
		case err != nil:
			w.setWatchErr(err)
			if event.Type == watch.Error {
				send(ctx, out, event)
			}
			return err
		case o.endsList:
			w.finishList(e, records, o.version)
			send(ctx, out, watch.Event{Type: watch.Bookmark, Object: o})
			return nil
		case o.record != nil:
			records = append(records, o.record)
			send(ctx, out, watch.Event{Type: event.Type, Object: o})
		}
	}
}

func (w *wrapper[Full, T]) finishList(e *epoch, records []*T, version string) {
	if w.spec.Listed != nil {
		w.spec.Listed(records)
	}
	w.markListed(e, version)
}

// slim returns an object without a record for a bookmark, and for what is of no interest.
func (w *wrapper[Full, T]) slim(event watch.Event) (*object[T], error) {
	if event.Type == watch.Error {
		return nil, w.client.failed("watch", w.Resource(), apierrors.FromObject(event.Object))
	}
	full, ok := event.Object.(Full)
	m, err := meta.Accessor(event.Object)
	if !ok || err != nil {
		return nil, fmt.Errorf("read %s: the server sent a %T", w.Resource(), event.Object)
	}
	o := &object[T]{namespace: m.GetNamespace(), name: m.GetName(), version: m.GetResourceVersion()}
	if event.Type == watch.Bookmark {
		o.endsList = m.GetAnnotations()[metav1.InitialEventsAnnotationKey] == "true"
	} else {
		o.record = w.spec.Slim(full)
	}
	return o, nil
}
