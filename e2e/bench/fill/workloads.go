package fill

import (
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const image = "registry.example.com/team/service:1.24.3"

func (c Cluster) namespace(i int) object {
	return &corev1.Namespace{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Namespace"}, ObjectMeta: c.meta("namespace", i, "", namespaceOf(i*replicas), 100),
		Status: corev1.NamespaceStatus{Phase: corev1.NamespaceActive},
	}
}

func statefulPodName(i int) string { return fmt.Sprintf("%s-%d", appOf(i), i%replicas) }

func (c Cluster) pod(i int) object { return c.newPod(i) }

// newPod belongs to a StatefulSet if claim i is in use, and else to a Deployment without claims.
func (c Cluster) newPod(i int) *corev1.Pod {
	hash := digest("template", i/replicas)[:10]
	meta, spec := c.meta("pod", i, namespaceOf(i), appOf(i)+"-"+hash+"-"+digest("pod", i)[:5], 1650), podSpec()
	owner := metav1.OwnerReference{APIVersion: "apps/v1", Kind: "ReplicaSet", Name: appOf(i) + "-" + hash, UID: uid("app", i/replicas), Controller: new(true)}
	meta.Labels, meta.Annotations, spec.NodeName = labelsOf(i), map[string]string{"example.com/config-checksum": digest("config", i/replicas)}, c.nodeOf(i)
	if i < c.inUse() {
		meta.Name, owner.Kind, owner.Name = statefulPodName(i), "StatefulSet", appOf(i)
		source := corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claimName(i)}}
		spec.Volumes = append(spec.Volumes, corev1.Volume{Name: "data", VolumeSource: source})
	} else {
		meta.Labels["pod-template-hash"] = hash
	}
	meta.OwnerReferences = []metav1.OwnerReference{owner}
	status := corev1.PodStatus{
		Phase: corev1.PodRunning, StartTime: &c.created, HostIP: "192.0.2.1", PodIP: "192.0.2.2", QOSClass: corev1.PodQOSBurstable,
		ContainerStatuses: []corev1.ContainerStatus{{
			Name: "main", Ready: true, Image: image, ImageID: image + "@sha256:" + digest("image", 0), ContainerID: "containerd://" + digest("container", i),
			State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: c.created}},
		}},
	}
	for _, kind := range []corev1.PodConditionType{corev1.PodReadyToStartContainers, corev1.PodInitialized, corev1.PodReady, corev1.ContainersReady, corev1.PodScheduled} {
		status.Conditions = append(status.Conditions, corev1.PodCondition{Type: kind, Status: corev1.ConditionTrue, LastTransitionTime: c.created})
	}
	return &corev1.Pod{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"}, ObjectMeta: meta, Spec: spec, Status: status}
}

func podSpec() corev1.PodSpec {
	resources := corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("100m"), corev1.ResourceMemory: resource.MustParse("256Mi")}
	container := corev1.Container{
		Name: "main", Image: image, Resources: corev1.ResourceRequirements{Requests: resources, Limits: resources},
		Ports:        []corev1.ContainerPort{{Name: "http", ContainerPort: 8080}},
		VolumeMounts: []corev1.VolumeMount{{Name: "kube-api-access", ReadOnly: true, MountPath: "/var/run/secrets/kubernetes.io/serviceaccount"}},
	}
	for n := range 6 {
		container.Env = append(container.Env, corev1.EnvVar{Name: fmt.Sprint("SERVICE_SETTING_", n), Value: "a value of ordinary length"})
	}
	token := corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{Sources: []corev1.VolumeProjection{
		{ServiceAccountToken: &corev1.ServiceAccountTokenProjection{Path: "token", ExpirationSeconds: new(int64(3607))}},
		{ConfigMap: &corev1.ConfigMapProjection{LocalObjectReference: corev1.LocalObjectReference{Name: "kube-root-ca.crt"}}},
	}}}
	spec := corev1.PodSpec{Containers: []corev1.Container{container}, ServiceAccountName: "default", Volumes: []corev1.Volume{{Name: "kube-api-access", VolumeSource: token}}}
	for _, taint := range []string{corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable} {
		spec.Tolerations = append(spec.Tolerations, corev1.Toleration{Key: taint, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute})
	}
	return spec
}

func (c Cluster) statefulSet(app int) object {
	i := app * replicas
	return &appsv1.StatefulSet{
		TypeMeta: metav1.TypeMeta{APIVersion: "apps/v1", Kind: "StatefulSet"}, ObjectMeta: c.meta("app", app, namespaceOf(i), appOf(i), 1500),
		Spec: appsv1.StatefulSetSpec{
			Replicas: new(int32(replicas)), Selector: &metav1.LabelSelector{MatchLabels: labelsOf(i)},
			Template:             corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labelsOf(i)}, Spec: podSpec()},
			VolumeClaimTemplates: []corev1.PersistentVolumeClaim{{ObjectMeta: metav1.ObjectMeta{Name: "data"}}},
		},
	}
}

func (c Cluster) node(n int) object {
	status := corev1.NodeStatus{Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}}
	for i := n; i < c.inUse(); i += c.Pods / podsPerNode {
		status.VolumesInUse = append(status.VolumesInUse, corev1.UniqueVolumeName("kubernetes.io/csi/"+driver+"^"+volumeHandle(i)))
	}
	for i := range podsPerNode {
		status.Images = append(status.Images, corev1.ContainerImage{Names: []string{image, image + "@sha256:" + digest("image", i)}})
	}
	return &corev1.Node{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Node"}, ObjectMeta: c.meta("node", n, "", c.nodeOf(n), 2000), Status: status}
}
