# One disk as an in-tree and as a CSI volume. A broken snapshot of an earlier claim holds nothing.
want:
- old is held as shared_backend by PersistentVolume/csi
- new is free
objects:
- {kind: PersistentVolumeClaim, metadata: {name: old},
  spec: {volumeName: in-tree}}
- {kind: PersistentVolume, metadata: {name: in-tree},
  spec: {gcePersistentDisk: {pdName: disk1}}, status: {phase: Bound}}
- {kind: PersistentVolume, metadata: {name: csi},
  spec: {capacity: {storage: 50Gi}, persistentVolumeReclaimPolicy: Delete, claimRef: {namespace: shop, name: data}, csi: {driver: pd.csi.storage.gke.io, volumeHandle: projects/p/zones/z/disks/disk1}},
  status: {phase: Bound}}
- {kind: PersistentVolumeClaim, metadata: {name: new, creationTimestamp: "2026-01-01T00:00:00Z"}}
- {kind: VolumeSnapshot, metadata: {name: broken},
  spec: {source: {persistentVolumeClaimName: new}}, status: {readyToUse: false, creationTime: "2025-01-01T00:00:00Z"}}
