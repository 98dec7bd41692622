package kube

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"strconv"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/rest"
)

// Collection is a set of objects that can be listed and watched.
type Collection struct {
	// APIPath is that of the group and version, like /api/v1.
	APIPath  string
	Resource string
	// Namespace and the selectors narrow the set if they are not empty.
	Namespace, LabelSelector, FieldSelector string
}

// Core returns a resource of the core group, in all namespaces.
func Core(resource string) Collection { return Collection{APIPath: "/api/v1", Resource: resource} }

func (c *Client) request(of Collection) *rest.Request {
	return c.rest.Get().AbsPath(of.APIPath).NamespaceIfScoped(of.Namespace, of.Namespace != "").Resource(of.Resource)
}

func (c *Client) listRequest(of Collection, options metav1.ListOptions) *rest.Request {
	options.LabelSelector, options.FieldSelector = of.LabelSelector, of.FieldSelector
	return c.request(of).SpecificallyVersionedParams(&options, metav1.ParameterCodec, metav1.SchemeGroupVersion)
}

// List reads one page.
func (c *Client) List(ctx context.Context, of Collection, options metav1.ListOptions) (runtime.Object, error) {
	list, err := c.listRequest(of, options).Do(ctx).Get()
	return list, c.failed("list", of.Resource, err)
}

// Get reads one object. Unlike a list, which a cache answers, this reads etcd.
func (c *Client) Get(ctx context.Context, of Collection, name string, into runtime.Object) error {
	return c.failed("get", of.Resource, c.request(of).Name(name).Do(ctx).Into(into))
}

// Open reads a path that is no resource, such as /version.
func (c *Client) Open(ctx context.Context, path, mediaType string) (io.ReadCloser, error) {
	body, err := c.rest.Get().AbsPath(path).SetHeader("Accept", mediaType).Stream(ctx)
	return body, c.failed("get", path, err)
}

func (c *Client) watch(ctx context.Context, of Collection, options metav1.ListOptions) (watch.Interface, error) {
	options.Watch, options.AllowWatchBookmarks = true, true
	// Left to retry, client-go would hide a failing watch for ten rounds.
	events, err := c.listRequest(of, options).MaxRetries(0).Watch(ctx)
	return events, c.failed("watch", of.Resource, err)
}

// Failure is a kind of failed request. Status is the HTTP code, or "none" without an answer.
type Failure struct{ Resource, Status string }

// Failures counts the requests that failed.
func (c *Client) Failures() map[Failure]uint64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.failures)
}

// failed counts an error, and adds the verb and resource, which a user must grant or look into.
func (c *Client) failed(verb, resource string, err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	failure := Failure{Resource: resource, Status: "none"}
	if refusal, ok := errors.AsType[*apierrors.StatusError](err); ok {
		failure.Status = strconv.Itoa(int(refusal.Status().Code))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.failures[failure]++
	return fmt.Errorf("%s %s: %w", verb, resource, err)
}
