// Package kube reads from the Kubernetes API, and can do nothing else.
package kube

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// LoadConfig finds the cluster: by the flags if one is given, else in-cluster, else as kubectl does.
func LoadConfig(kubeconfig, contextName string) (*rest.Config, error) {
	if kubeconfig == "" && contextName == "" {
		if config, err := rest.InClusterConfig(); !errors.Is(err, rest.ErrNotInCluster) {
			return config, err
		}
	}
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = kubeconfig
	overrides := &clientcmd.ConfigOverrides{CurrentContext: contextName}
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, overrides).ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, errors.New("no cluster is configured: pass --kubeconfig, set KUBECONFIG, or run in a Pod")
	}
	return config, err
}

// Client reads from one cluster.
type Client struct {
	// Clock follows the API server's.
	Clock *Clock
	rest  *rest.RESTClient
}

// NewClient returns a client that speaks protobuf and refuses to write. It makes no request.
func NewClient(config *rest.Config) (*Client, error) {
	scheme := runtime.NewScheme()
	if err := corev1.AddToScheme(scheme); err != nil {
		return nil, err
	}
	c := &Client{Clock: newClock()}
	config = rest.CopyConfig(config)
	config.NegotiatedSerializer = serializer.NewCodecFactory(scheme).WithoutConversion()
	config.ContentType = runtime.ContentTypeProtobuf
	config.AcceptContentTypes = runtime.ContentTypeProtobuf + "," + runtime.ContentTypeJSON
	// Probes and watches pace themselves, and a throttled probe would look like an outage.
	config.QPS = -1
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return readOnly{next: next, clock: c.Clock} })
	var err error
	c.rest, err = rest.UnversionedRESTClientFor(config)
	return c, err
}

// Collection is a set of objects that can be listed and watched.
type Collection struct {
	// APIPath is that of the group and version, like /api/v1.
	APIPath  string
	Resource string
}

// Core returns a resource of the core group, in all namespaces.
func Core(resource string) Collection { return Collection{APIPath: "/api/v1", Resource: resource} }

func (c *Client) request(of Collection, options metav1.ListOptions) *rest.Request {
	return c.rest.Get().AbsPath(of.APIPath).Resource(of.Resource).
		SpecificallyVersionedParams(&options, metav1.ParameterCodec, metav1.SchemeGroupVersion)
}

func (c *Client) list(ctx context.Context, of Collection, options metav1.ListOptions) (runtime.Object, error) {
	list, err := c.request(of, options).Do(ctx).Get()
	return list, c.failed("list", of.Resource, err)
}

func (c *Client) watch(ctx context.Context, of Collection, options metav1.ListOptions) (watch.Interface, error) {
	options.Watch, options.AllowWatchBookmarks = true, true
	// Left to retry, client-go would hide a failing watch for ten rounds.
	events, err := c.request(of, options).MaxRetries(0).Watch(ctx)
	return events, c.failed("watch", of.Resource, err)
}

// failed names the verb and resource, which is what a user must grant or look into.
func (c *Client) failed(verb, resource string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s %s: %w", verb, resource, err)
}
