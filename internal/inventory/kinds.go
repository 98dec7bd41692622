package inventory

import (
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"pvc-reclaim-exporter/internal/kube"
	"pvc-reclaim-exporter/internal/snapshot"
)

// kind says how one resource gets into a snapshot, whether it is watched, listed or read from a file.
type kind struct {
	resource   snapshot.Resource
	groupKind  schema.GroupKind
	collection kube.Collection
	namespaced bool
	watch      func(*kube.Client, kube.Collection, func() kube.Pace) watched
	add        func(*snapshot.Snapshot, runtime.Object) error
}

// watched is a feed, and the way from its store into a snapshot.
type watched struct {
	*kube.Feed
	fill func(*snapshot.Snapshot)
}

func define[Full, T any, Pointer interface {
	*Full
	runtime.Object
}](resource snapshot.Resource, group, name string, slim func(Pointer) *T, store func(*snapshot.Snapshot, *T)) kind {
	k := kind{resource: resource, groupKind: schema.GroupKind{Group: group, Kind: name}, collection: core(resource), namespaced: true}
	if group != "" {
		k.collection.APIPath = "/apis/" + group + "/v1"
	}
	k.watch = func(client *kube.Client, objects kube.Collection, pace func() kube.Pace) watched {
		records := kube.NewFeed(client, kube.Spec[Pointer, T]{Collection: objects, Slim: slim}, pace)
		return watched{Feed: records.Feed, fill: func(s *snapshot.Snapshot) {
			for _, record := range records.List() {
				store(s, record)
			}
		}}
	}
	k.add = func(s *snapshot.Snapshot, object runtime.Object) error {
		full, ok := object.(Pointer)
		if loose, isLoose := object.(*unstructured.Unstructured); !ok && isLoose {
			full = new(Full)
			if err := runtime.DefaultUnstructuredConverter.FromUnstructured(loose.Object, full); err != nil {
				return fmt.Errorf("%s %q: %w", name, loose.GetName(), err)
			}
		} else if !ok {
			return fmt.Errorf("read %s: got a %T", resource, object)
		}
		if record := slim(full); record != nil {
			store(s, record)
		}
		return nil
	}
	return k
}

func core(resource snapshot.Resource) kube.Collection {
	collection := kube.Core(string(resource))
	collection.Omission = omissionOf(resource)
	return collection
}

func (k kind) clusterWide() kind {
	k.namespaced = false
	return k
}

func addTemplate(s *snapshot.Snapshot, t *snapshot.Template) { s.Templates = append(s.Templates, t) }

// plainKinds are the kinds that every cluster has, but for those in the ledger.
func plainKinds() []kind {
	namespaces := define(snapshot.Namespaces, "", "Namespace", slimNamespace, func(s *snapshot.Snapshot, n *snapshot.Namespace) { s.Namespaces[n.Name] = n })
	namespaces.collection.Form = kube.MetadataOnly
	return []kind{
		namespaces.clusterWide(),
		define(snapshot.Nodes, "", "Node", slimNode, func(s *snapshot.Snapshot, n *snapshot.Node) { s.Nodes[n.Name] = n }).clusterWide(),
		define(snapshot.Attachments, "storage.k8s.io", "VolumeAttachment", slimAttachment,
			func(s *snapshot.Snapshot, a *snapshot.Attachment) { s.Attachments = append(s.Attachments, a) }).clusterWide(),
		define(snapshot.StatefulSets, "apps", "StatefulSet", slimStatefulSet, addTemplate),
		define(snapshot.Deployments, "apps", "Deployment", slimDeployment, addTemplate),
		define(snapshot.DaemonSets, "apps", "DaemonSet", slimDaemonSet, addTemplate),
		define(snapshot.ReplicaSets, "apps", "ReplicaSet", slimReplicaSet, addTemplate),
		define(snapshot.Jobs, "batch", "Job", slimJob, addTemplate),
		define(snapshot.CronJobs, "batch", "CronJob", slimCronJob, addTemplate),
	}
}
