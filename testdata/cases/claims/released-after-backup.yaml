# After velero-io/velero#7252: the claims are gone, and the volumes still cost. ../rules/cost.yaml prices them.
want:
- left is a Released Retain volume of 50 GiB from shop/data
- data is free
objects:
- {kind: PersistentVolume, metadata: {name: left},
  spec: {capacity: {storage: 50Gi}, persistentVolumeReclaimPolicy: Retain, claimRef: {namespace: shop, name: data}, csi: {driver: csi.example.com, volumeHandle: left}},
  status: {phase: Released}}
- {kind: PersistentVolume, metadata: {name: bound},
  spec: {capacity: {storage: 50Gi}, persistentVolumeReclaimPolicy: Retain, claimRef: {namespace: shop, name: data}, csi: {driver: csi.example.com, volumeHandle: bound}},
  status: {phase: Bound}}
- {kind: PersistentVolumeClaim, metadata: {name: data},
  spec: {volumeName: bound}}
