# Attachments that outlive their claim, volume or node, and a block volume that is never unmapped.
want:
- block is a Released Delete volume of 50 GiB from shop/data
- block waits for volume_not_unmounted VolumeAttachment/va-1 on Node/node-1
- va-1 is left over with claim_missing
- va-2 is left over with volume_missing
- va-3 is left over with node_missing
- detached is a Released Delete volume of 50 GiB from shop/data
- detached waits for controller_down the attacher of csi.example.com
objects:
- {kind: Node, metadata: {name: node-1},
  status: {conditions: [{type: Ready, status: "True"}], volumesInUse: ["kubernetes.io/csi/csi.example.com^block"]}}
- {kind: PersistentVolume, metadata: {name: block, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [external-attacher/csi-example-com]},
  spec: {capacity: {storage: 50Gi}, persistentVolumeReclaimPolicy: Delete, claimRef: {namespace: shop, name: data}, csi: {driver: csi.example.com, volumeHandle: block}},
  status: {phase: Released}}
- {kind: VolumeAttachment, metadata: {name: va-1},
  spec: {nodeName: node-1, source: {persistentVolumeName: block}}}
- {kind: VolumeAttachment, metadata: {name: va-2},
  spec: {nodeName: node-1, source: {persistentVolumeName: nothing}}}
- {kind: PersistentVolume, metadata: {name: bound},
  spec: {capacity: {storage: 50Gi}, persistentVolumeReclaimPolicy: Delete, claimRef: {namespace: shop, name: data}, csi: {driver: csi.example.com, volumeHandle: bound}},
  status: {phase: Bound}}
- {kind: VolumeAttachment, metadata: {name: va-3},
  spec: {nodeName: gone, source: {persistentVolumeName: bound}}}
- {kind: VolumeAttachment, metadata: {name: healthy},
  spec: {nodeName: node-1, source: {persistentVolumeName: bound}}}
- {kind: PersistentVolume, metadata: {name: detached, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [external-attacher/csi-example-com]},
  spec: {capacity: {storage: 50Gi}, persistentVolumeReclaimPolicy: Delete, claimRef: {namespace: shop, name: data}, csi: {driver: csi.example.com, volumeHandle: detached}},
  status: {phase: Released}}
