---
# The cluster of the tests, at 2026-12-01T12:00:00Z.
{apiVersion: v1, kind: ConfigMap, metadata: {namespace: pvc-reclaim, name: pvc-reclaim-exporter-policy,
  labels: {app.kubernetes.io/name: pvc-reclaim-exporter, app.kubernetes.io/component: policy}},
  data: {policy.yaml: "continuity: {mode: witnessed, tolerance: 5m}\nprices: {per_gib_month: {standard: 0.1}}"}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: kube-system, uid: uid-kube-system}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: shop, uid: uid-shop}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: lab, uid: uid-lab}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {namespace: shop, name: old-export, uid: uid-old-export, resourceVersion: "2007",
  creationTimestamp: "2026-01-01T00:00:00Z", labels: {pvc-reclaim/owner: payments, tier: batch}},
  spec: {accessModes: [ReadWriteOnce], storageClassName: standard, volumeName: pv-old-export},
  status: {phase: Bound, capacity: {storage: 200Gi}, conditions: [{type: Unused, status: "True", reason: NoPodsUsingPVC, lastTransitionTime: "2026-06-02T12:00:00Z"}]}}
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: pv-old-export, uid: uid-pv-old-export, finalizers: [external-provisioner.volume.kubernetes.io/finalizer]},
  spec: {persistentVolumeReclaimPolicy: Delete, csi: {driver: csi.example.com, volumeHandle: vol-old-export}, claimRef: {namespace: shop, name: old-export, uid: uid-old-export}}, status: {phase: Bound}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {namespace: shop, name: archive, uid: uid-archive, resourceVersion: "1007",
  creationTimestamp: "2026-01-01T00:00:00Z", annotations: {meta.helm.sh/release-name: shop, helm.sh/resource-policy: keep}},
  spec: {accessModes: [ReadWriteOnce], storageClassName: standard, volumeName: pv-archive},
  status: {phase: Bound, capacity: {storage: 100Gi}, conditions: [{type: Unused, status: "True", reason: NoPodsUsingPVC, lastTransitionTime: "2026-06-02T13:00:00Z"}]}}
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: pv-archive, uid: uid-pv-archive},
  spec: {persistentVolumeReclaimPolicy: Retain, csi: {driver: csi.example.com, volumeHandle: vol-archive}, claimRef: {namespace: shop, name: archive, uid: uid-archive}}, status: {phase: Bound}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {namespace: shop, name: fresh, uid: uid-fresh, resourceVersion: "507",
  creationTimestamp: "2026-01-01T00:00:00Z", labels: {}},
  spec: {accessModes: [ReadWriteOnce], storageClassName: standard, volumeName: pv-fresh},
  status: {phase: Bound, capacity: {storage: 50Gi}, conditions: [{type: Unused, status: "True", reason: NoPodsUsingPVC, lastTransitionTime: "2026-11-21T12:00:00Z"}]}}
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: pv-fresh, uid: uid-pv-fresh, finalizers: [external-provisioner.volume.kubernetes.io/finalizer]},
  spec: {persistentVolumeReclaimPolicy: Delete, csi: {driver: csi.example.com, volumeHandle: vol-fresh}, claimRef: {namespace: shop, name: fresh, uid: uid-fresh}}, status: {phase: Bound}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {namespace: lab, name: scratch, uid: uid-scratch, resourceVersion: "107",
  creationTimestamp: "2026-01-01T00:00:00Z", labels: {}},
  spec: {accessModes: [ReadWriteOnce], storageClassName: standard, volumeName: pv-scratch},
  status: {phase: Bound, capacity: {storage: 10Gi}, conditions: [{type: Unused, status: "True", reason: NoPodsUsingPVC, lastTransitionTime: "2026-10-20T12:00:00Z"}]}}
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: pv-scratch, uid: uid-pv-scratch, finalizers: [external-provisioner.volume.kubernetes.io/finalizer]},
  spec: {persistentVolumeReclaimPolicy: Delete, csi: {driver: csi.example.com, volumeHandle: vol-scratch}, claimRef: {namespace: lab, name: scratch, uid: uid-scratch}}, status: {phase: Bound}}
---
{apiVersion: snapshot.storage.k8s.io/v1, kind: VolumeSnapshot, metadata: {namespace: shop, name: export-final, creationTimestamp: "2026-11-20T08:00:00Z"},
  spec: {source: {persistentVolumeClaimName: old-export}},
  status: {readyToUse: true, creationTime: "2026-11-20T08:00:05Z", boundVolumeSnapshotContentName: content-1}}
---
{apiVersion: snapshot.storage.k8s.io/v1, kind: VolumeSnapshotContent, metadata: {name: content-1},
  spec: {driver: csi.example.com, deletionPolicy: Retain, source: {volumeHandle: vol-old-export}, volumeSnapshotRef: {namespace: shop, name: export-final}}}
