package inventory

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"pvc-reclaim-exporter/internal/snapshot"
)

func slimClaim(pvc *corev1.PersistentVolumeClaim) *snapshot.Claim {
	claim := &snapshot.Claim{
		Key:          snapshot.Key{Namespace: pvc.Namespace, Name: pvc.Name},
		Marks:        slimMarks(&pvc.ObjectMeta),
		UID:          string(pvc.UID),
		Created:      pvc.CreationTimestamp.Time,
		Deleted:      timeOf(pvc.DeletionTimestamp),
		Phase:        string(pvc.Status.Phase),
		StorageClass: storageClass(pvc),
		VolumeName:   pvc.Spec.VolumeName,
		AccessModes:  accessModes(pvc.Spec.AccessModes),
		Bytes:        pvc.Status.Capacity.Storage().Value(),
	}
	if claim.Bytes == 0 {
		claim.Bytes = pvc.Spec.Resources.Requests.Storage().Value()
	}
	if controller := metav1.GetControllerOfNoCopy(pvc); controller != nil {
		claim.ControllerUID = string(controller.UID)
	}
	for _, c := range pvc.Status.Conditions {
		if c.Type == corev1.PersistentVolumeClaimUnused {
			claim.Unused = &snapshot.Condition{Status: string(c.Status), Reason: c.Reason, Transition: c.LastTransitionTime.Time}
			break
		}
	}
	return claim
}

// storageClass prefers the beta annotation to the field, as Kubernetes does.
func storageClass(pvc *corev1.PersistentVolumeClaim) string {
	if class, ok := pvc.Annotations[corev1.BetaStorageClassAnnotation]; ok || pvc.Spec.StorageClassName == nil {
		return class
	}
	return *pvc.Spec.StorageClassName
}

func accessModes(modes []corev1.PersistentVolumeAccessMode) string {
	names := make([]string, len(modes))
	for i, mode := range modes {
		names[i] = string(mode)
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), ",")
}

func slimVolume(pv *corev1.PersistentVolume) *snapshot.Volume {
	return &snapshot.Volume{Name: pv.Name, ReclaimPolicy: string(pv.Spec.PersistentVolumeReclaimPolicy)}
}

func slimNamespace(namespace *corev1.Namespace) *snapshot.Namespace {
	return &snapshot.Namespace{Name: namespace.Name, Marks: slimMarks(&namespace.ObjectMeta)}
}

// slimMarks keeps every label, since a reloaded policy may select on any of them.
func slimMarks(meta *metav1.ObjectMeta) snapshot.Marks {
	marks := snapshot.Marks{Labels: meta.Labels}
	for key, value := range meta.Annotations {
		if strings.HasPrefix(key, snapshot.MarkerPrefix) {
			if marks.Annotations == nil {
				marks.Annotations = map[string]string{}
			}
			marks.Annotations[key] = value
		}
	}
	return marks
}

func timeOf(t *metav1.Time) time.Time {
	if t == nil {
		return time.Time{}
	}
	return t.Time
}
