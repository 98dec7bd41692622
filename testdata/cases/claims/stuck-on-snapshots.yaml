# After kubernetes-csi/external-snapshotter#1305. The finalizer can outlive all unready snapshots.
want:
- data waits for snapshot_in_progress VolumeSnapshot/blank
- data waits for snapshot_in_progress VolumeSnapshot/failed quota exceeded
- done waits for finalizer_left snapshot-controller
objects:
- {kind: PersistentVolumeClaim, metadata: {name: data, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [snapshot.storage.kubernetes.io/pvc-as-source-protection]}}
- {kind: VolumeSnapshot, metadata: {name: good},
  spec: {source: {persistentVolumeClaimName: data}}, status: {readyToUse: true}}
- {kind: VolumeSnapshot, metadata: {name: blank},
  spec: {source: {persistentVolumeClaimName: data}}}
- {kind: VolumeSnapshot, metadata: {name: failed},
  spec: {source: {persistentVolumeClaimName: data}}, status: {readyToUse: false, error: {message: quota exceeded}}}
- {kind: PersistentVolumeClaim, metadata: {name: done, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [snapshot.storage.kubernetes.io/pvc-as-source-protection]}}
- {kind: VolumeSnapshot, metadata: {name: old},
  spec: {source: {persistentVolumeClaimName: done}}, status: {readyToUse: true}}
