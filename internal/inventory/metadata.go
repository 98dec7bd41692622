package inventory

import (
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"pvc-reclaim-exporter/internal/kube"
	"pvc-reclaim-exporter/internal/snapshot"
)

// maxText bounds the free text in a record. Annotations can hold whole manifests.
const maxText = 512

func cutText(text string) string {
	if len(text) <= maxText {
		return text
	}
	return strings.ToValidUTF8(strings.Clone(text[:maxText]), "")
}

// slimMarks keeps every key, since a reloaded policy may ask for any of them.
func slimMarks(meta *metav1.ObjectMeta) snapshot.Marks {
	delete(meta.Annotations, corev1.LastAppliedConfigAnnotation)
	for key, value := range meta.Annotations {
		meta.Annotations[key] = cutText(value)
	}
	return snapshot.Marks{Labels: snapshot.NewPairs(meta.Labels), Annotations: snapshot.NewPairs(meta.Annotations)}
}

func slimDeletion(object metav1.Object) snapshot.Deletion {
	if object.GetDeletionTimestamp() == nil {
		return snapshot.Deletion{}
	}
	return snapshot.Deletion{Deleted: object.GetDeletionTimestamp().Time, Finalizers: object.GetFinalizers()}
}

func slimOwners(object metav1.Object) []snapshot.Owner {
	var owners []snapshot.Owner
	for _, ref := range object.GetOwnerReferences() {
		owners = append(owners, snapshot.Owner{
			Workload: snapshot.Workload{Kind: kube.Intern(ref.Kind), Name: ref.Name}, UID: string(ref.UID), Controller: ptr.Deref(ref.Controller, false),
		})
	}
	return owners
}

func slimNamespace(namespace *metav1.PartialObjectMetadata) *snapshot.Namespace {
	return &snapshot.Namespace{Name: namespace.Name, Marks: slimMarks(&namespace.ObjectMeta), Deletion: slimDeletion(namespace)}
}

func timeOf(t *metav1.Time) time.Time { return ptr.Deref(t, metav1.Time{}).Time }
