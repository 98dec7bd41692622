package kube

import (
	"context"
	"fmt"
	"unique"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
)

// Spec describes what a feed reads and keeps.
type Spec[Full runtime.Object, T any] struct {
	Collection Collection
	// Slim cuts an object down as it arrives. It returns nil for one that is of no interest.
	Slim func(Full) *T
	// Listed and Changed, if set, see every list and event of interest in order, before the store does.
	Listed  func(records []*T)
	Changed func(record *T, deleted bool)
}

// Records is a feed of slim records.
type Records[T any] struct {
	*Feed
	// Only the feed's own goroutine changes the store, under the feed's lock.
	store *store[T]
}

// reader fills a feed's store.
type reader[Full runtime.Object, T any] struct {
	Records[T]
	spec Spec[Full, T]
}

// NewFeed returns a feed that starts reading when it is run.
func NewFeed[Full runtime.Object, T any](client *Client, spec Spec[Full, T], pace func() Pace) Records[T] {
	feed := &Feed{client: client, collection: spec.Collection, pace: pace, epoch: &epoch{cancel: func() {}}}
	r := &reader[Full, T]{Records: Records[T]{Feed: feed, store: newStore[T](0)}, spec: spec}
	feed.read = func(ctx context.Context, e *epoch) error {
		if err := r.list(ctx, e); err != nil {
			return err
		}
		return r.follow(ctx, e)
	}
	return r.Records
}

// List returns the records in the store.
func (r Records[T]) List() []*T {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.store.list()
}

// change is an event, cut down. It has no record for a bookmark, or for what is of no interest.
type change[T any] struct {
	key
	version string
	record  *T
	deleted bool
	// endsList marks the bookmark that ends a streaming list.
	endsList bool
}

// remaining is what the store should hold after the change.
func (c change[T]) remaining() *T {
	if c.deleted {
		return nil
	}
	return c.record
}

func (r *reader[Full, T]) slim(event watch.Event) (c change[T], err error) {
	if event.Type == watch.Error {
		return c, r.client.failed("watch", r.Resource(), apierrors.FromObject(event.Object))
	}
	full, ok := event.Object.(Full)
	m, err := meta.Accessor(event.Object)
	if !ok || err != nil {
		return c, fmt.Errorf("read %s: the server sent a %T", r.Resource(), event.Object)
	}
	c.version, c.deleted = m.GetResourceVersion(), event.Type == watch.Deleted
	if event.Type == watch.Bookmark {
		c.endsList = m.GetAnnotations()[metav1.InitialEventsAnnotationKey] == "true"
		return c, nil
	}
	m.SetNamespace(Intern(m.GetNamespace()))
	c.key = key{m.GetNamespace(), m.GetName()}
	c.record = r.store.shared(c.key, r.spec.Slim(full))
	return c, nil
}

// Intern lets records share one copy of a text that many objects repeat.
func Intern[Text ~string](text Text) string { return unique.Make(string(text)).Value() }
