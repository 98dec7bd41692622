package fill

import (
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Class is the storage class of every claim.
const Class = "standard"

const driver = "csi.example.com"

func claimName(i int) string { return "data-" + statefulPodName(i) }

func volumeName(i int) string { return "pvc-" + string(uid("claim", i)) }

func volumeHandle(i int) string { return "vol-" + digest("volume", i)[:17] }

func capacityOf(i int) corev1.ResourceList {
	return corev1.ResourceList{corev1.ResourceStorage: *resource.NewQuantity(int64(1+i/replicas%100)<<30, resource.BinarySI)}
}

func readWriteOnce() []corev1.PersistentVolumeAccessMode {
	return []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}
}

func (c Cluster) claim(i int) object {
	meta := c.meta("claim", i, namespaceOf(i), claimName(i), 600)
	meta.Labels, meta.Finalizers = labelsOf(i), []string{"kubernetes.io/pvc-protection"}
	meta.Annotations = map[string]string{
		"pv.kubernetes.io/bind-completed": "yes", "pv.kubernetes.io/bound-by-controller": "yes",
		"volume.beta.kubernetes.io/storage-provisioner": driver, "volume.kubernetes.io/storage-provisioner": driver,
		"volume.kubernetes.io/selected-node": c.nodeOf(i),
	}
	unused := corev1.PersistentVolumeClaimCondition{
		Type: corev1.PersistentVolumeClaimUnused, Status: corev1.ConditionFalse, Reason: "PodUsingPVC", LastTransitionTime: c.transitionOf(i),
	}
	if i >= c.inUse() {
		unused.Status, unused.Reason = corev1.ConditionTrue, "NoPodsUsingPVC"
	}
	return &corev1.PersistentVolumeClaim{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "PersistentVolumeClaim"}, ObjectMeta: meta,
		Spec: corev1.PersistentVolumeClaimSpec{
			AccessModes: readWriteOnce(), StorageClassName: new(Class), VolumeName: volumeName(i), Resources: corev1.VolumeResourceRequirements{Requests: capacityOf(i)},
		},
		Status: corev1.PersistentVolumeClaimStatus{
			Phase: corev1.ClaimBound, AccessModes: readWriteOnce(), Capacity: capacityOf(i), Conditions: []corev1.PersistentVolumeClaimCondition{unused},
		},
	}
}

func (c Cluster) transitionOf(i int) metav1.Time { return metav1.Unix(c.created.Unix()+int64(i), 0) }

func (c Cluster) volume(i int) object {
	meta := c.meta("volume", i, "", volumeName(i), 600)
	meta.Annotations = map[string]string{"pv.kubernetes.io/provisioned-by": driver}
	meta.Finalizers = []string{"external-provisioner.volume.kubernetes.io/finalizer", "kubernetes.io/pv-protection"}
	return &corev1.PersistentVolume{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "PersistentVolume"}, ObjectMeta: meta,
		Spec: corev1.PersistentVolumeSpec{
			AccessModes: readWriteOnce(), StorageClassName: Class, Capacity: capacityOf(i), PersistentVolumeReclaimPolicy: corev1.PersistentVolumeReclaimDelete,
			ClaimRef:               &corev1.ObjectReference{APIVersion: "v1", Kind: "PersistentVolumeClaim", Namespace: namespaceOf(i), Name: claimName(i), UID: uid("claim", i)},
			PersistentVolumeSource: corev1.PersistentVolumeSource{CSI: &corev1.CSIPersistentVolumeSource{Driver: driver, VolumeHandle: volumeHandle(i), FSType: "ext4"}},
		},
		Status: corev1.PersistentVolumeStatus{Phase: corev1.VolumeBound, LastPhaseTransitionTime: new(c.transitionOf(i))},
	}
}

func (c Cluster) attachment(i int) object {
	return &storagev1.VolumeAttachment{
		TypeMeta:   metav1.TypeMeta{APIVersion: "storage.k8s.io/v1", Kind: "VolumeAttachment"},
		ObjectMeta: c.meta("attachment", i, "", "csi-"+digest("attachment", i), 300),
		Spec:       storagev1.VolumeAttachmentSpec{Attacher: driver, NodeName: c.nodeOf(i), Source: storagev1.VolumeAttachmentSource{PersistentVolumeName: new(volumeName(i))}},
		Status:     storagev1.VolumeAttachmentStatus{Attached: true},
	}
}
