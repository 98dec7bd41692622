package kube

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// object is what an informer stores: a record, and the metadata without which the store has no
// key and its version stops.
type object[T any] struct {
	namespace, name, version string
	// endsList marks the bookmark that ends a streaming list.
	endsList bool
	record   *T
}

// GetObjectMeta builds the metadata on demand, since a stored copy would outweigh most records.
func (o *object[T]) GetObjectMeta() metav1.Object {
	meta := &metav1.ObjectMeta{Namespace: o.namespace, Name: o.name, ResourceVersion: o.version}
	if o.endsList {
		meta.Annotations = map[string]string{metav1.InitialEventsAnnotationKey: "true"}
	}
	return meta
}

func (o *object[T]) GetObjectKind() schema.ObjectKind { return schema.EmptyObjectKind }

// DeepCopyObject shares the record, which is immutable.
func (o *object[T]) DeepCopyObject() runtime.Object {
	clone := *o
	return &clone
}
